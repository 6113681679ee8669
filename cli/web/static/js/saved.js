/** What the browser keeps between visits: the game and the theme. */

/** @import { Cell, Size } from "./types.js" */
/** @import { Move } from "./game.js" */
import { Failure } from "./api.js";
import { Game } from "./game.js";

export const GAME_KEY = "mines.game";
const VERSION = 1;

/** @typedef {{game: Game, rule: string, noGuess: boolean, milliseconds: number}} Saved */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null; // storage is switched off
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} whether the browser kept it
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {Saved} saved */
export function saveGame({ game: { size, mineCells, moves }, ...rest }) {
  return keep(GAME_KEY, JSON.stringify({ version: VERSION, size, mineCells, moves, ...rest }));
}

/**
 * @param {number} maxSide
 * @returns {Saved | null}
 */
export function loadGame(maxSide) {
  const text = recall(GAME_KEY);
  if (!text) return null;
  try {
    const { version, size, mineCells, moves, rule, noGuess, milliseconds } = JSON.parse(text);
    if (version > VERSION) throw new Failure("the saved game is from a newer release of Mines");
    const game = replayed(size, mineCells, moves, maxSide);
    return { game, rule, noGuess, milliseconds: Number(milliseconds) || 0 };
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("the saved game is damaged");
  }
}

/**
 * @param {Size} size
 * @param {Cell[] | null} mineCells
 * @param {Move[]} moves
 * @param {number} maxSide
 */
function replayed(size, mineCells, moves, maxSide) {
  const isSound =
    [size.width, size.height].every((side) => Number.isInteger(side) && side > 0) &&
    Math.max(size.width, size.height) <= maxSide &&
    (mineCells ? mineCells.length === size.mineCount : moves.every(([kind]) => kind === "flag"));
  if (!isSound) throw new RangeError("no such game");
  const game = new Game(size);
  if (mineCells) game.lay(mineCells);
  for (const [action, row, col] of moves) game.play(action, [row, col]);
  return game;
}
