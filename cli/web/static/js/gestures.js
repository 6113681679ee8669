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
 */

/**
 * @param {Board} board
 * @param {Gestures} on
 */
export function listenForGestures(board, on) {
  /** @type {"click" | "chord" | null} */
  let held = null;
  let longPress = 0;
  let wasLong = false;

  board.grid.addEventListener("mousedown", (event) => {
    const cell = board.cellUnder(event);
    if (!cell || wasLong) return;
    if (event.buttons & MIDDLE) event.preventDefault(); // or the browser starts to scroll
    if (event.buttons & MIDDLE || event.buttons === (LEFT | RIGHT)) held = "chord";
    else if (event.button === 2 || event.ctrlKey) on.flag(cell);
    else if (event.button === 0) held = "click";
    if (held) on.hold(cell, held === "chord");
  });
  addEventListener("mousemove", (event) => {
    if (held) on.hold(board.cellUnder(event), held === "chord");
  });
  addEventListener("mouseup", (event) => {
    // On Linux the middle button would paste as well.
    if (event.button === 1 && board.cellUnder(event)) event.preventDefault();
    if (!held) return;
    const [gesture, cell] = [held, board.cellUnder(event)];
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
      on.flag(cell);
    }, LONG_PRESS_MS);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    board.grid.addEventListener(ending, () => clearTimeout(longPress));
  }
}
