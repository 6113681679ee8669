/** How a position was read: the warnings that still hold, and the screenshot to check it by. */

/** @import { Cell, Notice } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Draft } from "./draft.js" */
import { button, byId, fill, find, input, make } from "./dom.js";
import { positionOf } from "./grid.js";
import { offer, paragraph } from "./parts.js";
import { restaters } from "./stating.js";
import { cellName, sentence, worded } from "./wording.js";

/**
 * For a remedy, whether the user has taken it. The doubts are listed apart, cell by cell.
 * @type {Record<string, (draft: Draft) => boolean>}
 */
const IS_TAKEN = {
  CHECK_CELLS: () => true,
  COMPARE_GRID: ({ restsOnReading }) => !restsOnReading,
  GIVE_TOTAL: ({ position }) => position.mineCount !== null || position.cropped.length > 0,
  NAME_CROP: ({ position }) => position.cropped.length > 0,
  READ_AS_WHOLE: ({ position, source }) => sides(position) !== sides(source),
};

/** @param {{cropped: string[]} | null} shape */
const sides = (shape) => String(shape?.cropped.toSorted());

/** @type {(notice: Notice, draft: Draft) => boolean} */
const holds = ({ remedies }, draft) => !remedies.some(({ action }) => IS_TAKEN[action]?.(draft));

export class SourceCard {
  #picture = find("picture", HTMLImageElement);
  #restate = () => {};
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    input("underlay").addEventListener("change", () => {
      this.#layPicture();
      byId("analyse-board").scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * @param {Draft} draft
   * @param {Cell[]} selection
   */
  show(draft, selection) {
    const { position, source, uncertain } = draft;
    const warnings = source?.notices.filter((notice) => holds(notice, draft)) ?? [];
    const isEdited = source && positionOf(source).cells !== position.cells;
    const doubts = `Read with doubt, so check them: ${uncertain.map(cellName).join(" ")}`;
    const restate = source && restaters.get(source);
    const another = restate && button("Read it another way…", () => this.#restate(), "link");
    this.#restate = restate ?? (() => {});
    fill(
      byId("reading"),
      source && offer(`Read as: ${source.description}.`, "muted", another),
      uncertain.length > 0 && paragraph(doubts, "warning"),
      ...warnings.map((warning) => {
        const text = `${isEdited ? "before your edits: " : ""}${worded(warning)}`;
        return paragraph(sentence(text), "warning");
      }),
    );
    byId("source").hidden = !source && uncertain.length === 0;
    byId("screenshot").hidden = !source?.picture;
    if (source?.picture && source.picture !== this.#picture.src) this.#picture.src = source.picture;
    this.#layPicture();
    /** @type {(className: string) => (cell: Cell) => HTMLElement} */
    const frame = (className) => (cell) => {
      const element = make("span", className);
      element.style.gridArea = `${cell[0] + 1} / ${cell[1] + 1}`;
      return element;
    };
    const frames = byId("picture-frames");
    frames.style.gridTemplate = `repeat(${position.height}, 1fr) / repeat(${position.width}, 1fr)`;
    frames.replaceChildren(
      ...uncertain.map(frame("doubt")),
      ...selection.slice(0, 1).map(frame("")),
    );
  }

  #layPicture() {
    const isWanted = input("underlay").checked && !byId("screenshot").hidden;
    this.#board.layOver(isWanted ? this.#picture.src : "");
  }
}
