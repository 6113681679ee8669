/** The recent games: those played here, and the replays that were opened. A reload keeps them. */

/** @import { Review } from "./types.js" */
/** @import { Game } from "./game.js" */
import { ask, Failure, Latest, Outage } from "./api.js";
import { faultOf } from "./intake.js";
import { changeLarge, recallLarge } from "./storage.js";
import { showAlert } from "./toasts.js";
import { capital, sentence } from "./wording.js";

const KEY = "review";
const VERSION = 2; // version 1 has only the file, title and isOwn of each entry
const MOST_KEPT = 30; // of the games played here; and as many replays, or all that came together

/**
 * @typedef {object} Kept
 * @property {string} id the same whenever the same game comes again
 * @property {File} file
 * @property {string} title
 * @property {boolean} isOwn whether it was played here, so that this may be its only copy
 * @property {boolean} showsHabits false for practice and for autoplay
 * @property {number} added when, in milliseconds; replays that came together share it
 */

/** @typedef {Kept & {review?: Review, failure?: string}} Entry */

export class Games {
  /** @type {Entry[]} the newest first */
  entries = [];
  /** Whether replays are on their way, of which none has opened yet. */
  isOpening = false;

  #latest = new Latest();
  /** @type {Entry[]} those whose review failed only for an outage */
  #unreached = [];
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

  /** Take up the games from before the page was loaded. */
  async restore() {
    const kept = keptIn(await recallLarge(KEY));
    this.entries = merged(this.entries, kept);
  }

  /**
   * Hold a finished game, and return its id. It is reviewed when that is asked for.
   * @param {Game} game
   */
  take(game) {
    const record = game.record();
    const time = game.times ? "" : `, ${(game.milliseconds / 1000).toFixed(1)} s`; // else in the review
    const by = `played by ${game.player}${time}`;
    const entry = {
      id: digest(new TextEncoder().encode(record)),
      file: new File([record], "game.json"),
      title: capital(game.isPractice ? `practice, ${by}` : by),
      isOwn: true,
      showsHabits: !game.isPractice && !game.autoplayed,
      added: Date.now(),
    };
    if (!this.entries.some(({ id }) => id === entry.id)) this.#add([entry]);
    return entry.id;
  }

  /**
   * Add replays, unless none of them opens.
   * @param {File[]} files
   * @param {(id: string) => void} onOpen called with the first that opens
   */
  open(files, onOpen) {
    const sorted = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    this.isOpening = true;
    this.#onChange();
    this.#latest.start(
      async (signal) => {
        const added = Date.now();
        const fresh = await Promise.all(sorted.map((file) => this.#entryOf(file, added)));
        signal.throwIfAborted();
        const first = await this.#firstToOpen(fresh, signal);
        await this.#add(fresh); // so that what is shown outlasts a reload
        signal.throwIfAborted();
        this.isOpening = false;
        onOpen(first.id);
        this.complete();
      },
      (failure) => {
        this.isOpening = false;
        this.complete();
        showAlert(sentence(failure));
      },
    );
  }

  /**
   * Review, one after another, those that have no review.
   * @param {Entry} [first] one to do before the others, even if it has failed before
   */
  complete(first) {
    if (this.isOpening) return;
    if (first) first.failure = undefined;
    for (const entry of this.#unreached.splice(0)) entry.failure = undefined;
    this.#onChange();
    this.#latest.start(
      async (signal) => {
        for (const entry of first ? [first, ...this.entries] : this.entries) {
          if (entry.review || entry.failure) continue;
          await this.#fetch(entry, signal);
          this.#onChange();
        }
      },
      (failure) => showAlert(sentence(failure)),
    );
  }

  /** Leave the engine to the other views. */
  rest() {
    if (!this.isOpening) this.#latest.cancel();
  }

  /** @param {Entry} entry */
  remove({ id }) {
    this.#change((entries) => entries.filter((entry) => entry.id !== id));
  }

  /** @param {Entry[]} fresh */
  #add(fresh) {
    return this.#change((entries) => merged(fresh, entries));
  }

  /** @param {(entries: Entry[]) => Entry[]} change made both here and in the browser's store */
  #change(change) {
    this.entries = change(this.entries);
    return changeLarge(KEY, (stored) => {
      if (stored?.version > VERSION) return stored;
      const entries = change(keptIn(stored)).map(({ review, failure, ...kept }) => kept);
      return { version: VERSION, entries };
    });
  }

  /**
   * @param {File} file
   * @param {number} added
   * @returns {Promise<Entry>}
   */
  async #entryOf(file, added) {
    const failure = (await faultOf(file, this.#limit)) || undefined;
    const bytes = new Uint8Array(failure ? [] : await file.arrayBuffer());
    // A copy, since the file on the disk may be moved or changed.
    const [copy, title] = [new File([bytes], file.name), file.name];
    const id = `${title} ${digest(bytes)}`;
    return { id, file: copy, title, isOwn: false, showsHabits: true, added, failure };
  }

  /**
   * @param {Entry[]} entries
   * @param {AbortSignal} signal
   */
  async #firstToOpen(entries, signal) {
    for (const entry of entries) {
      if (!entry.failure) await this.#fetch(entry, signal);
      if (entry.review) return entry;
    }
    throw new Failure(entries[0].failure);
  }

  /**
   * @param {Entry} entry
   * @param {AbortSignal} signal
   */
  async #fetch(entry, signal) {
    const { file } = entry;
    try {
      entry.review = await ask("review", file, signal, { name: file.name.slice(-100) });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      entry.failure = error.message;
      if (error instanceof Outage) this.#unreached.push(entry);
    }
  }
}

/**
 * @param {{version: number, entries: Kept[]} | null} stored
 * @returns {Kept[]}
 */
function keptIn(stored) {
  if (stored?.version !== 1) return stored?.version === VERSION ? stored.entries : [];
  return stored.entries.map((old, index) => ({
    ...old,
    id: `${index}`,
    showsHabits: true,
    added: 0,
  }));
}

/**
 * Each game once, and the oldest left out. Replays never push out a game that was played here.
 * @param {Entry[]} newer
 * @param {Entry[]} older
 */
function merged(newer, older) {
  const all = [...newer, ...older].filter((entry, index, both) => {
    return both.findIndex(({ id }) => id === entry.id) === index;
  });
  return all.filter((entry) => {
    const later = all.filter((other) => other.isOwn === entry.isOwn && other.added > entry.added);
    return later.length < MOST_KEPT;
  });
}

/**
 * A short name for some bytes, by the FNV hash. The browser's own hashes need HTTPS.
 * @param {Uint8Array} bytes
 */
function digest(bytes) {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `${bytes.length}-${hash >>> 0}`;
}
