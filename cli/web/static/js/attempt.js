/** One try at one drill: what the player has done so far, and how that looks. */

/** @import { Cell, Drill, Marking, Proof } from "./types.js" */
/** @import { Frame } from "./grid.js" */
/** @import { Mark } from "./looks.js" */
import { FLAG, indexOf, positionOf } from "./grid.js";
import { clueMarks, proofMarks } from "./proof.js";

export class Attempt {
  /** @type {"open" | "right" | "wrong" | "shown"} the last if the player gave up */
  state = "open";
  isHinted = false;
  /** @type {Cell | null} */
  clicked = null;
  /** @type {Marking | null} of the last click or flag */
  marking = null;

  /** @type {Cell[]} those that the player has rightly flagged */
  #flags = [];

  /** @param {Drill} drill */
  constructor(drill) {
    this.drill = drill;
  }

  get question() {
    return { rows: this.drill.position, mine_count: this.drill.mine_count };
  }

  get position() {
    const position = positionOf({ ...this.question, cropped: [] });
    const cells = [...position.cells];
    for (const cell of this.#flags) cells[indexOf(position, cell)] = FLAG;
    return { ...position, cells: cells.join("") };
  }

  /** @returns {Proof | null} that of the drill's own step. A guess has none. */
  get solution() {
    const { explanations, missed_mine } = this.drill;
    const answers = explanations.filter(({ mine }) => mine === Boolean(missed_mine));
    const own = answers.find(({ cell }) => String(cell) === String(this.clicked));
    const last = answers.at(-1);
    const hint = own?.step === last?.step ? own : last;
    return hint ? { hint, explanations } : null;
  }

  /** The proof to show, once the drill is over. */
  get proof() {
    return this.state === "open" ? null : (this.marking?.proof ?? this.solution);
  }

  /**
   * A right flag is a step on the way, unless a mine is asked for. Anything else ends the drill.
   * @param {Cell} cell
   * @param {boolean} isFlag
   * @param {Marking} marking
   */
  take(cell, isFlag, marking) {
    this.marking = marking;
    const wantsMine = Boolean(this.drill.missed_mine);
    if (marking.is_right && (isFlag || wantsMine)) this.#flags.push(cell);
    if (marking.is_right && isFlag && !wantsMine) return;
    [this.state, this.clicked] = [marking.is_right ? "right" : "wrong", cell];
  }

  giveUp() {
    [this.state, this.marking] = ["shown", null];
  }

  /** @returns {Mark[]} */
  get marks() {
    const { solution, clicked } = this;
    if (this.state === "open") return this.isHinted && solution ? clueMarks(solution) : [];
    return [
      ["safe", this.drill.safe],
      ...proofMarks(this.proof),
      ["clicked", clicked ? [clicked] : []],
      ["missed", clicked && this.state === "wrong" ? [clicked] : []],
    ];
  }

  /**
   * The drill's window, widened if the proof that is shown reaches out of it.
   * @param {Cell[]} others that are to be in sight too
   * @returns {Frame}
   */
  frameWith(others) {
    const { top, left, height, width } = this.drill.window;
    const steps = this.proof?.explanations ?? [];
    const cells = [...steps.flatMap(({ cell, clues }) => [cell, ...clues]), ...others];
    const rows = [top, top + height - 1, ...cells.map(([row]) => row)];
    const cols = [left, left + width - 1, ...cells.map(([, col]) => col)];
    return {
      top: Math.min(...rows),
      left: Math.min(...cols),
      height: Math.max(...rows) - Math.min(...rows) + 1,
      width: Math.max(...cols) - Math.min(...cols) + 1,
    };
  }
}
