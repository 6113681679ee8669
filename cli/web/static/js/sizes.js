/** The levels, and the dialog that asks for a board's size. */

/** @import { Status } from "./types.js" */
/** @import { Grid } from "./grid.js" */
import { button, byId, fill, find, input } from "./dom.js";
import { parseSize } from "./grid.js";
import { counted } from "./wording.js";

/** @typedef {Grid & {mineCount: number | null}} OpenSize a size whose total may be unknown */

// To players, Intermediate is 16x16. The library's is the smaller one, which solvers are rated on.
const LEVELS = {
  beginner: "Beginner",
  intermediate16: "Intermediate",
  intermediate: "Small intermediate",
  expert: "Expert",
};

/** @type {Record<string, string>} */
const STARTS = { opening: "start on an opening", safe: "start on a safe cell" };

/** @param {Status} status */
export function levelsOf(status) {
  return Object.entries(LEVELS).map(([name, title]) => {
    const size = parseSize(status.levels[name]);
    return { size, label: `${title} ${size.width}×${size.height}` };
  });
}

/**
 * The most mines that let the first click be anywhere.
 * @param {Grid} grid
 * @param {string} rule
 */
export function roomForMines({ width, height }, rule) {
  const keptClear = rule === "opening" ? Math.min(width, 3) * Math.min(height, 3) : 1;
  return width * height - keptClear;
}

/**
 * @param {Status} status
 * @param {OpenSize} suggested
 * @param {string} [rule] for the first click, if the board is to be played, which needs a total
 * @returns {Promise<OpenSize | null>} null if the user cancels
 */
export function askSize(status, suggested, rule = "") {
  const dialog = find("size-dialog", HTMLDialogElement);
  const [width, height, mines] = ["size-width", "size-height", "size-mines"].map(input);
  const limitMines = () => {
    const room = roomForMines({ width: width.valueAsNumber, height: height.valueAsNumber }, rule);
    mines.max = String(room);
    const limit = `To ${STARTS[rule]}, this size takes up to ${counted(room, "mine")}.`;
    const isOver = rule === "opening" && mines.valueAsNumber > room;
    const remedy = isOver && " For more, cancel and choose to start on a safe cell.";
    fill(byId("size-limit"), ...(rule in STARTS && room >= 0 ? [limit, remedy] : []));
  };
  /** @param {OpenSize} size */
  const show = (size) => {
    width.valueAsNumber = size.width;
    height.valueAsNumber = size.height;
    mines.value = String(size.mineCount ?? "");
    limitMines();
  };
  width.max = height.max = String(status.max_side);
  Object.assign(mines, { required: rule !== "", placeholder: rule ? "" : "unknown" });
  dialog.oninput = limitMines;
  byId("size-presets").replaceChildren(
    ...levelsOf(status).map(({ size, label }) => button(label, () => show(size))),
  );
  show(suggested);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const mineCount = mines.value ? mines.valueAsNumber : null;
      const size = { width: width.valueAsNumber, height: height.valueAsNumber, mineCount };
      resolve(dialog.returnValue ? size : null);
    };
  });
}
