/** The line under a game, which says how it stands or how to go on. */

/** @import { Game } from "./game.js" */
import { capital, cellName } from "./wording.js";

const TOUCH = matchMedia("(pointer: coarse)");

/**
 * @param {Game} game
 * @param {{milliseconds: number, isDealing: boolean, isFlagMode: boolean}} state of the view
 */
export function captionOf(game, { milliseconds, isDealing, isFlagMode }) {
  const { won, lost, player, isPractice, mineCells, start, hasBegun } = game;
  const time = `${(milliseconds / 1000).toFixed(1)} s`;
  const kind = isPractice ? "Practice: " : "";
  if (won) return capital(`${kind}${player} won, in ${time}.`);
  if (lost) return capital(`${kind}${player} hit a mine, after ${time}.`);
  if (isDealing) return "Laying the mines…";
  if (!mineCells) return "Open any cell to start.";
  if (isPractice) return "Practice: the mines are where they were in the game under review.";
  if (!hasBegun && start) return `Start at the marked cell, ${cellName(start)}.`;
  if (!hasBegun) return "This board names no first click, so any cell may be a mine.";
  if (isFlagMode) return "Flag mode is on. A clue still opens around it.";
  if (TOUCH.matches) return "Long press to flag. Tap a clue to open around it.";
  return "Right click to flag. Click a clue to open the cells around it.";
}
