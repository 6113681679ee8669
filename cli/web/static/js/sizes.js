/** The levels, and the dialog that asks for a board's size. */

/** @import { Size, Status } from "./types.js" */
import { button, byId, find, input } from "./dom.js";
import { parseSize } from "./grid.js";
import { capital } from "./wording.js";

/** @param {Status} status */
export function levelsOf(status) {
  return Object.entries(status.levels).map(([name, text]) => {
    const size = parseSize(text);
    return { size, label: `${capital(name.replace(/\d+$/, ""))} ${size.width}×${size.height}` };
  });
}

/**
 * @param {Status} status
 * @param {Size} suggested
 * @returns {Promise<Size | null>} null if the user cancels
 */
export function askSize(status, suggested) {
  const dialog = find("size-dialog", HTMLDialogElement);
  const [width, height, mines] = ["size-width", "size-height", "size-mines"].map(input);
  const limitMines = () => {
    mines.max = String(width.valueAsNumber * height.valueAsNumber - 1);
  };
  /** @param {Size} size */
  const show = (size) => {
    width.valueAsNumber = size.width;
    height.valueAsNumber = size.height;
    mines.valueAsNumber = size.mineCount;
    limitMines();
  };
  width.max = height.max = String(status.max_side);
  dialog.oninput = limitMines;
  byId("size-presets").replaceChildren(
    ...levelsOf(status).map(({ size, label }) => button(label, () => show(size))),
  );
  show(suggested);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const size = parseSize([width, height, mines].map((field) => field.value).join("x"));
      resolve(dialog.returnValue ? size : null);
    };
  });
}
