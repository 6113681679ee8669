/** Asking questions: of `mines serve`, or on the static site of the engine in this browser. */

/** @import { Analysis, Answers, Notice, Questions, Status } from "./types.js" */
import { worded } from "./wording.js";

/**
 * Gives the answer, or else rejects with the fields of the API's failure.
 * @callback Transport
 * @param {string} name
 * @param {unknown} [question]
 * @param {{signal?: AbortSignal, query?: Record<string, string>}} [options]
 * @returns {Promise<any>}
 */

const NO_SERVER = "the server does not answer; is mines serve still running?";
const RETRY_MS = 1000;

/** False on the static site, where a worker answers in place of `mines serve`. */
export let isServed = true;

/** @type {Transport} */
let send = askServer;
let serverBack = () => {};
let isWatching = false;

/** A request that failed. The message is fit to show. */
export class Failure extends Error {
  /** @type {Notice | undefined} the cause and its remedies, where the library gave them */
  notice;
}

/** The solver could not be reached at all, so the same question may well succeed later. */
export class Outage extends Failure {}

/** @param {Transport} engine to ask from now on, in place of a server */
export function answerWith(engine) {
  send = engine;
  isServed = false;
}

/** @param {() => void} listener called when a server or engine that did not answer does so again */
export function onServerBack(listener) {
  serverBack = listener;
}

export const noteServerBack = () => serverBack();

async function watchForServer() {
  if (isWatching) return;
  isWatching = true;
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await fetch("/api/status").catch(() => null)));
  isWatching = false;
  serverBack();
}

/** @returns {Promise<Status>} */
export const getStatus = () => send("status").catch(explain);

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Questions[Name]} body a file, or else what to send as JSON
 * @param {AbortSignal} signal once aborted, this never resolves, so a late answer is never used
 * @param {Record<string, string>} [query]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, body, signal, query) {
  try {
    return await send(name, body, { signal, query }).catch(explain);
  } finally {
    signal.throwIfAborted();
  }
}

/** @param {Partial<Analysis> & {notice?: Notice, kind?: string}} failed */
function explain(failed) {
  if (failed.safe) return failed; // an analysis that reached a limit still has its proven cells
  if (!failed.notice) throw failed;
  const failure = new (failed.kind === "download" ? Outage : Failure)(worded(failed.notice));
  failure.notice = failed.notice;
  throw failure;
}

/** @type {Transport} */
async function askServer(name, question, { signal, query } = {}) {
  const isFile = question instanceof Blob;
  const post = {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? question : JSON.stringify(question),
    signal,
  };
  const path = query ? `/api/${name}?${new URLSearchParams(query)}` : `/api/${name}`;
  const response = await fetch(path, question ? post : {}).catch(() => null);
  if (!response && !signal?.aborted) watchForServer();
  if (!response) throw new Outage(NO_SERVER);
  const answer = await response.json().catch(() => null);
  if (answer && response.ok) return answer;
  throw answer?.notice ? answer : new Failure("the server failed; its terminal says why");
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
