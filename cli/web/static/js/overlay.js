/** What the solver says of the position on a board, kept in step with it. */

/** @import { Advice, Analysis, AnalysisQuestion, FlagsQuestion, Notice } from "./types.js" */
/** @import { Mark } from "./looks.js" */
import { ask, Latest } from "./api.js";

// An answer usually comes sooner than this, and then the board does not flash bare before it.
const KEEP_OLD_MS = 500;
const UNTOUCHED =
  "Nothing is open yet, so every cell has this risk, unless your game keeps the first click safe.";

export class Overlay {
  /** @type {(Analysis & {notice?: Notice}) | null} with the notice of a limit, if one was reached */
  analysis = null;
  /** @type {Advice | null} */
  advice = null;
  /** @type {string | null} */
  failure = null;
  /** @type {Notice | null} of that failure, or of the limit that the analysis reached */
  notice = null;
  /** Whether to tell of nothing but a contradiction. */
  isVeiled = false;
  /** @type {"analysis" | "advice" | null} what is on its way */
  awaited = null;

  #latest = new Latest();
  #timer = 0;
  #shape = "";
  #onChange;
  #advises;

  /**
   * @param {() => void} onChange
   * @param {boolean} [advises] whether to weigh the guesses where nothing is safe
   */
  constructor(onChange, advises = true) {
    this.#onChange = onChange;
    this.#advises = advises;
  }

  /**
   * Drop the work on any other position, and start on this one.
   * @param {FlagsQuestion} question
   * @param {Pick<AnalysisQuestion, "density" | "backend">} [counting]
   */
  follow(question, counting) {
    const shape = `${question.rows[0].length}x${question.rows.length}`;
    const old = shape === this.#shape && !this.isVeiled ? this.analysis : null;
    this.clear();
    [this.analysis, this.#shape, this.awaited] = [old, shape, "analysis"];
    this.#timer = setTimeout(() => this.#change({ analysis: null }), KEEP_OLD_MS);
    this.#latest.start(
      async (signal) => {
        /** @type {Analysis & {notice?: Notice}} */
        const analysis = await ask("analyze", { ...question, ...counting }, signal);
        if (this.isVeiled && !analysis.conflict) return this.#change({ awaited: null });
        const mustGuess =
          analysis.layouts && !analysis.conflict && !analysis.best && !analysis.no_move;
        const awaited = this.#advises && mustGuess ? "advice" : null;
        this.#change({ analysis, awaited, notice: analysis.notice ?? null });
        if (!awaited) return;
        const advice = await ask("advise", question, signal);
        this.#change({ advice: worthShowing(advice, question), awaited: null });
      },
      (failure, { notice = null }) => {
        this.#change({ analysis: this.current, failure, notice, awaited: null });
      },
    );
  }

  clear() {
    this.#latest.cancel();
    clearTimeout(this.#timer);
    this.analysis = this.advice = this.failure = this.notice = this.awaited = null;
  }

  /** The analysis, unless it is of the position before. */
  get current() {
    return this.awaited === "analysis" ? null : this.analysis;
  }

  /** The cell to open, once it is known. */
  get move() {
    return this.advice?.guesses[0]?.cell ?? this.current?.best?.cell ?? null;
  }

  /** @returns {Mark[]} the guess, and its rivals */
  get marks() {
    const best = this.current?.best;
    return best?.probability ? [["best", [best.cell]]] : adviceMarks(this.advice);
  }

  /** @param {Partial<Overlay>} fields */
  #change(fields) {
    clearTimeout(this.#timer);
    Object.assign(this, fields);
    this.#onChange();
  }
}

/**
 * Before the first click the cells are all alike, so the rivals would be an arbitrary few.
 * @param {Advice} advice
 * @param {FlagsQuestion} question
 * @returns {Advice}
 */
function worthShowing(advice, { rows }) {
  const [best] = advice.guesses;
  if (!best || best.win_chance !== null || rows.some((row) => /[^?]/.test(row))) return advice;
  return { ...advice, guesses: [best], reason: UNTOUCHED, comparisons: [] };
}

/**
 * @param {Advice | null} advice
 * @returns {Mark[]}
 */
function adviceMarks(advice) {
  const cells = advice?.guesses.map((guess) => guess.cell) ?? [];
  return [
    ["best", cells.slice(0, 1)],
    ["rival", cells.slice(1)],
  ];
}
