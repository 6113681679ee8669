/** The position being edited, with its settings and its history. */

/** @import { Cell, Position, Source } from "./types.js" */
import { includes, indexOf } from "./grid.js";

/**
 * @typedef {object} Draft
 * @property {Position} position
 * @property {boolean} trustFlags
 * @property {number | null} density in percent; it counts only on a crop
 * @property {Cell[]} uncertain read with doubt, and not set by hand since
 * @property {Source | null} source how it was read
 */

const MOST_UNDONE = 500;

/** @type {(position: Position) => Draft} */
export const draftOf = (position) => ({
  position,
  trustFlags: false,
  density: null,
  uncertain: [],
  source: null,
});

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
