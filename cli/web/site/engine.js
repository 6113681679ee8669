/**
 * Mines in the browser: `ask` takes the questions of the HTTP API. It needs no page of ours.
 *
 * Questions wait in line for a worker. One is enough until a slow question holds up others,
 * and then a second is started.
 */

/** @import { Request } from "./solver.js" */
import { bytesReceived, followDownloads, part, release } from "./downloads.js";
import { EngineError, Solver } from "./solver.js";

/**
 * @typedef {object} Progress
 * @property {"loading" | "ready" | "complete" | "failed"} state "complete" once the parts that
 *   are seldom needed have come too
 * @property {number} share of the bytes that are being waited for
 *
 * @typedef {object} Job
 * @property {Request} request
 * @property {(answer: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {AbortSignal} [signal]
 */

const FIRST_PARTS = ["runtime", "first"];
const MOST_SOLVERS = 2;
const HELD_UP_MS = 700; // a wait in line after which a second worker is started
const UNWANTED_MS = 2000; // about what a new worker costs, so a dropped question gets that to end
const QUIET_MS = 1000; // without a question, after which the other parts are downloaded
const SPARE_MS = 60_000; // without a question, after which the second worker gives its memory back
const NO_DOWNLOAD =
  "the solver could not be loaded; check the connection and try again, " +
  "or else reload the page or use a newer browser";

/** @type {Job[]} */
const line = [];
/** @type {Solver[]} */
let solvers = [];
let timer = 0;
let isComplete = false;
/** @type {Set<(progress: Progress) => void>} */
const listeners = new Set();
/** @type {Progress} */
let progress = { state: "loading", share: 0 };

/**
 * The answer to a question. A failure rejects, with the fields that it has in the HTTP API.
 * @param {string} name such as "analyze"
 * @param {unknown} [question] what would be sent as JSON, or a file as a Blob
 * @param {{query?: Record<string, string>, signal?: AbortSignal}} [options] `query` goes with a
 *   file. `signal` drops the question, which then rejects with the signal's reason.
 * @returns {Promise<any>}
 */
export async function ask(name, question = {}, { query = {}, signal } = {}) {
  signal?.throwIfAborted();
  if (name === "status") return (await release().catch(failToLoad)).status;
  const body = question instanceof Blob ? question : new Blob([JSON.stringify(question)]);
  const texts = Object.fromEntries(new URLSearchParams(query));
  const request = { name: String(name), body, query: texts, parts: {} };
  const settled = new AbortController();
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
    line.push({ request, resolve, reject, signal });
    schedule();
  }).finally(() => settled.abort());
}

/** @param {(progress: Progress) => void} listener called now, and at each change */
export function onProgress(listener) {
  listeners.add(listener);
  listener(progress);
}

/** Try again after a failed download, as the next question would too. */
export function retry() {
  if (solvers.length) report("ready");
  else addSolver();
}

/**
 * @param {Progress["state"]} state
 * @param {number} [share]
 */
function report(state, share = 1) {
  progress = { state: state === "ready" && isComplete ? "complete" : state, share };
  for (const listener of listeners) listener(progress);
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function failToLoad(cause) {
  report("failed", 0);
  throw new EngineError({ error: NO_DOWNLOAD, kind: "download", cause });
}

/** Give the waiting questions to idle workers, and decide what to do next if nothing changes. */
function schedule() {
  clearTimeout(timer);
  solvers = solvers.filter((solver) => solver.isAlive);
  for (const solver of solvers) {
    while (line[0]?.signal?.aborted) line.shift();
    const job = solver.isIdle && line.shift();
    if (job) work(solver, job);
  }
  if (!solvers.length) addSolver();
  else if (line.length) timer = setTimeout(relieve, HELD_UP_MS);
  else timer = setTimeout(rest, QUIET_MS);
}

function rest() {
  if (!solvers.every((solver) => solver.isIdle)) return;
  downloadTheRest();
  timer = setTimeout(() => solvers[1]?.end(), SPARE_MS);
}

function relieve() {
  const isWanted = line.some((job) => !job.signal?.aborted);
  if (isWanted && progress.state !== "loading" && solvers.length < MOST_SOLVERS) addSolver();
}

async function addSolver() {
  const solver = new Solver();
  const isOnly = solvers.push(solver) === 1;
  try {
    await solver.start(isOnly ? awaitParts(FIRST_PARTS) : Promise.all(FIRST_PARTS.map(part)));
    solver.isIdle = true;
    report("ready");
    schedule();
  } catch (cause) {
    solver.end();
    solvers = solvers.filter((other) => other !== solver);
    if (solvers.length) return; // the line moves on without it
    for (const job of line.splice(0)) Promise.reject(cause).catch(failToLoad).catch(job.reject);
    report("failed", 0);
  }
}

/**
 * Download parts that somebody is waiting for, and report the progress.
 * @param {string[]} names
 */
async function awaitParts(names) {
  report("loading", 0);
  const { sizes } = await release();
  /** @param {(name: string) => number} bytes */
  const sum = (bytes) => names.reduce((total, name) => total + bytes(name), 0);
  const show = () => report("loading", sum(bytesReceived) / sum((name) => sizes[name]));
  followDownloads(show);
  show();
  return Promise.all(names.map(part)).finally(() => followDownloads(() => {}));
}

/**
 * @param {Solver} solver
 * @param {Job} job
 */
async function work(solver, job) {
  solver.isIdle = false;
  let ending = 0;
  const endSoon = () => {
    ending = setTimeout(() => solver.end(), UNWANTED_MS);
  };
  job.signal?.addEventListener("abort", endSoon);
  try {
    const { answer, needs } = await solver.run(job.request);
    if (needs) askAgainWith(needs, job).catch(job.reject);
    else job.resolve(answer);
  } catch (error) {
    job.reject(error);
  }
  job.signal?.removeEventListener("abort", endSoon);
  clearTimeout(ending);
  solver.isIdle = true;
  schedule();
}

/**
 * @param {string} name a part that has not come yet, or that the worker has not been given
 * @param {Job} job
 */
async function askAgainWith(name, job) {
  if (name in job.request.parts) failToLoad(`the part ${name} lacks a module that it should have`);
  [job.request.parts[name]] = await awaitParts([name]).catch(failToLoad);
  report("ready");
  line.unshift(job);
  schedule();
}

/** If this fails, it is tried again at the next quiet moment. Nobody is waiting for it. */
async function downloadTheRest() {
  if (isComplete || progress.state !== "ready") return;
  const names = Object.keys((await release()).sizes);
  const results = await Promise.allSettled(names.map(part));
  isComplete = results.every(({ status }) => status === "fulfilled");
  if (isComplete && progress.state === "ready") report("complete");
}

addSolver();
