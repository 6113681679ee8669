/** The positions that a reviewed game went through, and a game that takes up from any of them. */

/** @import { Cell, Review } from "./types.js" */
/** @import { Layout } from "./game.js" */
/** @import { Position } from "./grid.js" */
import { Game } from "./game.js";
import { block, FLAG, HIDDEN, includes, indexOf, isOpen, symbolAt } from "./grid.js";

/** @type {(review: Review, step: number) => Position} */
export function positionAt(review, step) {
  const { width, height, mine_count } = review;
  const symbols = [...HIDDEN.repeat(width * height)];
  for (const [row, col, symbol] of review.changes.slice(0, step + 1).flat()) {
    symbols[indexOf(review, [row, col])] = symbol;
  }
  return { width, height, cells: symbols.join(""), mineCount: mine_count, cropped: [] };
}

/** @type {(review: Review) => Cell[]} */
export function explodedIn(review) {
  const last = review.clicks.at(-1);
  if (!last?.hit_mine) return [];
  const before = positionAt(review, review.clicks.length - 1);
  const aimedAt = last.action === "chord" ? block(review, last.cell) : [last.cell];
  return aimedAt.filter((c) => symbolAt(before, c) === HIDDEN && includes(review.mine_cells, c));
}

/** @type {(review: Review) => Layout} */
export const layoutIn = (review) => ({ ...review, first_click: review.clicks[0]?.cell ?? null });

/**
 * The same board, played up to just before a click.
 * @param {Review} review
 * @param {number} step
 */
export function practiceGame(review, step) {
  const { clicks, changes } = review;
  const game = Game.on(layoutIn(review));
  game.isPractice = true;
  game.times = null;
  changes.slice(0, step + 1).forEach((changed, index) => {
    const click = clicks[index - 1];
    if (click) game.play(click.action === "chord" ? "chord" : "open", click.cell);
    // The flags; and any cell that the other program opened, though our rules would not.
    for (const [row, col, symbol] of changed) {
      if ((symbol === FLAG) !== (game.symbol([row, col]) === FLAG)) game.play("flag", [row, col]);
      if (isOpen(symbol) && !isOpen(game.symbol([row, col]))) game.play("open", [row, col]);
    }
  });
  return game;
}
