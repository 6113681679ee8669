/** A hint in three presses: where to look, then why, then the move. */

/** @import { Cell, EfficientClicks, Help } from "./types.js" */
/** @import { Game, Move } from "./game.js" */
/** @import { Mark } from "./looks.js" */
/** @import { Child } from "./dom.js" */
import { ask, Latest } from "./api.js";
import { byId, fill, input } from "./dom.js";
import { movesIn, opening } from "./game.js";
import { questionOf } from "./grid.js";
import { paragraph, waiting } from "./parts.js";
import { tipMarks, tipParts } from "./tips.js";
import { cellName, sentence } from "./wording.js";

/**
 * @typedef {object} Pupil
 * @property {() => Game} game
 * @property {(focus: Cell[]) => void} draw
 * @property {(moves: Move[]) => unknown} play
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
    if (!byId("hint").hidden) this.#next();
  }

  /**
   * Forget the hint, since the position has changed.
   * @param {boolean} isOver
   */
  reset(isOver) {
    this.#latest.cancel();
    this.marks = [];
    byId("hint").hidden = isOver;
    const about = input("efficient").checked
      ? "A hint shows the flags and chords that save the most clicks."
      : "A hint first shows where to look, and only then why.";
    const idle = paragraph(about, "muted");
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
    const game = this.#pupil.game();
    if (!game.hasBegun) return this.#showStart();
    this.#offer("Hint", () => {}, waiting("Looking…"));
    this.#latest.start(
      async (signal) => {
        const question = questionOf(game.position);
        if (input("efficient").checked) this.#showClicks(await ask("efficient", question, signal));
        else this.#showTips(await ask("help", question, signal), 2);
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
    this.#offer("Play it", () => this.#pupil.play(opening([cell])), paragraph(text));
    this.#mark([[mineCells && !start ? "best" : "safe", [cell]]], [cell]);
  }

  /** @param {EfficientClicks} advice */
  #showClicks(advice) {
    const moves = movesIn(advice);
    /** @type {(kind: string) => Cell[]} */
    const cells = (kind) =>
      moves.flatMap(([action, row, col]) => (action === kind ? [[row, col]] : []));
    this.#offer("Play it", () => this.#pupil.play(moves), paragraph(advice.text));
    const last = [...cells("chord"), ...cells("open")];
    this.#mark(
      [
        ["toflag", cells("flag")],
        ["clicked", last],
      ],
      [...last, ...cells("flag")],
    );
  }

  /**
   * In a game the tips come two at a time.
   * @param {Help} help
   * @param {number} shown
   */
  #showTips(help, shown) {
    const { tips, move, proof } = help;
    const alike = proof?.explanations.filter(({ step, mine }) => step === proof.hint.step && !mine);
    const cells = alike?.map(({ cell }) => cell) ?? (move ? [move] : []);
    const parts = tipParts(help, shown).slice(-2);
    if (tips[shown])
      this.#offer(tips[shown].label, () => this.#showTips(help, shown + 2), ...parts);
    else this.#offer("Play it", () => this.#pupil.play(opening(cells)), ...parts);
    this.#mark(
      tipMarks(help, shown),
      tips
        .slice(shown - 2, shown)
        .toReversed()
        .flatMap((tip) => tip.cells),
    );
  }
}
