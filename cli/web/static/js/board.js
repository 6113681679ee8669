/** A board on the screen: a grid with rulers, a keyboard cursor and a zoom. */

/** @import { Analysis, Cell } from "./types.js" */
/** @import { Frame, Position } from "./grid.js" */
/** @import { Look, Mark } from "./looks.js" */
import { byId, iconButton, make, shape } from "./dom.js";
import { indexOf, rectangle } from "./grid.js";
import { looksOf } from "./looks.js";
import { Overview } from "./overview.js";

const FITTED = { least: 22, most: 52 }; // pixels a cell; smaller ones are hard to read and to hit
const ZOOMED = { least: 4, most: 96 };
const LEAST_FOR_RISKS = 18; // pixels a cell; in fewer, a percentage is a smudge
const ZOOM_STEP = 1.25;
const RULERS = 30; // pixels
const AROUND_BOARD = 300; // pixels of the window's height that the controls need
const ONE_COLUMN = matchMedia("(width < 960px) and (orientation: portrait)");
const FAR = 1e6;

/** @type {Record<string, Cell>} */
const KEY_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -FAR],
  End: [0, FAR],
};

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Board {
  grid = make("div", "grid");
  /** A drawing over the cells, in which a cell is one unit. */
  sketch = shape("svg", { class: "sketch", "aria-hidden": "true" });
  /** @type {Cell} */
  cursor = [0, 0];
  /** @type {(event: KeyboardEvent, from: Cell) => void} called when a key has moved the cursor */
  onMove = () => {};

  #host;
  #underBoard;
  /** @type {Frame} the cells that are drawn, which in a drill are not all of them */
  #frame = { top: 0, left: 0, width: 0, height: 0 };
  #zoom = 1;
  #side = 0; // pixels a cell
  #overview = new Overview(
    (down, across) => this.#centre(down * this.#frame.height, across * this.#frame.width),
    () => this.#zoomBy(this.#wholeSide / this.#side),
  );
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Look[]} */
  #looks = [];
  /** @type {HTMLElement | null} */
  #pointed = null;
  /** @type {Cell[]} those last named or pressed, which stay in sight when a phone is turned */
  #watched = [];

  /**
   * @param {string} view the id of the view that holds it
   * @param {string} label
   * @param {number} [underBoard] pixels to leave for the answer, where it is under the board
   */
  constructor(view, label, underBoard = 0) {
    this.#underBoard = underBoard;
    this.#host = byId(`${view}-board`);
    this.#host.className = "board";
    Object.assign(this.grid, { role: "grid", ariaLabel: label, tabIndex: 0 });
    this.#host.after(this.#overview.element);
    this.#host.addEventListener("scroll", () => this.#showOverview());
    this.grid.addEventListener("pointerdown", (event) => {
      this.grid.classList.remove("keyed");
      const cell = this.cellUnder(event);
      if (cell) this.#watched = [cell];
    });
    this.grid.addEventListener("focus", () => {
      this.grid.classList.toggle("keyed", this.grid.matches(":focus-visible"));
    });
    this.grid.addEventListener("contextmenu", (event) => event.preventDefault());
    byId(`${view}-zoom`).append(
      iconButton("minus", "Zoom out", () => this.#zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => this.#zoomBy(ZOOM_STEP)),
    );
    let windowWidth = innerWidth;
    addEventListener("resize", () => {
      this.fit();
      // The height alone changes whenever a phone hides its address bar.
      if (innerWidth !== windowWidth) this.reveal(this.#watched);
      windowWidth = innerWidth;
    });
    byId(view).addEventListener("pointerover", (event) => this.#point(event.target));
    byId(view).addEventListener("click", (event) => {
      this.#point(event.target);
      this.#pointed?.scrollIntoView({ block: "nearest", inline: "center" });
    });
  }

  /** The cells as they are drawn, in row order, and the part of the board that they are. */
  get drawn() {
    return { cells: this.#cells, frame: this.#frame };
  }

  focus() {
    this.grid.focus({ preventScroll: true });
  }

  /**
   * Draw, touching only the cells that change.
   * @param {Position} position
   * @param {Analysis | null} analysis
   * @param {Mark[]} marks
   * @param {Frame} [frame] by default the whole board
   */
  show(position, analysis, marks, frame = { ...position, top: 0, left: 0 }) {
    const { top, left, width, height } = frame;
    if (String([top, left, width, height]) !== String(Object.values(this.#frame))) {
      this.#build({ top, left, width, height });
    }
    const all = looksOf(position, analysis, marks);
    all[indexOf(position, this.cursor)].classes += " cursor";
    const looks = cellsIn(frame).map((cell) => all[indexOf(position, cell)]);
    looks.forEach((look, index) => {
      const [element, old] = [this.#cells[index], this.#looks[index]];
      if (look.classes !== old?.classes) element.className = look.classes;
      if (look.text !== old?.text) element.textContent = look.text;
      if (look.label !== old?.label) element.ariaLabel = look.label;
    });
    this.#looks = looks;
    const [bottom, right] = [position.height - top - height, position.width - left - width];
    for (const [side, beyond] of Object.entries({ top, bottom, left, right })) {
      this.grid.classList.toggle(`${side}-cropped`, beyond > 0 || position.cropped.includes(side));
    }
    this.grid.setAttribute("aria-activedescendant", this.#element(this.cursor).id);
    if (!this.#overview.element.hidden) this.#showOverview();
  }

  /**
   * Lay the cells over a picture of them, small enough to show it.
   * @param {string} url empty for none
   */
  layOver(url) {
    this.grid.classList.toggle("over-picture", url !== "");
    this.grid.style.backgroundImage = url && `url("${url}")`;
  }

  /**
   * The cell under the pointer, unless it is scrolled out of sight or something covers it.
   * @param {MouseEvent} event
   * @returns {Cell | null}
   */
  cellUnder({ clientX, clientY }) {
    if (!this.grid.contains(document.elementFromPoint(clientX, clientY))) return null;
    // By geometry, so that the gaps between cells belong to them.
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const [down, across] = [(clientY - top) / height, (clientX - left) / width];
    if (!(down >= 0 && down < 1 && across >= 0 && across < 1)) return null;
    const frame = this.#frame;
    return [
      frame.top + Math.floor(down * frame.height),
      frame.left + Math.floor(across * frame.width),
    ];
  }

  /**
   * Scroll the board, but not the page, until the cells are in sight; or the first, if not all fit.
   * @param {Cell[]} cells
   */
  reveal(cells) {
    if (!cells.length || !this.#host.clientWidth) return;
    this.#watched = cells;
    const seen = this.#seen;
    const down = cells.map(([row]) => row - this.#frame.top);
    const across = cells.map(([, col]) => col - this.#frame.left);
    this.#centre(middle(down, seen.top, seen.height), middle(across, seen.left, seen.width));
  }

  /** Size the cells to the room that there is. */
  fit() {
    if (!this.#frame.width || !this.#host.clientWidth) return;
    const fitted = clamp(this.#wholeSide, FITTED.least, FITTED.most);
    this.#zoom = clamp(this.#zoom, ZOOMED.least / fitted, ZOOMED.most / fitted);
    this.#side = Math.round(fitted * this.#zoom);
    this.#host.style.setProperty("--room", `${this.#room}px`);
    this.#host.style.setProperty("--size", `${this.#side}px`);
    this.#host.classList.toggle("small", this.#side < LEAST_FOR_RISKS);
    requestAnimationFrame(() => this.#showOverview());
  }

  /**
   * Move the cursor. The arrows do so from anywhere in the view, and the other keys on the board.
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key meant something
   */
  press(event) {
    const step = KEY_STEPS[event.key];
    const isMeant = event.key.startsWith("Arrow") || document.activeElement === this.grid;
    if (!step || !isMeant || event.metaKey || !this.#host.clientWidth) return false;
    this.focus();
    this.grid.classList.add("keyed");
    const from = this.cursor;
    const { top, left, width, height } = this.#frame;
    this.cursor = [
      clamp(from[0] + step[0], top, top + height - 1),
      clamp(from[1] + step[1], left, left + width - 1),
    ];
    this.onMove(event, from);
    this.#element(this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** The height that the board may take. */
  get #room() {
    if (!ONE_COLUMN.matches) return Math.max(innerHeight - AROUND_BOARD, innerHeight * 0.6);
    return Math.max(innerHeight - AROUND_BOARD - this.#underBoard, innerHeight * 0.35);
  }

  /** The side of a cell at which the whole board is in sight. */
  get #wholeSide() {
    const across = (this.#host.offsetWidth - RULERS) / this.#frame.width;
    return Math.floor(Math.min(across, (this.#room - RULERS) / this.#frame.height));
  }

  /** The part of the board that is in sight, in cells. */
  get #seen() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#host;
    const pixels = [scrollLeft, scrollTop, clientWidth - RULERS, clientHeight - RULERS];
    const [x, y, width, height] = pixels.map((length) => length / this.#side);
    return new DOMRect(
      x,
      y,
      Math.min(width, this.#frame.width),
      Math.min(height, this.#frame.height),
    );
  }

  /**
   * @param {number} down in cells, as is `across`
   * @param {number} across
   */
  #centre(down, across) {
    const { width, height } = this.#seen;
    this.#host.scrollTo((across - width / 2) * this.#side, (down - height / 2) * this.#side);
  }

  #showOverview() {
    if (this.#host.clientWidth) this.#overview.show(this.#frame, this.#looks, this.#seen);
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const { x, y, width, height } = this.#seen;
    this.#zoom *= factor;
    this.fit();
    this.#centre(y + height / 2, x + width / 2);
  }

  /** @param {Cell} cell */
  #element([row, col]) {
    return this.#cells[indexOf(this.#frame, [row - this.#frame.top, col - this.#frame.left])];
  }

  /** @param {Frame} frame */
  #build(frame) {
    const { top, left, width, height } = frame;
    this.#frame = frame;
    this.#looks = [];
    this.#watched = [];
    this.#zoom = 1;
    this.cursor = [top, left];
    this.#cells = cellsIn(frame).map((cell) => {
      const id = `${this.#host.id}-${cell.join("-")}`;
      return Object.assign(document.createElement("div"), { id, role: "gridcell" });
    });
    const lines = Array.from({ length: height }, (_, row) => {
      const cells = this.#cells.slice(row * width, (row + 1) * width);
      return Object.assign(make("div", "line", ...cells), { role: "row" });
    });
    this.grid.replaceChildren(...lines);
    this.#host.style.setProperty("--cols", String(width));
    this.#host.style.setProperty("--rows", String(height));
    this.sketch.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#host.replaceChildren();
    this.fit();
    const rulers = [ruler("cols", left, width), ruler("rows", top, height)];
    this.#host.append(make("div", "sheet", ...rulers, this.grid, this.sketch));
  }

  /**
   * Outline the cell whose name, in some text, the pointer is on.
   * @param {EventTarget | null} target
   */
  #point(target) {
    const place = target instanceof HTMLElement && target.dataset.cell;
    this.#pointed?.classList.remove("pointed");
    this.#pointed = place ? document.getElementById(`${this.#host.id}-${place}`) : null;
    this.#pointed?.classList.add("pointed");
  }
}

/** @type {(frame: Frame) => Cell[]} */
const cellsIn = ({ top, left, width, height }) =>
  rectangle({ width: FAR, height: FAR }, [top, left], [top + height - 1, left + width - 1]);

/**
 * Along one axis, where the middle of the window must be for these lines to be in it.
 * @param {number[]} lines
 * @param {number} start of the window now
 * @param {number} length of the window
 */
function middle(lines, start, length) {
  const all = [Math.min(...lines), Math.max(...lines) + 1];
  const [from, to] = all[1] - all[0] <= length ? all : [lines[0], lines[0] + 1];
  return from >= start && to <= start + length ? start + length / 2 : (from + to) / 2;
}

/**
 * @param {string} kind
 * @param {number} first
 * @param {number} length
 */
function ruler(kind, first, length) {
  const numbers = Array.from({ length }, (_, index) => make("span", "", String(first + index)));
  return Object.assign(make("div", `ruler ${kind}`, ...numbers), { ariaHidden: "true" });
}
