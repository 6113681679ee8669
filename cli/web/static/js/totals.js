/** What a picture may leave open, each to settle in a tap: its walls, and the mine total. */

/** @import { Status } from "./types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Position } from "./grid.js" */
import { button } from "./dom.js";
import { densityOf } from "./draft.js";
import { indexOf, isOpen, parseSize, totalOf } from "./grid.js";
import { offer } from "./parts.js";
import { keep, recall } from "./storage.js";
import { capital, counted } from "./wording.js";

const KEY = "mines.lastPicture";
const VERSION = 1;
const USUAL_DENSITY = 20; // percent, which is about expert's
const LEAST_SHARED_CLUES = 4; // other than zeros; fewer could be alike in two games by chance

/** @type {(editor: Editor, fields: Partial<Position>) => () => void} */
const setting = (editor, fields) => () =>
  editor.amend(({ position }) => ({ position: { ...position, ...fields } }));

/**
 * @param {Draft} draft
 * @param {Editor} editor
 */
export function wallsOffer({ position, source }, editor) {
  const sides = position.cropped;
  if (!sides.some((side) => source?.cropped.includes(side))) return null;
  const walls = sides.map((side) => {
    const others = sides.filter((other) => other !== side);
    return button(`${capital(side)} is a wall`, setting(editor, { cropped: others }));
  });
  const text = "Does the board really go on beyond the dashed sides? Walls prove more.";
  const whole = button("This is the whole board", setting(editor, { cropped: [] }), "primary");
  return offer(text, "question", whole, ...(sides.length > 1 ? walls : []));
}

/**
 * @param {Draft} draft
 * @param {Status} status
 * @param {Editor} editor
 */
export function totalOffer(draft, { levels }, editor) {
  const { position, source } = draft;
  const isWhole = position.cropped.length === 0;
  if (densityOf(draft) || (isWhole && totalOf(position) !== null)) return null;
  const level = Object.values(levels)
    .map(parseSize)
    .find(({ width, height }) => width === position.width && height === position.height);
  const usual = isWhole && (source?.usual_total ?? level?.mineCount);
  const useTotal = setting(editor, { mineCount: usual || null });
  return offer(
    `Give ${isWhole ? "the mine total" : "a density"} to see percentages.`,
    "question",
    usual ? button(`Use the usual ${counted(usual, "mine")}`, useTotal, "primary") : null,
    button(`Assume ${USUAL_DENSITY}% mines`, () =>
      editor.amend(() => ({ density: USUAL_DENSITY })),
    ),
  );
}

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
