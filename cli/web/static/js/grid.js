/** Positions and the geometry of their cells. An index counts cells in row order. */

/** @import { Cell } from "./types.js" */

/** @typedef {{width: number, height: number}} Grid */
/** @typedef {Grid & {mineCount: number}} Size */
/** @typedef {Grid & {top: number, left: number}} Frame a part of a board */

/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {string} cells one symbol a cell, in row order: 0 to 8, ? or F
 * @property {number | null} mineCount
 * @property {string[]} cropped
 */

/**
 * A position as the API takes and gives it.
 * @typedef {{rows: string[], mine_count: number | null, cropped: string[]}} Question
 */

export const HIDDEN = "?";
export const FLAG = "F";
export const SIDES = ["top", "bottom", "left", "right"];

/** @param {string} symbol */
export const isOpen = (symbol) => symbol !== HIDDEN && symbol !== FLAG;

/** @type {(grid: Grid, cell: Cell) => number} */
export const indexOf = ({ width }, [row, col]) => row * width + col;

/** @type {(grid: Grid, index: number) => Cell} */
export const cellAt = ({ width }, index) => [Math.floor(index / width), index % width];

/** @type {(position: Position, cell: Cell) => string} */
export const symbolAt = (position, cell) => position.cells[indexOf(position, cell)];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includes = (cells, [row, col]) => cells.some(([r, c]) => r === row && c === col);

/**
 * The cells of the rectangle with these corners, as far as it lies on the grid.
 * @param {Grid} grid
 * @param {Cell} corner
 * @param {Cell} opposite
 */
export function rectangle({ width, height }, corner, opposite) {
  const [top, bottom] = [Math.min(corner[0], opposite[0]), Math.max(corner[0], opposite[0])];
  const [left, right] = [Math.min(corner[1], opposite[1]), Math.max(corner[1], opposite[1])];
  /** @type {Cell[]} */
  const cells = [];
  for (let row = Math.max(top, 0); row <= Math.min(bottom, height - 1); row++) {
    for (let col = Math.max(left, 0); col <= Math.min(right, width - 1); col++) {
      cells.push([row, col]);
    }
  }
  return cells;
}

/**
 * A cell with its neighbours.
 * @type {(grid: Grid, cell: Cell) => Cell[]}
 */
export const block = (grid, [row, col]) => rectangle(grid, [row - 1, col - 1], [row + 1, col + 1]);

/** @type {(size: Grid & {mineCount: number | null}) => Position} */
export const emptyPosition = ({ width, height, mineCount }) => ({
  width,
  height,
  cells: HIDDEN.repeat(width * height),
  mineCount,
  cropped: [],
});

/** @type {(question: Question) => Position} */
export const positionOf = ({ rows, mine_count, cropped }) => ({
  width: rows[0].length,
  height: rows.length,
  cells: rows.join(""),
  mineCount: mine_count,
  cropped,
});

/**
 * The total, unless no such board can have it. A crop keeps that of the whole board.
 * @param {Position} position
 */
export function totalOf({ cells, mineCount, cropped }) {
  const most = cropped.length ? Infinity : cells.length;
  return mineCount !== null && mineCount >= 0 && mineCount <= most ? mineCount : null;
}

/** @type {(position: Position) => Question} */
export function questionOf(position) {
  const { width, height, cells, cropped } = position;
  return {
    rows: Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width)),
    mine_count: cropped.length ? null : totalOf(position),
    cropped,
  };
}

/** @param {Size} size */
export const sizeText = ({ width, height, mineCount }) => `${width}x${height}x${mineCount}`;

/** @type {(text: string) => Size} */
export function parseSize(text) {
  const [width, height, mineCount] = text.split("x").map(Number);
  return { width, height, mineCount };
}
