/**
 * The address holds the view and the position: `#v=2&size=5x3&mines=3&rows=01HHH.02HHH.01HHH`.
 * A link may hold a board to play instead: `#v=3&view=play&board=4x2&start=0&layout=11`.
 * How the position was read is kept beside it, in the state of the browser's history.
 */

/** @import { Draft } from "./draft.js" */
/** @import { Layout } from "./game.js" */
import { Failure } from "./api.js";
import { isDensity } from "./draft.js";
import { cellAt, HIDDEN, indexOf, positionOf, questionOf, SIDES, totalOf } from "./grid.js";
import { keepInTab, recallInTab } from "./storage.js";

// Version 1 has no size, so a link that was cut could pass for a smaller board. Version 3 adds
// `unsure`, and boards to play. An address is written in the lowest version that holds it.
const VERSION = 3;
const STATE_VERSION = 2;
const WRITE_AFTER_MS = 120;
const UNWRITTEN_KEY = "mines.unwritten";
const NEWER = "this link is from a newer release of Mines; upgrade to open it";
const DAMAGED = "the position in this link is damaged or cut short";

const fields = () => new URLSearchParams(location.hash.slice(1));

export const viewInAddress = () =>
  fields().has("board") ? "play" : (fields().get("view") ?? "analyse");

/**
 * @param {number} maxSide
 * @returns {Draft | null} null if the address holds no position
 */
export function draftInAddress(maxSide) {
  const given = fields();
  const version = Number(given.get("v"));
  if (version > VERSION) throw new Failure(NEWER);
  const rows = given.get("rows")?.replaceAll("H", HIDDEN).split(".");
  if (!rows && ["size", "mines", "crop"].some((name) => given.has(name))) {
    throw new Failure(DAMAGED);
  }
  if (!rows) return null;
  /** @param {string} name */
  const list = (name) => given.get(name)?.split(".") ?? [];
  /** @param {string} name */
  const number = (name) => (given.get(name) ? Number(given.get(name)) : null);
  /** @param {string} name */
  const isOn = (name) => given.get(name) === "1";
  const position = positionOf({ rows, mine_count: number("mines"), cropped: list("crop") });
  const [density, doubts] = [number("density"), list("doubt").map(Number)];
  const isSound =
    rows.every((row) => row.length === position.width && /^[0-8?F]+$/.test(row)) &&
    (version < 2 || given.get("size") === `${position.width}x${position.height}`) &&
    Math.max(position.width, position.height) <= maxSide &&
    position.cropped.every((side) => SIDES.includes(side)) &&
    ["trust", "unsure"].every((name) => /^[01]$/.test(given.get(name) ?? "0")) &&
    Number.isSafeInteger(position.mineCount ?? 0) &&
    Number.isFinite(density ?? 0) &&
    doubts.every((index) => position.cells[index]);
  if (!isSound) throw new Failure(DAMAGED);
  const uncertain = doubts.map((index) => cellAt(position, index));
  const source = history.state?.version === STATE_VERSION ? history.state.source : null;
  const [trustFlags, restsOnReading] = [isOn("trust"), isOn("unsure")];
  return { position, trustFlags, density, uncertain, restsOnReading, source };
}

/**
 * The layout has a bit for each cell, in row order, as hexadecimal digits.
 * @param {number} maxSide
 * @returns {Layout | null} null if the address holds no board
 */
export function layoutInAddress(maxSide) {
  const given = fields();
  if (!given.has("board")) return null;
  if (Number(given.get("v")) > VERSION) throw new Failure(NEWER);
  const [width, height] = (given.get("board") ?? "").split("x").map(Number);
  const [grid, digits, start] = [{ width, height }, given.get("layout") ?? "", given.get("start")];
  const isSound =
    [width, height].every((side) => Number.isInteger(side) && side > 0 && side <= maxSide) &&
    new RegExp(`^[0-9a-f]{${Math.ceil((width * height) / 4)}}$`).test(digits) &&
    (start === null || (/^[0-9]+$/.test(start) && Number(start) < width * height));
  if (!isSound) throw new Failure("the board in this link is damaged or cut short");
  const bits = [...digits].flatMap((digit) => [8, 4, 2, 1].map((bit) => parseInt(digit, 16) & bit));
  const mine_cells = bits.flatMap((bit, index) => {
    return bit && index < width * height ? [cellAt(grid, index)] : [];
  });
  return { ...grid, mine_cells, first_click: start === null ? null : cellAt(grid, Number(start)) };
}

