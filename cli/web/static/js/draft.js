/** The position being edited, with its settings and its history. */

/** @import { Cell, Reading } from "./types.js" */
/** @import { Position } from "./grid.js" */
import { includes, indexOf, positionOf, questionOf, sizeText, totalOf } from "./grid.js";
import { remedyIn } from "./wording.js";

/**
 * @typedef {object} Draft
 * @property {Position} position
 * @property {boolean} trustFlags
 * @property {number | null} density in percent; it counts only where no mine total does
 * @property {Cell[]} uncertain read with doubt, and not set by hand since
 * @property {boolean} restsOnReading whether more than those cells may have been misread
 * @property {Reading | null} source how it was read
 */

export const LEAST_DENSITY = 0.001; // percent
const MOST_UNDONE = 500;

/** @type {(position: Position) => Draft} */
export const draftOf = (position) => ({
  position,
  trustFlags: false,
  density: null,
  uncertain: [],
  restsOnReading: false,
  source: null,
});

/** @type {(reading: Reading) => Draft} */
export const draftFrom = (reading) => ({
  // A crop keeps its total out of sight, for when the player says that it is the whole board.
  position: positionOf({ ...reading, mine_count: reading.mine_count ?? reading.counted_total }),
  trustFlags: reading.trust_flags,
  density: reading.density && Number((reading.density * 100).toPrecision(12)),
  uncertain: reading.uncertain,
  restsOnReading: reading.notices.some((notice) => remedyIn(notice, "COMPARE_GRID")),
  source: reading,
});

/** @param {number} percent */
export const isDensity = (percent) => percent >= LEAST_DENSITY && percent <= 100 - LEAST_DENSITY;

/**
 * @param {Draft} draft
 * @param {Cell[]} cells
 * @param {string} symbol
 * @returns {Draft}
 */
export function withCells(draft, cells, symbol) {
  const symbols = [...draft.position.cells];
  for (const cell of cells) symbols[indexOf(draft.position, cell)] = symbol;
  return {
    ...draft,
    position: { ...draft.position, cells: symbols.join("") },
    uncertain: draft.uncertain.filter((cell) => !includes(cells, cell)),
  };
}

/**
 * The density as the library takes it, if it counts.
 * @param {Draft} draft
 */
export function densityOf({ position, density }) {
  if (!density || !isDensity(density) || questionOf(position).mine_count !== null) return null;
  // Rounded, since the library takes a density as the decimal that it prints as.
  return Number((density / 100).toFixed(9));
}

/**
 * A file that `mines solve` and the page read: a plain grid, if that says it all, or else JSON.
 * @param {Draft} draft
 */
export function fileOf(draft) {
  const { position, uncertain, trustFlags: trust_flags, restsOnReading: rests_on_reading } = draft;
  const { rows, cropped } = questionOf(position);
  const [mine_count, density] = [totalOf(position), densityOf(draft)];
  if (cropped.length || uncertain.length || trust_flags || density || rests_on_reading) {
    const settings = { cropped, uncertain, rests_on_reading, trust_flags, density };
    const fields = { format: 1, position: rows, mine_count, ...settings };
    return { name: "position.json", text: `${JSON.stringify(fields, null, 1)}\n` };
  }
  const header = mine_count === null ? [] : [sizeText({ ...position, mineCount: mine_count })];
  return { name: "position.mine", text: `${[...header, ...rows].join("\n")}\n` };
}

export class History {
  /** @type {Draft[]} */
  #past = [];
  /** @type {Draft[]} */
  #future = [];
  /** @type {string | undefined} */
  #field;

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {Draft} draft
   * @param {string} [field] keystrokes in one field are undone together
   */
  push(draft, field) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    if (!field || field !== this.#field)
      this.#past = [...this.#past, this.draft].slice(-MOST_UNDONE);
    [this.draft, this.#future, this.#field] = [draft, [], field];
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /**
   * @param {Draft[]} from
   * @param {Draft[]} to
   */
  #move(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    [this.draft, this.#field] = [draft, undefined];
  }
}
