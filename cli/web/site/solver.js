/** One worker with Python in it, which answers one question at a time. */

/**
 * @typedef {object} Request
 * @property {string} name
 * @property {Blob} body JSON or a file
 * @property {Record<string, string>} query
 * @property {Record<string, Blob>} parts the late ones that it is known to need
 *
 * @typedef {object} News what the worker sends; each message has only some of these
 * @property {boolean} [isReady]
 * @property {number} [seconds] that the question may take
 * @property {string} [late] the failure to give after those
 * @property {string} [proven] the answer so far, which goes with any failure from then on
 * @property {string} [needs] a part, without which it cannot go on
 * @property {number} [status] as in HTTP
 * @property {string} [body] the reply
 * @property {string} [crash]
 * @property {number} [memory] in bytes
 */

const GRACE_MS = 3000; // for a late question to end by itself, which is cheaper than a new worker
const SILENT_MS = 120_000; // a browser may end a worker without a word
const MOST_IDLE_BYTES = 600e6; // WebAssembly never gives memory back, but a new worker starts small
const DIED = "the solver stopped unexpectedly, perhaps for lack of memory";

/** The failure of a question. It has the fields of a failure of the HTTP API. */
export class EngineError extends Error {
  /** @param {{error: string, kind: string} & Record<string, unknown>} fields */
  constructor(fields) {
    super(fields.error);
    this.kind = fields.kind;
    Object.assign(this, { format: 1, notice: { cause: fields.error, remedies: [] } }, fields);
  }
}

export class Solver {
  isAlive = true;
  isIdle = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {(news: News) => void} */
  #listener = () => {};

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#listener(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message ?? "its script could not be loaded");
    };
  }

  /**
   * @param {Promise<Blob[]>} parts those that every question needs
   * @returns {Promise<void>}
   */
  start(parts) {
    return new Promise((resolve, reject) => {
      this.#listener = ({ isReady, crash }) => {
        if (crash) reject(new Error(crash));
        if (crash) this.end();
        else if (isReady) resolve();
      };
      parts.then((first) => this.#worker.postMessage({ first }), reject);
    });
  }

  /**
   * Its answer, or the name of a part that it needs first. This always settles.
   * @param {Request} request
   * @returns {Promise<{answer?: unknown, needs?: string}>}
   */
  run(request) {
    return new Promise((resolve, reject) => {
      let proven = {};
      /** @param {{error: string, kind: string, cause?: string}} failure */
      const giveUp = (failure) => {
        clearTimeout(timer);
        reject(new EngineError({ ...proven, ...failure }));
        this.end();
      };
      let timer = setTimeout(() => giveUp({ error: DIED, kind: "limit" }), SILENT_MS);
      this.#listener = (news) => {
        const { seconds, late, needs, body, crash } = news;
        if (seconds && late) {
          clearTimeout(timer);
          timer = setTimeout(() => giveUp(JSON.parse(late)), seconds * 1000 + GRACE_MS);
        }
        if (news.proven) proven = JSON.parse(news.proven);
        if (crash) giveUp({ error: DIED, kind: "limit", cause: crash });
        if (!needs && !body) return;
        clearTimeout(timer);
        if (!body) resolve({ needs });
        else if (news.status === 200) resolve({ answer: JSON.parse(body) });
        else reject(new EngineError(JSON.parse(body)));
        if ((news.memory ?? 0) > MOST_IDLE_BYTES) this.end();
      };
      this.#worker.postMessage(request);
    });
  }

  /** Stop the worker for good. What it was doing fails. */
  end(reason = "it was ended") {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.#worker.terminate();
    this.#listener({ crash: reason });
  }
}
