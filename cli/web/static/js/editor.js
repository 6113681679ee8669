/** The controls that change a position: the selection, the keypad, the settings and undo. */

/** @import { Cell } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Draft } from "./draft.js" */
import { Amounts } from "./amounts.js";
import { button, byId, find, input, onClick } from "./dom.js";
import { History, withCells } from "./draft.js";
import { cellAt, FLAG, HIDDEN, indexOf, rectangle, symbolAt } from "./grid.js";
import { plainLook } from "./looks.js";
import { capital } from "./wording.js";

export class Editor {
  /** @type {Cell | null} the corner of the selection that is opposite the cursor */
  #anchor = null;
  #amounts = new Amounts((field, value) => {
    const { position } = this.draft;
    const typed =
      field === "total" ? { position: { ...position, mineCount: value } } : { density: value };
    this.#change({ ...this.draft, ...typed }, field);
  });
  #board;
  #history;
  #listeners;
  #sides = [...byId("crop").querySelectorAll("input")];

  /**
   * @param {Board} board
   * @param {Draft} draft
   * @param {{onEdit: () => void, onSelect: () => void}} listeners
   */
  constructor(board, draft, listeners) {
    this.#board = board;
    this.#history = new History(draft);
    this.#listeners = listeners;
    board.grid.ariaMultiSelectable = "true";
    board.onMove = ({ shiftKey }, from) => {
      if (shiftKey) this.#anchor ??= from;
      this.#select(board.cursor, shiftKey);
    };
    this.#listenToPointer();
    this.#listenToSettings();
    byId("keypad").append(...[HIDDEN, FLAG, ..."012345678"].map((symbol) => this.#key(symbol)));
    onClick("undo", () => this.#travel("undo"));
    onClick("redo", () => this.#travel("redo"));
    this.#amounts.reset(draft);
    this.#showSettings();
  }

  get draft() {
    return this.#history.draft;
  }

  /** @returns {Cell[]} */
  get selection() {
    return this.#anchor ? rectangle(this.draft.position, this.#anchor, this.#board.cursor) : [];
  }

  /**
   * Start on another position. That too can be undone.
   * @param {Draft} draft
   * @param {boolean} isFirst
   */
  load(draft, isFirst) {
    if (isFirst) this.#history = new History(draft);
    this.#anchor = null;
    this.#amounts.reset(draft);
    this.#change(draft);
  }

  /**
   * Make a change that a button offers. The button may outlive the draft that it was made for.
   * @param {(draft: Draft) => Partial<Draft>} change
   */
  amend(change) {
    const draft = { ...this.draft, ...change(this.draft) };
    this.#amounts.reset(draft);
    this.#change(draft);
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey, shiftKey }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.#travel(letter === "y" || shiftKey ? "redo" : "undo");
    } else if (/^[0-8]$/.test(key)) this.#type(key);
    else if (letter === "h" || key === HIDDEN) this.#type(HIDDEN);
    else if (letter === "f") this.#type(this.#toggledFlag);
    else if (key === "Delete" || key === "Backspace") this.#set(HIDDEN);
    else if (key === "Escape") this.#select(null);
    else if ((key === "Enter" || key === " ") && this.#hasFocus) this.#select(this.#board.cursor);
    else return false;
    return true;
  }

  get #hasFocus() {
    return document.activeElement === this.#board.grid;
  }

  /**
   * @param {Cell | null} cell
   * @param {boolean} [extend]
   */
  #select(cell, extend = false) {
    this.#anchor = extend ? (this.#anchor ?? cell) : cell;
    this.#board.cursor = cell ?? this.#board.cursor;
    this.#showSettings();
    this.#listeners.onSelect();
  }

  /** @param {string} symbol */
  #set(symbol) {
    if (this.#hasFocus) this.#anchor ??= this.#board.cursor;
    if (this.#anchor) this.#change(withCells(this.draft, this.selection, symbol));
  }

  /**
   * Set the selection. From a single cell the cursor moves on, so that rows can be typed.
   * @param {string} symbol
   */
  #type(symbol) {
    if (this.#hasFocus) this.#anchor ??= this.#board.cursor;
    const { draft, selection } = this;
    if (!selection.length) return;
    const next = indexOf(draft.position, selection[0]) + 1;
    if (selection.length === 1 && next < draft.position.cells.length) {
      this.#anchor = this.#board.cursor = cellAt(draft.position, next);
      this.#board.reveal([this.#anchor]);
    }
    this.#change(withCells(draft, selection, symbol));
  }

  get #toggledFlag() {
    return symbolAt(this.draft.position, this.#board.cursor) === FLAG ? HIDDEN : FLAG;
  }

  /**
   * @param {Draft} draft
   * @param {string} [field]
   */
  #change(draft, field) {
    this.#history.push(draft, field);
    this.#showSettings();
    this.#listeners.onEdit();
  }

  /** @param {"undo" | "redo"} direction */
  #travel(direction) {
    const before = this.draft.position;
    this.#history[direction]();
    const { width, height } = this.draft.position;
    if (width !== before.width || height !== before.height) this.#anchor = null;
    this.#amounts.reset(this.draft);
    this.#showSettings();
    this.#listeners.onEdit();
  }

  /** @param {string} symbol */
  #key(symbol) {
    const { classes, label } = plainLook(symbol);
    const key = button(symbol !== FLAG && symbol, () => this.#type(symbol), classes);
    return Object.assign(key, { ariaLabel: capital(label), title: capital(label) });
  }

  #listenToPointer() {
    const board = this.#board;
    let isDragging = false;
    // Mouse events, not pointer events: a finger then selects by a tap, and scrolls by a drag.
    board.grid.addEventListener("mousedown", (event) => {
      const cell = board.cellUnder(event);
      if (!cell) return;
      isDragging = event.button === 0;
      this.#select(cell, isDragging && event.shiftKey);
      if (event.button === 2) this.#set(this.#toggledFlag);
    });
    board.grid.addEventListener("mousemove", (event) => {
      isDragging &&= event.buttons === 1;
      const cell = isDragging && board.cellUnder(event);
      if (cell && String(cell) !== String(board.cursor)) this.#select(cell, true);
    });
  }

  #listenToSettings() {
    byId("crop").addEventListener("change", () => {
      const cropped = this.#sides.filter((side) => side.checked).map((side) => side.value);
      this.#change({ ...this.draft, position: { ...this.draft.position, cropped } });
    });
    input("trust").addEventListener("change", () => {
      this.#change({ ...this.draft, trustFlags: input("trust").checked });
    });
  }

  #showSettings() {
    const { position, trustFlags } = this.draft;
    this.#amounts.show(this.draft);
    for (const side of this.#sides) side.checked = position.cropped.includes(side.value);
    input("trust").checked = trustFlags;
    find("keypad", HTMLFieldSetElement).disabled = !this.#anchor;
    find("undo", HTMLButtonElement).disabled = !this.#history.canUndo;
    find("redo", HTMLButtonElement).disabled = !this.#history.canRedo;
  }
}
