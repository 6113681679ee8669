/** The rules of a game, kept in the page so that a click shows at once. */

/** @import { Cell } from "./types.js" */
/** @import { Grid, Position, Size } from "./grid.js" */
/** @import { Mark } from "./looks.js" */
/** @import { Choices } from "./setup.js" */
import { block, cellAt, FLAG, HIDDEN, includes, indexOf, isOpen } from "./grid.js";

/** @typedef {"open" | "flag" | "chord"} Action */
/** @typedef {Grid & {mine_cells: Cell[], first_click: Cell | null}} Layout a board to play */
/** @typedef {[action: Action, row: number, col: number]} Move */

/** @type {(cells: Cell[]) => Move[]} */
export const opening = (cells) => cells.map((cell) => ["open", ...cell]);

/** @param {{clicks: [string, number, number][]}} advice */
export const movesIn = ({ clicks }) => /** @type {Move[]} */ (clicks);

export class Game {
  /** @type {Cell[] | null} null until the first click */
  mineCells = null;
  /** @type {Move[]} */
  moves = [];
  /** @type {Cell[]} */
  exploded = [];
  /** @type {number[] | null} of each move, in milliseconds; null if some were made off the clock */
  times = [];
  milliseconds = 0;
  /** How many of the moves a strategy made. */
  autoplayed = 0;
  /** Whether it was taken up from a review. */
  isPractice = false;
  /** @type {Cell | null} where to begin, on a board that was not dealt at the first click */
  start = null;

  /** @type {Choices | null} those that it was dealt by; null if it came from elsewhere */
  choices = null;

  /** @type {Set<number>} */
  #mines = new Set();
  /** @type {Cell | null} */
  #firstClick = null;
  #seen;
  #leftToOpen;

  /** @param {Size} size */
  constructor(size) {
    this.size = size;
    this.#seen = [...HIDDEN.repeat(size.width * size.height)];
    this.#leftToOpen = this.#seen.length - size.mineCount;
  }

  /** @param {Layout} layout */
  static on({ width, height, mine_cells, first_click }) {
    const game = new Game({ width, height, mineCount: mine_cells.length });
    game.lay(mine_cells);
    game.start = first_click && !game.#isMine(first_click) ? first_click : null;
    return game;
  }

  /** @returns {Layout | null} */
  get layout() {
    const first_click = this.start ?? this.#firstClick;
    return this.mineCells && { ...this.size, mine_cells: this.mineCells, first_click };
  }

  /**
   * Lay the mines at random. That needs no solver, so a game can begin before the engine is there.
   * @param {Cell[]} keptClear
   */
  scatter(keptClear) {
    const cells = this.#seen.map((_, index) => cellAt(this.size, index));
    const free = cells.filter((cell) => !includes(keptClear, cell));
    const drawn = free.map((cell) => ({ cell, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
    this.lay(drawn.slice(0, this.size.mineCount).map(({ cell }) => cell));
  }

  /** @param {Cell[]} mineCells */
  lay(mineCells) {
    this.mineCells = mineCells;
    this.#mines = new Set(mineCells.map((cell) => indexOf(this.size, cell)));
  }

  get lost() {
    return this.exploded.length > 0;
  }

  get won() {
    return this.#leftToOpen === 0 && !this.lost;
  }

  get isOver() {
    return this.won || this.lost;
  }

  get isUnderWay() {
    return this.mineCells !== null && !this.isOver;
  }

  /** Whether any cell is open. */
  get hasBegun() {
    return this.#seen.some(isOpen);
  }

  /** Whose doing the game is. */
  get player() {
    if (!this.autoplayed) return "you";
    return this.autoplayed === this.moves.length ? "autoplay" : "you and autoplay";
  }

  /** @returns {Position} */
  get position() {
    return { ...this.size, cells: this.#seen.join(""), cropped: [] };
  }

  get minesLeft() {
    return this.won ? 0 : this.size.mineCount - this.#seen.filter((s) => s === FLAG).length;
  }

  /** @param {Cell} cell */
  symbol(cell) {
    return this.#seen[indexOf(this.size, cell)];
  }

  /**
   * Make a move, and say whether it did anything. A wasted one counts among the clicks too.
   * @param {Action} action
   * @param {Cell} cell
   */
  play(action, cell) {
    if (this.isOver) return false;
    const didSomething = action === "flag" ? this.#flag(cell) : this.#open(action, cell);
    if (!didSomething && !this.mineCells) return false;
    if (didSomething && action === "open") this.#firstClick ??= cell;
    this.moves.push([action, ...cell]);
    this.times?.push(Math.round(this.milliseconds));
    return didSomething;
  }

  /** The game as `mines review` reads it. */
  record() {
    return JSON.stringify({
      mines_record: this.times ? 3 : 1,
      width: this.size.width,
      height: this.size.height,
      mine_cells: this.mineCells,
      first_click: this.#firstClick,
      moves: this.moves,
      times: this.times?.map((milliseconds) => milliseconds / 1000),
    });
  }

  /** @param {Cell} cell */
  #flag(cell) {
    const symbol = this.symbol(cell);
    if (isOpen(symbol)) return false;
    this.#seen[indexOf(this.size, cell)] = symbol === FLAG ? HIDDEN : FLAG;
    return true;
  }

  /**
   * @param {Action} action
   * @param {Cell} cell
   */
  #open(action, cell) {
    const aimedAt = action === "chord" ? block(this.size, cell) : [cell];
    const flags = aimedAt.filter((other) => this.symbol(other) === FLAG).length;
    if (action === "chord" && this.symbol(cell) !== String(flags)) return false;
    const targets = aimedAt.filter((other) => this.symbol(other) === HIDDEN);
    this.exploded = targets.filter((other) => this.#isMine(other));
    const waiting = targets.filter((other) => !this.#isMine(other));
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      if (this.symbol(next) !== HIDDEN) continue;
      const around = block(this.size, next);
      const clue = around.filter((other) => this.#isMine(other)).length;
      this.#seen[indexOf(this.size, next)] = String(clue);
      this.#leftToOpen--;
      if (clue === 0) waiting.push(...around);
    }
    return targets.length > 0;
  }

  /** @param {Cell} cell */
  #isMine(cell) {
    return this.#mines.has(indexOf(this.size, cell));
  }
}

/**
 * What the end of a game uncovers: the mines, and the flags that were wrong.
 * @param {Position} position
 * @param {Cell[]} mineCells
 * @param {Cell[]} exploded
 * @param {boolean} won
 * @returns {Mark[]}
 */
export function endMarks(position, mineCells, exploded, won) {
  const mines = new Set(mineCells.map((cell) => indexOf(position, cell)));
  const wrong = [...position.cells].flatMap((symbol, index) => {
    return symbol === FLAG && !mines.has(index) ? [cellAt(position, index)] : [];
  });
  return [
    [won ? "flag" : "laid", mineCells],
    ["misflagged", wrong],
    ["exploded", exploded],
  ];
}
