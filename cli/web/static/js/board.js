/** A board on the screen: a grid with rulers, a keyboard cursor and a zoom. */

/** @import { Analysis, Cell, Mark, Position } from "./types.js" */
/** @import { Look } from "./looks.js" */
import { byId, iconButton, make } from "./dom.js";
import { cellAt, indexOf, SIDES } from "./grid.js";
import { looksOf } from "./looks.js";

const FITTED = { least: 22, most: 52 }; // pixels a cell; smaller ones are hard to read and to hit
const ZOOMED = { least: 10, most: 96 };
const ZOOM_STEP = 1.25;
const RULERS = 30; // pixels
const AROUND_BOARD = 330; // pixels of the window's height that the controls need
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
  /** @type {Cell} */
  cursor = [0, 0];
  /** @type {(event: KeyboardEvent) => void} called when a key has moved the cursor */
  onMove = () => {};

  #host;
  #size = { width: 0, height: 0 };
  #zoom = 1;
  /** @type {HTMLElement[]} */
  #cells = [];
  /** @type {Look[]} */
  #looks = [];
  /** @type {HTMLElement | null} */
  #pointed = null;

  /**
   * @param {string} view the id of the view that holds it
   * @param {string} label
   */
  constructor(view, label) {
    this.#host = byId(`${view}-board`);
    this.#host.className = "board";
    Object.assign(this.grid, { role: "grid", ariaLabel: label, tabIndex: 0 });
    this.grid.addEventListener("keydown", (event) => this.#press(event));
    this.grid.addEventListener("pointerdown", () => this.grid.classList.remove("keyed"));
    this.grid.addEventListener("focus", () => {
      this.grid.classList.toggle("keyed", this.grid.matches(":focus-visible"));
    });
    this.grid.addEventListener("contextmenu", (event) => event.preventDefault());
    byId(`${view}-zoom`).append(
      iconButton("minus", "Zoom out", () => this.#zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => this.#zoomBy(ZOOM_STEP)),
    );
    addEventListener("resize", () => this.fit());
    byId(view).addEventListener("pointerover", (event) => this.#point(event.target));
  }

  /**
   * Draw, touching only the cells that change.
   * @param {Position} position
   * @param {Analysis | null} analysis
   * @param {Mark[]} marks
   */
  show(position, analysis, marks) {
    const { width, height } = position;
    if (width !== this.#size.width || height !== this.#size.height) this.#build(width, height);
    const looks = looksOf(position, analysis, marks);
    looks[indexOf(position, this.cursor)].classes += " cursor";
    looks.forEach((look, index) => {
      const [element, old] = [this.#cells[index], this.#looks[index]];
      if (look.classes !== old?.classes) element.className = look.classes;
      if (look.text !== old?.text) element.textContent = look.text;
      if (look.label !== old?.label) element.ariaLabel = look.label;
    });
    this.#looks = looks;
    for (const side of SIDES) {
      this.grid.classList.toggle(`${side}-cropped`, position.cropped.includes(side));
    }
    this.grid.setAttribute("aria-activedescendant", this.#element(this.cursor).id);
  }

  /**
   * The cell under the pointer.
   * @param {MouseEvent} event
   * @returns {Cell | null}
   */
  cellUnder({ clientX, clientY }) {
    // By geometry, so that the gaps between cells belong to them.
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const [down, across] = [(clientY - top) / height, (clientX - left) / width];
    if (!(down >= 0 && down < 1 && across >= 0 && across < 1)) return null;
    return [Math.floor(down * this.#size.height), Math.floor(across * this.#size.width)];
  }

  /**
   * Scroll the board, but not the page, until `cell` is in sight.
   * @param {Cell} cell
   */
  reveal(cell) {
    const host = this.#host;
    if (host.scrollWidth <= host.clientWidth && host.scrollHeight <= host.clientHeight) return;
    const [box, frame] = [this.#element(cell), host].map((e) => e.getBoundingClientRect());
    if (box.left < frame.left + RULERS || box.right > frame.right) {
      host.scrollLeft += box.left - frame.left - frame.width / 2;
    }
    if (box.top < frame.top + RULERS || box.bottom > frame.bottom) {
      host.scrollTop += box.top - frame.top - frame.height / 2;
    }
  }

  /** Size the cells to the room that there is. */
  fit() {
    const { width, height } = this.#size;
    if (!width || !this.#host.clientWidth) return;
    const room = Math.max(innerHeight - AROUND_BOARD, innerHeight * 0.62);
    const side = Math.min((this.#host.offsetWidth - RULERS) / width, (room - RULERS) / height);
    const fitted = clamp(side, FITTED.least, FITTED.most);
    this.#zoom = clamp(this.#zoom, ZOOMED.least / fitted, ZOOMED.most / fitted);
    this.#host.style.setProperty("--room", `${room}px`);
    this.#host.style.setProperty("--size", `${Math.floor(fitted * this.#zoom)}px`);
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    this.#zoom *= factor;
    this.fit();
  }

  /** @param {Cell} cell */
  #element(cell) {
    return this.#cells[indexOf(this.#size, cell)];
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #build(width, height) {
    this.#size = { width, height };
    this.#looks = [];
    this.#zoom = 1;
    this.cursor = [0, 0];
    this.#cells = Array.from({ length: width * height }, (_, index) => {
      const id = `${this.#host.id}-${cellAt(this.#size, index).join("-")}`;
      return Object.assign(document.createElement("div"), { id, role: "gridcell" });
    });
    const lines = Array.from({ length: height }, (_, row) => {
      const cells = this.#cells.slice(row * width, (row + 1) * width);
      return Object.assign(make("div", "line", ...cells), { role: "row" });
    });
    this.grid.replaceChildren(...lines);
    this.grid.style.setProperty("--cols", String(width));
    this.#host.replaceChildren();
    this.fit();
    this.#host.append(make("div", "sheet", ruler("cols", width), ruler("rows", height), this.grid));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = KEY_STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.grid.classList.add("keyed");
    this.cursor = [
      clamp(this.cursor[0] + step[0], 0, this.#size.height - 1),
      clamp(this.cursor[1] + step[1], 0, this.#size.width - 1),
    ];
    this.onMove(event);
    this.#element(this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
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

/**
 * @param {string} kind
 * @param {number} length
 */
function ruler(kind, length) {
  const numbers = Array.from({ length }, (_, number) => make("span", "", String(number)));
  return Object.assign(make("div", `ruler ${kind}`, ...numbers), { ariaHidden: "true" });
}
