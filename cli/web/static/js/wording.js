/** Numbers, cells and the library's messages, as the page words them. */

/** @import { Cell, Guess, Notice, Remedy } from "./types.js" */
import { isServed } from "./api.js";

/** @param {Cell} cell */
export const cellName = ([row, col]) => `(${row},${col})`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const agreeing = (count, noun) => (count === 1 ? noun : `${noun}s`);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${agreeing(count, noun)}`;

/**
 * A chance that reads as 0% or 100% only if it is.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/** @param {Guess} guess */
export function winChance({ win_chance, win_estimate }) {
  if (win_estimate === null) return "–";
  return (win_chance === null ? "≈" : "") + percent(win_estimate);
}

/**
 * A difference of chances, without its unit.
 * @param {number} share
 */
export const points = (share) => (share * 100).toFixed(1);

/**
 * An unproven chance, in the room that a cell has.
 * @param {number} chance
 */
export function shortPercent(chance) {
  if (chance < 0.01) return "<1";
  return chance > 0.99 ? ">99" : String(Math.round(chance * 100));
}

/** @param {number} seconds of computing */
export const duration = (seconds) => `${(seconds * 1000).toFixed(seconds < 0.1 ? 2 : 0)} ms`;

/**
 * The library's remedies, as the page's controls. One that is not here has none.
 * @type {Record<string, string>}
 */
const REMEDIES = {
  get ALLOW_MORE_TIME() {
    return isServed
      ? "start mines serve with a longer timeout"
      : "allow more time under Analyse, or install Mines, which is faster";
  },
  USE_BACKEND: "choose the backend {}",
  GIVE_TOTAL: "type the mine total under Mines",
  GIVE_DENSITY: "give a density in place of the mine total",
  GIVE_DIALECT: "state what its symbols mean",
  GIVE_SIZE: "state its size",
  NAME_GRID: "the page takes only square grids, and the command line the others",
  NAME_CROP: "mark its cropped sides",
  READ_AS_WHOLE: "if this is the whole board, unmark the cropped sides",
  DISTRUST_FLAGS: "turn off Trust flags",
  USE_JSON: "the JSON of mines solve holds all of it",
  SOLVE_POSITION: "open it under Analyse",
  SOLVE_RULES: "on the command line, mines solve reads them",
  PLAY_BOARD: "open it under Play",
  REVIEW_GAME: "open it under Review",
};

/** @param {Notice} notice */
export function worded({ cause, remedies }) {
  const phrases = remedies.flatMap(({ action, choices }) => {
    return REMEDIES[action]?.replace("{}", choices.join(" or ")) ?? [];
  });
  return phrases.length > 0 ? `${cause}; ${phrases.join(", or ")}` : cause;
}

/** @type {(notice: Notice, action: string) => Remedy | undefined} */
export const remedyIn = ({ remedies }, action) => remedies.find((one) => one.action === action);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.?]$/.test(text) ? "" : ".");
