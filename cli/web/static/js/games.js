/** The games under review: one from the Play view, or any number of replays. A reload keeps them. */

/** @import { Review } from "./types.js" */
/** @import { Game } from "./game.js" */
import { ask, Failure, Latest } from "./api.js";
import { faultOf } from "./intake.js";
import { keepLarge, recallLarge } from "./storage.js";
import { showAlert } from "./toasts.js";
import { capital, sentence } from "./wording.js";

const KEY = "review";
const VERSION = 1;

/**
 * @typedef {object} Entry
 * @property {File} file
 * @property {string} title
 * @property {boolean} isOwn whether it was played here, so that this may be its only copy
 * @property {Review} [review]
 * @property {string} [failure] why there is no review
 */

export class Games {
  /** @type {Entry[]} */
  entries = [];
  /** Whether replays are on their way, of which none has opened yet. */
  isOpening = false;

  #latest = new Latest();
  #limit;
  #onChange;

  /**
   * @param {number} limit on the bytes of a file
   * @param {() => void} onChange
   */
  constructor(limit, onChange) {
    this.#limit = limit;
    this.#onChange = onChange;
  }

  /** Take up the games from before the page was loaded, unless others have come since. */
  async restore() {
    const kept = await recallLarge(KEY);
    if (kept?.version === VERSION && !this.entries.length) this.entries = kept.entries;
  }

  /**
   * Hold a finished game. It is reviewed when that is asked for.
   * @param {Game} game
   */
  take(game) {
    this.#latest.cancel();
    this.isOpening = false;
    const time = game.times ? "" : `, ${(game.milliseconds / 1000).toFixed(1)} s`; // else in the review
    const by = `played by ${game.player}${time}`;
    const title = capital(game.isPractice ? `practice, ${by}` : by);
    this.#adopt([{ file: new File([game.record()], "game.json"), title, isOwn: true }]);
    this.#onChange();
  }

  /**
   * The games that are held stay until one of these opens.
   * @param {File[]} files
   */
  open(files) {
    const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    this.#review(sorted.map((file) => ({ file, title: file.name, isOwn: false })));
  }

  /** Review those that have no review, or whose review failed. */
  complete() {
    if (!this.isOpening) this.#review(this.entries);
  }

  /** @param {Entry[]} entries */
  #adopt(entries) {
    this.entries = entries;
    const kept = entries.map(({ file, title, isOwn }) => ({ file, title, isOwn }));
    keepLarge(KEY, { version: VERSION, entries: kept });
  }

  /** @param {Entry[]} entries */
  #review(entries) {
    this.isOpening = entries !== this.entries;
    const missing = entries.filter((entry) => !entry.review);
    for (const entry of missing) entry.failure = undefined;
    this.#onChange();
    this.#latest.start(
      async (signal) => {
        for (const entry of missing) {
          await this.#fetch(entry, signal);
          if (entry.review && this.isOpening) {
            this.isOpening = false;
            this.#adopt(entries);
          }
          this.#onChange();
        }
        if (this.isOpening) throw new Failure(entries[0].failure);
      },
      (failure) => {
        this.isOpening = false;
        this.complete();
        showAlert(sentence(failure));
      },
    );
  }

  /**
   * @param {Entry} entry
   * @param {AbortSignal} signal
   */
  async #fetch(entry, signal) {
    const { file } = entry;
    try {
      const fault = await faultOf(file, this.#limit);
      signal.throwIfAborted();
      if (fault) throw new Failure(fault);
      entry.review = await ask("review", file, signal, { name: file.name.slice(-100) });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      entry.failure = error.message;
    }
  }
}
