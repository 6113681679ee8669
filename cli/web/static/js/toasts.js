/** Messages that float over the page, so that the board never moves under the pointer. */

import { button, byId, fill, make } from "./dom.js";

const NOTE_MS = 2500;
let noteTimer = 0;

/**
 * Say that something is done, for a moment; or that it is under way, until the next note.
 * @param {string} text
 * @param {boolean} [underWay]
 */
export function showNote(text, underWay = false) {
  clearTimeout(noteTimer);
  fill(byId("note"), text && make("p", underWay ? "waiting" : "", text));
  if (text && !underWay) noteTimer = setTimeout(() => showNote(""), NOTE_MS);
}

/**
 * Say what went wrong, until it is dismissed.
 * @param {string} text
 * @param {HTMLElement[]} [remedies]
 */
export function showAlert(text, remedies = []) {
  showNote("");
  const dismiss = button("Dismiss", clearAlert, "quiet");
  byId("alert").replaceChildren(make("p", "", text), ...remedies, dismiss);
}

export function clearAlert() {
  byId("alert").replaceChildren();
}
