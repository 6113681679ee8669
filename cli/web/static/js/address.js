/** The address holds the view and the position: `#v=1&mines=3&rows=01HHH.02HHH.01HHH`. */

/** @import { Draft } from "./draft.js" */
import { Failure } from "./api.js";
import { draftOf } from "./draft.js";
import { cellAt, HIDDEN, indexOf, positionOf, questionOf, SIDES } from "./grid.js";

const VERSION = 1;
const WRITE_AFTER_MS = 120;

/** @param {string} address */
const fields = (address) => new URLSearchParams(new URL(address).hash.slice(1));

/** @param {string} address */
export const viewInAddress = (address) => fields(address).get("view") ?? "analyse";

/**
 * @param {string} address
 * @param {number} maxSide
 * @returns {Draft | null} null if the address holds no position
 */
export function draftInAddress(address, maxSide) {
  const given = fields(address);
  if (Number(given.get("v")) > VERSION) {
    throw new Failure("this link is from a newer release of Mines; upgrade to open it");
  }
  const rows = given.get("rows")?.replaceAll("H", HIDDEN).split(".");
  if (!rows) return null;
  /** @param {string} name */
  const list = (name) => given.get(name)?.split(".") ?? [];
  /** @param {string} name */
  const number = (name) => (given.get(name) ? Number(given.get(name)) : null);
  const position = positionOf({ rows, mine_count: number("mines"), cropped: list("crop") });
  const [density, doubts] = [number("density"), list("doubt").map(Number)];
  const isSound =
    rows.every((row) => row.length === position.width && /^[0-8?F]+$/.test(row)) &&
    Math.max(position.width, position.height) <= maxSide &&
    position.cropped.every((side) => SIDES.includes(side)) &&
    Number.isSafeInteger(position.mineCount ?? 0) &&
    Number.isFinite(density ?? 0) &&
    doubts.every((index) => position.cells[index]);
  if (!isSound) throw new Failure("the position in this link is damaged or cut short");
  const uncertain = doubts.map((index) => cellAt(position, index));
  return { ...draftOf(position), trustFlags: given.has("trust"), density, uncertain };
}

/** @type {{view: string, draft: Draft | null}} */
const shown = { view: "analyse", draft: null };
let timer = 0;

/**
 * Changing the address costs a browser more than the overlay does, so it comes after that.
 * @param {Partial<typeof shown>} change
 */
export function writeAddress(change) {
  Object.assign(shown, change);
  clearTimeout(timer);
  timer = setTimeout(write, WRITE_AFTER_MS);
}

function write() {
  const { view, draft } = shown;
  const entries = Object.entries({
    v: VERSION,
    view: view === "analyse" ? null : view,
    ...(draft && draftFields(draft)),
  });
  const written = entries.flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`));
  try {
    history.replaceState(null, "", `#${written.join("&")}`);
  } catch {
    writeAddress({}); // Safari refuses for a while when changes come too fast
  }
}

/** @param {Draft} draft */
function draftFields({ position, trustFlags, density, uncertain }) {
  return {
    mines: position.mineCount,
    crop: position.cropped.join(".") || null,
    density,
    trust: trustFlags ? 1 : null,
    doubt: uncertain.map((cell) => indexOf(position, cell)).join(".") || null,
    // Chat programs cut a link short at a final question mark.
    rows: questionOf(position).rows.join(".").replaceAll(HIDDEN, "H"),
  };
}
