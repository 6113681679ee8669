/** A hint in three presses: where to look, then why, then the move. */

/** @import { Advice, Cell, Proof } from "./types.js" */
/** @import { Game } from "./game.js" */
/** @import { Mark } from "./looks.js" */
/** @import { Child } from "./dom.js" */
import { ask, Latest } from "./api.js";
import { adviceParts } from "./cards.js";
import { byId, fill, find } from "./dom.js";
import { FLAG, questionOf, symbolAt } from "./grid.js";
import { adviceMarks } from "./overlay.js";
import { heading, paragraph, waiting } from "./parts.js";
import { clueMarks, proofMarks, proofParts } from "./proof.js";
import { agreeing, cellName, sentence } from "./wording.js";

const MOST_NAMED = 6;

/**
 * @typedef {object} Pupil
 * @property {() => Game} game
 * @property {(focus: Cell[]) => void} draw
 * @property {(cells: Cell[]) => unknown} open
 * @property {(cells: Cell[]) => void} flag
 */

export class Coach {
  /** @type {Mark[]} */
  marks = [];

  #latest = new Latest();
  /** @type {() => unknown} what the next press does */
  #next = () => this.#begin();
  #pupil;

  /** @param {Pupil} pupil */
  constructor(pupil) {
    this.#pupil = pupil;
  }

  press() {
    if (!find("hint", HTMLButtonElement).disabled) this.#next();
  }

  /**
   * Forget the hint, since the position has changed.
   * @param {boolean} isOver
   */
  reset(isOver) {
    this.#latest.cancel();
    this.marks = [];
    find("hint", HTMLButtonElement).disabled = isOver;
    const idle = paragraph("A hint first shows where to look, and only then why.", "muted");
    this.#offer("Hint", () => this.#begin(), idle);
  }

  /**
   * @param {string} label
   * @param {() => unknown} next
   * @param {Child[]} parts
   */
  #offer(label, next, ...parts) {
    this.#next = next;
    byId("hint-label").textContent = label;
    fill(byId("coach"), ...parts);
  }

  /**
   * @param {Mark[]} marks
   * @param {Cell[]} focus
   */
  #mark(marks, focus) {
    this.marks = marks;
    this.#pupil.draw(focus);
    byId("coach").scrollIntoView({ block: "nearest" });
  }

  #begin() {
    const { position } = this.#pupil.game();
    if (!/\d/.test(position.cells)) return this.#showStart();
    this.#offer("Hint", () => {}, waiting("Looking…"));
    this.#latest.start(
      async (signal) => {
        const question = questionOf(position);
        const { proof } = await ask("hint", question, signal);
        // A certain mine is no hint to a player who has nothing safe to open after it.
        const isIdle = proof?.hint.mine && !(await ask("analyze", question, signal)).safe.length;
        if (proof && !isIdle) this.#showWhere(proof);
        else this.#showGuess(await ask("advise", question, signal));
      },
      (failure) => this.#offer("Hint", () => this.#begin(), paragraph(sentence(failure))),
    );
  }

  #showStart() {
    const { size, mineCells, start } = this.#pupil.game();
    /** @type {Cell} */
    const cell = start ?? [Math.floor(size.height / 2), Math.floor(size.width / 2)];
    const laid = start
      ? `This board starts at ${cellName(start)}.`
      : "The mines are laid and nothing is open, so any cell is a guess.";
    const text = mineCells ? laid : "The first click is never a mine, so start anywhere.";
    this.#offer("Play it", () => this.#pupil.open([cell]), paragraph(text));
    this.#mark([[mineCells && !start ? "best" : "safe", [cell]]], [cell]);
  }

  /** @param {Proof} proof */
  #showWhere(proof) {
    const clues = proof.explanations.flatMap((explanation) => explanation.clues);
    const names = [...new Set(clues.map(cellName))];
    const where =
      names.length > MOST_NAMED ? "" : ` at ${new Intl.ListFormat("en-GB").format(names)}`;
    const usesTotal = proof.explanations.some((explanation) => explanation.uses_total);
    const places = [
      ...(clues.length ? [`the lit ${agreeing(names.length, "clue")}${where}`] : []),
      ...(usesTotal ? ["the number of mines left"] : []),
    ];
    const text = paragraph(`Look at ${places.join(", and at ")}.`);
    this.#offer("Show why", () => this.#showWhy(proof), heading("Where to look"), text);
    this.#mark(clueMarks(proof), clues);
  }

  /** @param {Proof} proof */
  #showWhy(proof) {
    const { cell, mine, step } = proof.hint;
    const cells = proof.explanations.filter((e) => e.step === step && e.mine === mine);
    const play = () => this.#pupil[mine ? "flag" : "open"](cells.map((e) => e.cell));
    const isWrong = !mine && symbolAt(this.#pupil.game().position, cell) === FLAG;
    const warning = isWrong && paragraph(`Your flag at ${cellName(cell)} is wrong.`, "warning");
    this.#offer("Play it", play, ...proofParts(proof), warning);
    this.#mark(proofMarks(proof), [cell, ...proof.hint.clues]);
  }

  /** @param {Advice} advice */
  #showGuess(advice) {
    const { cell } = advice.guesses[0];
    const title = heading(`Nothing is safe: try ${cellName(cell)}`);
    this.#offer("Take the guess", () => this.#pupil.open([cell]), title, ...adviceParts(advice));
    this.#mark(adviceMarks(advice), [cell]);
  }
}
