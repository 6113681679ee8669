/** The Analyse view: a position to edit, and all that the solver says of it. */

/** @import { Cell, Proof, Status } from "./types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Draft } from "./draft.js" */
import { writeAddress } from "./address.js";
import { ask, Latest, pause } from "./api.js";
import { Board } from "./board.js";
import { checkParts, guessesParts, verdictParts } from "./cards.js";
import { byId, download, fill, input, onClick } from "./dom.js";
import { draftOf } from "./draft.js";
import { Editor } from "./editor.js";
import { EXAMPLE } from "./example.js";
import {
  emptyPosition,
  includes,
  parseSize,
  positionOf,
  positionText,
  questionOf,
} from "./grid.js";
import { adviceMarks, Overlay } from "./overlay.js";
import { heading, paragraph, tag, waiting } from "./parts.js";
import { proofMarks, proofParts } from "./proof.js";
import { askSize } from "./sizes.js";
import { showAlert, showNote } from "./toasts.js";
import { cellName, percent, remedyIn, sentence, worded } from "./wording.js";

const RESTS_ON_READING = "This rests on how the picture was read: compare the grid with your game.";
const EASIEST = "This is the easiest step. Select any cell to see its own proof.";
const QUICK_MS = 150;
const TYPING_MS = 300; // all backends are too much work to start between two keystrokes

export class AnalyseView {
  #board = new Board("analyse", "Position");
  #overlay = new Overlay(() => this.#answered());
  #explaining = new Latest();
  #checking = new Latest();
  /** @type {Proof | null} */
  #proof = null;
  #editor;

  /**
   * @param {Status} status
   * @param {() => void} onEdit
   */
  constructor(status, onEdit) {
    const start = parseSize(status.levels.expert);
    this.#editor = new Editor(this.#board, draftOf(emptyPosition(start)), {
      onEdit: () => {
        onEdit();
        this.#edited();
      },
      onSelect: () => this.#answered(),
    });
    onClick("new-board", async () => {
      const { position } = this.#editor.draft;
      const size = await askSize(status, { ...position, mineCount: position.mineCount ?? 0 });
      if (size) this.load(draftOf(emptyPosition(size)));
    });
    onClick("example", () => this.load(draftOf(positionOf(EXAMPLE))));
    onClick("copy", () => this.#copy());
    onClick("save", () => download("position.mine", positionText(this.#editor.draft.position)));
    input("all-backends").addEventListener("change", () => this.#check());
  }

  /**
   * @param {Draft} draft
   * @param {boolean} [isFirst] whether there is nothing before it to undo to
   */
  load(draft, isFirst = false) {
    this.#overlay.clear();
    this.#editor.load(draft, isFirst);
  }

  enter() {
    this.#board.fit();
    this.#solve();
  }

  leave() {
    this.#overlay.clear();
    this.#explaining.cancel();
    this.#checking.cancel();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    return this.#editor.press(event);
  }

  get #question() {
    const { position, trustFlags, uncertain } = this.#editor.draft;
    return { ...questionOf(position), trust_flags: trustFlags, uncertain };
  }

  get #density() {
    const { position, density } = this.#editor.draft;
    // Rounded, since the library takes a density as the decimal that it prints as.
    return position.cropped.length && density ? Number((density / 100).toFixed(9)) : null;
  }

  #edited() {
    writeAddress({ draft: this.#editor.draft });
    if (!byId("analyse").hidden) this.#solve();
  }

  #solve() {
    this.#explaining.cancel();
    this.#proof = null;
    this.#overlay.follow(this.#question, this.#density);
    this.#check();
    this.#showSource();
    this.#draw();
  }

  #answered() {
    this.#explain();
    this.#draw();
  }

  #draw() {
    const { position, source, uncertain } = this.#editor.draft;
    const overlay = this.#overlay;
    this.#board.show(position, overlay.analysis, [
      ...adviceMarks(overlay.advice),
      ...proofMarks(this.#proof),
      ["doubt", uncertain],
      ["selected", this.#editor.selection],
    ]);
    this.#board.grid.ariaBusy = String(overlay.awaited === "analysis");
    const isDisturbed = source?.notices.some((notice) => remedyIn(notice, "COMPARE_GRID"));
    const caution = isDisturbed ? paragraph(RESTS_ON_READING, "warning") : null;
    fill(byId("verdict"), ...verdictParts(overlay, position), caution);
    fill(byId("guesses"), ...guessesParts(overlay));
  }

  /** Say what is known of the selected cell; without one, prove the easiest step. */
  #explain() {
    this.#explaining.cancel();
    this.#proof = null;
    const analysis = this.#overlay.current;
    const [cell, another] = this.#editor.selection;
    /** @param {Child[]} parts */
    const show = (...parts) => fill(byId("detail"), ...parts);
    if (!analysis || analysis.conflict || another) return show();
    const proven = [...analysis.safe, ...analysis.certain_mines];
    if (cell && !includes(proven, cell)) return show(...this.#riskParts(cell));
    if (!cell && !analysis.safe.length) return show();
    this.#explaining.start(
      async (signal) => {
        // A quick proof takes the place of the last one without a flicker between them.
        const slow = setTimeout(
          () => signal.aborted || show(waiting("Finding the proof…")),
          QUICK_MS,
        );
        const asked = ask("hint", { ...this.#question, cell }, signal);
        const { proof } = await asked.finally(() => clearTimeout(slow));
        this.#proof = proof;
        const lead = cell ? null : paragraph(EASIEST, "muted");
        show(...(proof ? [...proofParts(proof), lead] : []));
        this.#draw();
        if (proof && !cell) this.#board.reveal(proof.hint.cell);
      },
      (failure) => show(paragraph(sentence(failure))),
    );
  }

  /** @param {Cell} cell */
  #riskParts(cell) {
    const chance = this.#overlay.current?.probabilities?.[cell[0]][cell[1]];
    if (!chance) return [];
    return [
      heading(`${cellName(cell)} is not proven`, tag(`${percent(chance)} risk`)),
      paragraph("Some layouts that fit the clues put a mine here, and some do not.", "muted"),
    ];
  }

  #showSource() {
    const { position, source, uncertain } = this.#editor.draft;
    byId("welcome").hidden = /[^?]/.test(position.cells);
    // The doubts are listed here instead, so that each goes when its cell is set.
    const warnings = source?.notices.filter((notice) => !remedyIn(notice, "CHECK_CELLS")) ?? [];
    const doubts = `Read with doubt, so check them: ${uncertain.map(cellName).join(" ")}`;
    fill(
      byId("source"),
      source && paragraph(`Read as: ${source.description}.`, "muted"),
      uncertain.length > 0 && paragraph(doubts, "warning"),
      ...warnings.map((warning) => paragraph(sentence(worded(warning)), "warning")),
    );
  }

  #check() {
    this.#checking.cancel();
    const card = byId("backends");
    if (!input("all-backends").checked) return fill(card);
    fill(card, heading("Backends"), waiting("Running them all…"));
    this.#checking.start(
      async (signal) => {
        await pause(TYPING_MS, signal);
        const check = await ask("check", { ...this.#question, density: this.#density }, signal);
        fill(card, ...checkParts(check));
      },
      (failure) => fill(card, heading("Backends"), paragraph(sentence(failure))),
    );
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(positionText(this.#editor.draft.position));
      showNote("Copied the position as text.");
    } catch {
      showAlert("The browser did not allow copying. Save the position as a file instead.");
    }
  }
}
