/** Mouse and touch on a board in play, as in the classic game: a cell opens on release. */

/** @import { Cell } from "./types.js" */
/** @import { Board } from "./board.js" */

const LONG_PRESS_MS = 350;
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4]; // bits of MouseEvent.buttons

/**
 * @typedef {object} Gestures
 * @property {(cell: Cell | null, chords: boolean) => void} hold a button is down on this cell
 * @property {(cell: Cell) => void} click
 * @property {(cell: Cell) => void} chord
 * @property {(cell: Cell) => void} flag
 * @property {(cell: Cell) => boolean} isOpen
 */

/**
 * @param {Board} board
 * @param {Gestures} on
 */
export function listenForGestures(board, on) {
  /** @type {"click" | "chord" | "flag" | null} */
  let held = null;
  let longPress = 0;
  let wasLong = false;
  /** @type {Cell | null} */
  let rightPressed = null;
  /** @param {Cell | null} cell */
  const showHeld = (cell) => held && held !== "flag" && on.hold(cell, held === "chord");

  board.grid.addEventListener("mousedown", (event) => {
    const cell = board.cellUnder(event);
    if (!cell || wasLong) return;
    if (event.buttons & MIDDLE) event.preventDefault(); // or the browser starts to scroll
    if (event.buttons & MIDDLE || event.buttons === (LEFT | RIGHT)) held = "chord";
    else if (event.button === 2 || event.ctrlKey) {
      // On a clue this may be the start of a chord, so it counts only if it is released alone.
      if (on.isOpen(cell)) [held, rightPressed] = ["flag", cell];
      else on.flag(cell);
    } else if (event.button === 0) held = "click";
    showHeld(cell);
  });
  addEventListener("mousemove", (event) => held && showHeld(board.cellUnder(event)));
  addEventListener("mouseup", (event) => {
    // On Linux the middle button would paste as well.
    if (event.button === 1 && board.cellUnder(event)) event.preventDefault();
    if (!held) return;
    const [gesture, cell] = [held, held === "flag" ? rightPressed : board.cellUnder(event)];
    held = null;
    on.hold(null, false);
    if (cell) on[gesture](cell);
  });

  // A tap arrives above as mouse events. Only the long press needs the finger itself.
  board.grid.addEventListener("pointerdown", (event) => {
    wasLong = false;
    clearTimeout(longPress);
    const cell = board.cellUnder(event);
    if (event.pointerType === "mouse" || !event.isPrimary || !cell) return;
    longPress = setTimeout(() => {
      wasLong = true;
      on[on.isOpen(cell) ? "chord" : "flag"](cell);
    }, LONG_PRESS_MS);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    board.grid.addEventListener(ending, () => clearTimeout(longPress));
  }
}
