/** What the player said of the last screenshot, which holds for the next one of that game. */

/** @import { Draft } from "./draft.js" */
import { indexOf, isOpen } from "./grid.js";
import { keep, recall } from "./storage.js";

const KEY = "mines.lastPicture";
const VERSION = 1;
const LEAST_SHARED_CLUES = 4; // other than zeros; fewer could be alike in two games by chance

/**
 * Keep what the player has said of a picture. A phone often closes the page between two of them.
 * @param {Draft} draft
 */
export function rememberPicture({ position, density, uncertain, source }) {
  if (source?.picture)
    keep(KEY, JSON.stringify({ version: VERSION, position, density, uncertain }));
}

/**
 * A draft with the walls, total and density of the last picture, if it is a later one of that game.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function continued(draft) {
  const { position, source } = draft;
  const last = lastPicture();
  if (!source?.picture || !last || !isSameGame(last, draft)) return draft;
  const cropped = position.cropped.filter((side) => last.position.cropped.includes(side));
  const mineCount = position.mineCount ?? last.position.mineCount;
  const kept = [
    cropped.length < position.cropped.length && "walls",
    mineCount !== position.mineCount && `total of ${mineCount}`,
    last.density && (mineCount === null || cropped.length > 0) && `density of ${last.density}%`,
  ].filter(Boolean);
  if (!kept.length) return draft;
  const description = `${source.description}; with your ${kept.join(" and ")} from the last picture`;
  const settled = { position: { ...position, cropped, mineCount }, density: last.density };
  return { ...draft, ...settled, source: { ...source, description } };
}

/** @returns {Draft | null} */
function lastPicture() {
  try {
    const last = JSON.parse(recall(KEY) ?? "");
    return last.version === VERSION ? last : null;
  } catch {
    return null;
  }
}

/**
 * Whether the later picture has the same size, and every clue of the earlier one.
 * @param {Draft} earlier
 * @param {Draft} later
 */
function isSameGame(earlier, later) {
  const [before, after] = [earlier.position, later.position];
  if (before.width !== after.width || before.height !== after.height) return false;
  const doubts = [...earlier.uncertain, ...later.uncertain].map((cell) => indexOf(after, cell));
  const clues = [...before.cells].flatMap((symbol, index) => {
    return isOpen(symbol) && !doubts.includes(index) ? [{ symbol, index }] : [];
  });
  return (
    clues.every(({ symbol, index }) => after.cells[index] === symbol) &&
    clues.filter(({ symbol }) => symbol !== "0").length >= LEAST_SHARED_CLUES
  );
}
