/** A small map of a board that does not fit: what is out of sight, and a way to get there. */

/** @import { Frame, Grid } from "./grid.js" */
/** @import { Look } from "./looks.js" */
import { button, fill, make, shape } from "./dom.js";
import { cellAt } from "./grid.js";

// Classes of cells. A later one is drawn in place of an earlier one.
const KINDS = [
  "open",
  "mine",
  "safe",
  "clue",
  "best",
  "clicked",
  "start",
  "exploded",
  "doubt",
  "conflict",
];

export class Overview {
  #map = shape("svg", { class: "map", "aria-hidden": "true" });
  #paths = KINDS.map((kind) => shape("path", { class: kind }));
  #window = shape("rect");
  #caption = make("span", "muted");
  /** @type {Look[]} */
  #drawn = [];

  /**
   * @param {(down: number, across: number) => void} centre on a point, in shares of the board
   * @param {() => void} showWhole
   */
  constructor(centre, showWhole) {
    const whole = button("Whole board", showWhole, "quiet");
    this.element = make("div", "overview", this.#map, this.#caption, whole);
    this.element.hidden = true;
    this.#map.append(...this.#paths, this.#window);
    /** @param {PointerEvent} event */
    const follow = ({ buttons, clientX, clientY }) => {
      const { left, top, width, height } = this.#map.getBoundingClientRect();
      if (buttons) centre((clientY - top) / height, (clientX - left) / width);
    };
    this.#map.addEventListener("pointerdown", follow);
    this.#map.addEventListener("pointermove", follow);
  }

  /**
   * @param {Frame} grid
   * @param {Look[]} looks
   * @param {DOMRect} seen the part that is in sight, in cells
   */
  show(grid, looks, seen) {
    const ranges = [
      range("Columns", seen.left, seen.right, grid.width, grid.left),
      range("Rows", seen.top, seen.bottom, grid.height, grid.top),
    ].flatMap((text) => (text ? make("span", "", text) : []));
    this.element.hidden = ranges.length === 0;
    if (this.element.hidden) return;
    fill(this.#caption, ...ranges);
    for (const side of /** @type {const} */ (["x", "y", "width", "height"])) {
      this.#window.setAttribute(side, String(seen[side]));
    }
    if (looks !== this.#drawn) this.#draw(grid, looks);
  }

  /**
   * @param {Grid} grid
   * @param {Look[]} looks
   */
  #draw(grid, looks) {
    this.#drawn = looks;
    this.#map.setAttribute("viewBox", `0 0 ${grid.width} ${grid.height}`);
    this.#map.setAttribute("preserveAspectRatio", "none");
    this.#map.style.setProperty("--shape", String(grid.width / grid.height));
    const squares = KINDS.map(() => "");
    looks.forEach(({ classes }, index) => {
      const names = classes.split(" ");
      const kind = KINDS.findLastIndex((name) => names.includes(name));
      const [row, col] = cellAt(grid, index);
      if (kind >= 0) squares[kind] += `M${col} ${row}h1v1h-1z`;
    });
    for (const [kind, path] of this.#paths.entries()) path.setAttribute("d", squares[kind]);
  }
}

/**
 * The lines that are at least half in sight, in words; nothing if all are.
 * @param {string} name
 * @param {number} from
 * @param {number} to
 * @param {number} count
 * @param {number} offset the number of the first line that is drawn
 */
function range(name, from, to, count, offset) {
  const [first, end] = [Math.round(from), Math.min(Math.round(to), count)];
  if (end - first >= count) return "";
  return `${name} ${offset + first}–${offset + end - 1}${offset ? "" : ` of ${count}`}`;
}
