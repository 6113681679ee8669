/** The position as a constraint problem: drawn on the board, and written out in a card. */

/** @import { Cell, Component, Constraint, FlagsQuestion, Model } from "./types.js" */
/** @import { Board } from "./board.js" */
import { ask, Latest } from "./api.js";
import { byId, fill, make, shape } from "./dom.js";
import { includes } from "./grid.js";
import { figures, heading, paragraph, withPlaces } from "./parts.js";
import { agreeing, cellName, counted, sentence } from "./wording.js";

const TITLE = "Constraints";
const COLOURS = 6; // the classes c0 to c5
const MOST_LISTED = 30; // components
const HOW_TO_READ =
  "A line joins a clue to each cell that it counts. Components share no cell, so each is " +
  "counted alone. Select a cell to see its equations.";

export class ModelCard {
  /** @type {Model | null} */
  #model = null;
  /** @type {Cell | undefined} */
  #selected;
  /** @type {string[]} */
  #rows = [];
  #latest = new Latest();
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  clear() {
    this.#latest.cancel();
    this.#model = null;
    this.#board.sketch.replaceChildren();
    fill(byId("model"));
  }

  /** @param {FlagsQuestion} question */
  follow(question) {
    this.#latest.start(
      async (signal) => {
        this.#model = await ask("model", question, signal);
        this.#rows = question.rows;
        this.select(this.#selected);
      },
      (failure) => fill(byId("model"), heading(TITLE), paragraph(sentence(failure))),
    );
  }

  /** @param {Cell} [cell] */
  select(cell) {
    this.#selected = cell;
    if (!this.#model) return;
    const { components, constraints } = this.#model;
    /** @param {Constraint} constraint */
    const isChosen = ({ clue, cells }) => cell !== undefined && includes([clue, ...cells], cell);
    const chosen = constraints.filter(isChosen);
    this.#board.sketch.replaceChildren(
      ...components.map((component, index) => componentShape(component, index, this.#rows)),
      shape("path", { class: "chosen", d: chosen.map(links).join("") }),
    );
    fill(
      byId("model"),
      heading(TITLE),
      modelFigures(this.#model),
      chosen.length ? equations(chosen) : paragraph(HOW_TO_READ, "muted"),
      ...components.slice(0, MOST_LISTED).map(componentPart),
      components.length > MOST_LISTED &&
        paragraph(`And ${components.length - MOST_LISTED} more components.`, "muted"),
    );
  }
}

/** @param {Model} model */
function modelFigures({ variables, constraints, settled_safe, settled_mines }) {
  return figures([
    [String(variables.length), agreeing(variables.length, "variable")],
    [String(constraints.length), agreeing(constraints.length, "equation")],
    [String(settled_safe.length + settled_mines.length), "settled by one clue"],
  ]);
}

/** @type {(component: Component, index: number) => HTMLElement} */
function componentPart({ groups, constraints }, index) {
  const size = `${counted(groups.flat().length, "cell")}, ${counted(constraints.length, "clue")}`;
  const name = make("b", `component c${index % COLOURS}`, `Component ${index + 1}`);
  return make("details", "", make("summary", "", name, ` ${size}`), equations(constraints));
}

/** @param {Constraint[]} constraints */
function equations(constraints) {
  const lines = constraints.map(({ clue, cells, mine_count }) => {
    const text = `Clue ${cellName(clue)}: ${cells.map(cellName).join(" + ")} = ${mine_count}`;
    return make("li", "", ...withPlaces(text));
  });
  return make("ul", "steps", ...lines);
}

/** @type {(component: Component, index: number, rows: string[]) => SVGElement} */
function componentShape({ groups, constraints }, index, rows) {
  // Beyond the side of a crop there is no room to draw a cell. Its line points there.
  const cells = groups.flat().filter(([row, col]) => rows[row]?.[col]);
  const frames = cells.map(([row, col]) => `M${col + 0.1} ${row + 0.1}h.8v.8h-.8z`);
  const [row, col] = cells[0] ?? constraints[0].clue;
  const label = shape("text", { x: col + 0.12, y: row + 0.12 });
  label.textContent = String(index + 1);
  const group = shape("g", { class: `component c${index % COLOURS}` });
  group.append(
    shape("path", { d: [...frames, ...constraints.map(links)].join("") }),
    shape("circle", { cx: col + 0.12, cy: row + 0.12, r: 0.26 }),
    label,
  );
  return group;
}

/**
 * A short line across the border between a clue and each of its cells, clear of their digits.
 * @param {Constraint} constraint
 */
function links({ clue: [row, col], cells }) {
  const lines = cells.map(([otherRow, otherCol]) => {
    const [down, across] = [otherRow - row, otherCol - col];
    return `M${col + 0.5 + across * 0.3} ${row + 0.5 + down * 0.3}l${across * 0.35} ${down * 0.35}`;
  });
  return lines.join("");
}
