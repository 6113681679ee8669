/** Asking the server. */

/** @import { Answers, Notice, Questions, Status } from "./types.js" */
import { remedyIn, worded } from "./wording.js";

const NO_SERVER = "the server does not answer; is mines serve still running?";
const RETRY_MS = 1000;

/** False on the static site, where a worker answers in place of `mines serve`. */
export const isServed = true;

let serverBack = () => {};
let isWatching = false;

/** A request that failed. The message is fit to show. */
export class Failure extends Error {
  /** @type {string[]} those that would settle an ambiguous grid */
  dialects = [];
  /** @type {Notice | undefined} the cause and its remedies, where the library gave them */
  notice;
}

/** @param {() => void} listener called when a server that did not answer does so again */
export function onServerBack(listener) {
  serverBack = listener;
}

async function watchForServer() {
  if (isWatching) return;
  isWatching = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await fetch("/api/status").catch(() => null)));
  isWatching = false;
  serverBack();
}

/** @returns {Promise<Status>} */
export const getStatus = () => request("status", {});

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Questions[Name]} body a file, or else what to send as JSON
 * @param {AbortSignal} signal once aborted, this never resolves, so a late answer is never used
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, body, signal, query) {
  const isFile = body instanceof Blob;
  try {
    return await request(query ? `${name}?${new URLSearchParams(query)}` : name, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal,
    });
  } finally {
    signal.throwIfAborted();
  }
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => null);
  if (!response && !options.signal?.aborted) watchForServer();
  if (!response) throw new Failure(NO_SERVER);
  const answer = await response.json().catch(() => null);
  // An analysis that reached a limit still has its proven cells.
  if (answer && (response.ok || answer.safe)) return answer;
  if (!answer?.notice) throw new Failure("the server failed; its terminal says why");
  const failure = new Failure(worded(answer.notice));
  failure.notice = answer.notice;
  failure.dialects = remedyIn(answer.notice, "CHOOSE_DIALECT")?.choices ?? [];
  throw failure;
}

/**
 * Wait, and then go on only if the work is still wanted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** A line of work in which only the newest matters: starting anew aborts what came before. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {(message: string, failure: Failure) => void} onFailure
   */
  async start(work, onFailure) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted && error === signal.reason) return;
      if (!(error instanceof Failure)) throw error;
      if (!signal.aborted) onFailure(error.message, error);
    }
  }
}
