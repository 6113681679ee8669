/**
 * How a player has done at each topic, and which comes next.
 *
 * The topics wait in a queue. The first is drilled and then put back: near the front if it was
 * missed, and further back for each time in a row that it was right.
 */

import { Failure } from "./api.js";
import { keep, recall } from "./storage.js";

const KEY = "mines.training";
const VERSION = 1;
const PUT_BACK = [2, 4, 6, Infinity]; // the topics that come first, by the right answers in a row
const MOST_SECONDS = 120; // for one drill; any longer, and the player was away

/**
 * @typedef {object} Score
 * @property {number} tries
 * @property {number} right
 * @property {number} streak the right answers in a row
 * @property {number} seconds that the right answers took, in all
 */

/** @typedef {{mines_training: number, queue: string[], topics: Record<string, Score>}} Saved */

/** @type {Score} */
const UNTRIED = { tries: 0, right: 0, streak: 0, seconds: 0 };

export class Progress {
  /** Why the stored progress could not be read. It is then left as it is. */
  fault = "";
  /** @type {Saved} */
  #saved = { mines_training: VERSION, queue: [], topics: {} };

  /** Take up what is stored, to which another tab may have added. */
  refresh() {
    const text = recall(KEY);
    try {
      if (text) this.#saved = parsed(text);
      this.fault = "";
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.fault = error.message;
    }
  }

  get isEmpty() {
    return Object.keys(this.#saved.topics).length === 0;
  }

  get text() {
    return `${JSON.stringify(this.#saved, null, 1)}\n`;
  }

  /** @param {string} topic */
  score(topic) {
    return this.#saved.topics[topic] ?? UNTRIED;
  }

  /** @param {string[]} topics all that there are, the easiest first */
  queue(topics) {
    return [...new Set([...this.#saved.queue, ...topics])].filter((one) => topics.includes(one));
  }

  /**
   * @param {string[]} topics
   * @param {string} topic
   * @param {number | null} seconds that the right answer took; null for a miss
   * @returns {boolean} whether the browser kept it
   */
  record(topics, topic, seconds) {
    this.refresh();
    const old = this.score(topic);
    const isRight = seconds !== null;
    const score = {
      tries: old.tries + 1,
      right: old.right + (isRight ? 1 : 0),
      streak: isRight ? old.streak + 1 : 0,
      seconds: Number((old.seconds + Math.min(seconds ?? 0, MOST_SECONDS)).toFixed(1)),
    };
    const others = this.queue(topics).filter((other) => other !== topic);
    const place = PUT_BACK[Math.min(score.streak, PUT_BACK.length - 1)];
    this.#saved.queue = others.toSpliced(place, 0, topic);
    this.#saved.topics[topic] = score;
    return !this.fault && keep(KEY, this.text);
  }

  /** @param {Saved} saved */
  replace(saved) {
    [this.#saved, this.fault] = [saved, ""];
    keep(KEY, this.text);
  }
}

/**
 * @param {string} text
 * @returns {Saved}
 */
export function parsed(text) {
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {}
  if (saved?.mines_training > VERSION) {
    throw new Failure("the saved progress is from a newer release of Mines");
  }
  /** @param {any} score */
  const isScore = (score) =>
    Object.keys(UNTRIED).every((name) => Number.isFinite(score?.[name]) && score[name] >= 0) &&
    Number.isInteger(score.streak) &&
    score.right <= score.tries;
  const isSound =
    saved?.mines_training === VERSION &&
    Array.isArray(saved.queue) &&
    saved.topics?.constructor === Object &&
    Object.values(saved.topics).every(isScore);
  if (!isSound) throw new Failure("the saved progress is damaged, or is some other file");
  return saved;
}