/** @param {string} hash */
const linkWith = (hash) => new URL(hash, location.href).href;

/** @param {Draft} draft */
export const linkToPosition = (draft) => linkWith(hashOf("analyse", draft));

/** @param {Layout} layout */
export function linkToBoard(layout) {
  const { width, height, mine_cells, first_click } = layout;
  const digits = new Array(Math.ceil((width * height) / 4)).fill(0);
  for (const index of mine_cells.map((cell) => indexOf(layout, cell))) {
    digits[Math.floor(index / 4)] += 8 >> (index % 4);
  }
  return linkWith(
    joined({
      v: 3,
      view: "play",
      board: `${width}x${height}`,
      start: first_click && indexOf(layout, first_click),
      layout: digits.map((digit) => digit.toString(16)).join(""),
    }),
  );
}

/** @type {{view: string, draft: Draft | null}} */
const shown = { view: "analyse", draft: null };
let timer = 0; // while a change is still to be written

/**
 * Have `follow` show the address: now, and after each link, Back or Forward.
 * @param {() => void} follow
 */
export function followAddress(follow) {
  // By the time the page is left, the browser has settled which address it will reload.
  addEventListener("pagehide", () => {
    if (timer) keepInTab(UNWRITTEN_KEY, { written: location.hash, ...entry() });
  });
  const unwritten = recallInTab(UNWRITTEN_KEY);
  keepInTab(UNWRITTEN_KEY, null);
  if (unwritten?.written === location.hash) {
    history.replaceState(unwritten.state, "", unwritten.hash);
  }
  addEventListener("popstate", () => {
    stopTimer();
    follow();
  });
  follow();
}

/**
 * Changing the address costs a browser more than the overlay does, so it comes after that.
 * @param {Partial<typeof shown>} change
 */
export function writeAddress(change) {
  Object.assign(shown, change);
  stopTimer();
  timer = setTimeout(() => write("replaceState"), WRITE_AFTER_MS);
}

/**
 * Make a change that Back returns from.
 * @param {() => void} change
 */
export function asNewAddress(change) {
  if (timer) write("replaceState");
  change();
  write("pushState");
}

function stopTimer() {
  clearTimeout(timer);
  timer = 0;
}

/** @param {"replaceState" | "pushState"} method */
function write(method) {
  stopTimer();
  const { state, hash } = entry();
  try {
    history[method](state, "", hash);
  } catch {
    writeAddress({}); // Safari refuses for a while when changes come too fast
  }
}

function entry() {
  const { view, draft } = shown;
  return { state: { version: STATE_VERSION, source: draft?.source }, hash: hashOf(view, draft) };
}

/** @type {(view: string, draft: Draft | null) => string} */
const hashOf = (view, draft) =>
  joined({
    v: draft?.restsOnReading ? 3 : 2,
    view: view === "analyse" ? null : view,
    ...(draft && draftFields(draft)),
  });

/** @param {Record<string, string | number | null>} values those that are null are left out */
function joined(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null);
  return `#${given.map((pair) => pair.join("=")).join("&")}`;
}

/** @param {Draft} draft */
function draftFields({ position, trustFlags, density, uncertain, restsOnReading }) {
  return {
    size: `${position.width}x${position.height}`,
    mines: totalOf(position),
    crop: position.cropped.join(".") || null,
    density: density && isDensity(density) ? density : null,
    trust: trustFlags ? 1 : null,
    unsure: restsOnReading ? 1 : null,
    doubt: uncertain.map((cell) => indexOf(position, cell)).join(".") || null,
    // Chat programs cut a link short at a final question mark.
    rows: questionOf(position).rows.join(".").replaceAll(HIDDEN, "H"),
  };
}
