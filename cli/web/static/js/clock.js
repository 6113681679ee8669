/** The game's timer. */

import { byId } from "./dom.js";

export class Clock {
  #banked = 0;
  /** @type {number | null} */
  #since = null;
  #tick = 0;

  get milliseconds() {
    return this.#banked + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /**
   * @param {boolean} runs
   * @param {number} [milliseconds] where to go on from
   */
  set(runs, milliseconds = this.milliseconds) {
    this.#banked = milliseconds;
    this.#since = runs ? performance.now() : null;
    this.#show();
  }

  #show() {
    clearTimeout(this.#tick);
    const { milliseconds } = this;
    byId("timer").textContent = String(Math.floor(milliseconds / 1000));
    if (this.#since === null) return;
    this.#tick = setTimeout(() => this.#show(), 1000 - (milliseconds % 1000));
  }
}
