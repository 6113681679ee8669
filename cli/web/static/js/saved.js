/** The games that the browser keeps between visits. */

/** @import { Cell } from "./types.js" */
/** @import { Move } from "./game.js" */
/** @import { Size } from "./grid.js" */
/** @import { Choices } from "./setup.js" */
import { Failure } from "./api.js";
import { Game } from "./game.js";
import { keep, recall } from "./storage.js";

export const GAME_KEY = "mines.game";
export const LEFT_GAME_KEY = "mines.leftGame"; // one that a new game took the place of
// Version 1 has only size, mineCells, moves, rule, noGuess and milliseconds. Version 3 adds dealtBy.
const VERSION = 3;

/**
 * @param {string} key
 * @param {Game} game
 * @param {Choices} choices for the next game
 * @returns {boolean} whether the browser kept it
 */
export function saveGame(key, game, { size: nextSize, ...choices }) {
  const { size, mineCells, moves, times, milliseconds, autoplayed, isPractice, start } = game;
  const fields = { size, mineCells, moves, times, milliseconds, autoplayed, isPractice, start };
  const next = { nextSize, ...choices };
  return keep(key, JSON.stringify({ version: VERSION, ...fields, dealtBy: game.choices, ...next }));
}

/**
 * @param {string} key
 * @param {number} maxSide
 * @returns {{game: Game, choices: Choices} | null}
 */
export function loadGame(key, maxSide) {
  const text = recall(key);
  if (!text) return null;
  try {
    const { version, size, nextSize = size, mineCells, moves, ...saved } = JSON.parse(text);
    if (version > VERSION) throw new Failure("the saved game is from a newer release of Mines");
    if (![size, nextSize].every((one) => isSize(one, maxSide))) throw new RangeError("no size");
    const { rule, noGuess, difficulty = "" } = saved;
    const { times = moves.length ? null : [], autoplayed = 0, isPractice = false } = saved;
    const game = Object.assign(replayed(size, mineCells, moves), { times, autoplayed, isPractice });
    game.start = saved.start ?? null;
    // Of an older game, only the size tells whether the choices were changed after it was dealt.
    game.choices = version < 3 ? { size, rule, noGuess, difficulty } : saved.dealtBy;
    game.milliseconds = Number(saved.milliseconds) || 0;
    return { game, choices: { size: nextSize, rule, noGuess, difficulty } };
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("the saved game is damaged");
  }
}

/** @type {(size: Size, maxSide: number) => boolean} */
const isSize = ({ width, height }, maxSide) =>
  [width, height].every((side) => Number.isInteger(side) && side > 0 && side <= maxSide);

/**
 * @param {Size} size
 * @param {Cell[] | null} mineCells
 * @param {Move[]} moves
 */
function replayed(size, mineCells, moves) {
  const isSound = mineCells
    ? mineCells.length === size.mineCount
    : moves.every(([kind]) => kind === "flag");
  if (!isSound) throw new RangeError("no such game");
  const game = new Game(size);
  if (mineCells) game.lay(mineCells);
  for (const [action, row, col] of moves) game.play(action, [row, col]);
  return game;
}
