/** Downloading the engine's parts. Each is kept, so that a fresh worker needs no network. */

/** @import { Status } from "../static/js/types.js" */

const STALLED_MS = 30_000;

/** @type {Map<string, Promise<Blob>>} by path; one that failed is forgotten, to be tried again */
const downloads = new Map();
/** @type {Map<string, number>} the bytes that have come so far, by path */
const received = new Map();
let onBytes = () => {};

/** @param {() => void} listener called whenever more has come */
export function followDownloads(listener) {
  onBytes = listener;
}

/** @returns {Promise<{status: Status, sizes: Record<string, number>}>} what the build noted */
export async function release() {
  return JSON.parse(await (await download("release.json")).text());
}

/** @param {string} name */
export async function part(name) {
  return download(pathOf(name), (await release()).sizes[name]);
}

/** @param {string} name a part's */
export const bytesReceived = (name) => received.get(pathOf(name)) ?? 0;

/** @param {string} name a part's */
const pathOf = (name) => `parts/${name}.bin`;

/**
 * @param {string} path
 * @param {number} [size] what it must have, where that is known
 */
function download(path, size) {
  let blob = downloads.get(path);
  if (!blob) {
    blob = receive(path, size);
    downloads.set(path, blob);
    blob.catch(() => downloads.delete(path));
  }
  return blob;
}

/**
 * @param {string} path
 * @param {number} [size]
 */
async function receive(path, size) {
  const stall = new AbortController();
  let timer = 0;
  /** @param {number} bytes */
  const note = (bytes) => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALLED_MS);
    received.set(path, bytes);
    onBytes();
  };
  try {
    note(0);
    const response = await fetch(new URL(`../${path}`, import.meta.url), { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`${path}: status ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      note((received.get(path) ?? 0) + next.value.length);
    }
    const blob = new Blob(chunks);
    if (size && blob.size !== size) throw new Error(`${path} has ${blob.size} bytes, not ${size}`);
    return blob;
  } finally {
    clearTimeout(timer);
  }
}
