/** The Analyse view: a position to edit, and all that the solver says of it. */

/** @import { Cell, Notice, Proof, Status } from "./types.js" */
/** @import { Failure } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Draft } from "./draft.js" */
import { linkToPosition, writeAddress } from "./address.js";
import { ask, isServed, Latest, pause } from "./api.js";
import { Board } from "./board.js";
import { checkParts, guessesParts, verdictParts } from "./cards.js";
import { rememberPicture } from "./carryover.js";
import { Chances } from "./chances.js";
import { button, byId, fill, input, onClick, select } from "./dom.js";
import { densityOf, draftOf, fileOf } from "./draft.js";
import { Editor } from "./editor.js";
import { EXAMPLE } from "./example.js";
import { emptyPosition, includes, parseSize, positionOf, questionOf } from "./grid.js";
import { ModelCard } from "./model.js";
import { offerParts } from "./offers.js";
import { Overlay } from "./overlay.js";
import { heading, headline, paragraph, tag, waiting } from "./parts.js";
import { proofMarks, proofParts } from "./proof.js";
import { share, wordsIn } from "./share.js";
import { askSize } from "./sizes.js";
import { SourceCard } from "./source.js";
import { clearAlert } from "./toasts.js";
import { Veil } from "./veil.js";
import { cellName, counted, duration, percent, remedyIn, sentence } from "./wording.js";

const EASIEST = "This is the easiest step. Select any cell to see its own proof.";
const DOUBTED = "This cell was read with doubt, and may be open already. Check it in your game.";
const QUICK_MS = 150;
const RESTING_MS = 1500; // after this long without an edit, the board may leave the cursor
const LONGER = [60, 600]; // the seconds that a user may allow, where no server sets the limit
const TYPING_MS = 300; // all backends are too much work to start between two keystrokes

export class AnalyseView {
  board = new Board("analyse", "Position", 130);

  #overlay = new Overlay(() => this.#answered());
  #chances = new Chances((failure) => this.#failureParts(failure));
  #model = new ModelCard(this.board);
  #source = new SourceCard(this.board);
  #veil = new Veil({
    solve: () => this.#solve(),
    failureParts: (failure) => this.#failureParts(failure),
    draw: (focus) => {
      this.#draw();
      this.board.reveal(focus);
    },
  });
  #explaining = new Latest();
  #checking = new Latest();
  /** @type {Proof | null} */
  #proof = null;
  #namedMove = "";
  #revealing = 0;
  /** @type {number | null} seconds, once the user has allowed more than the usual */
  #timeout = null;
  #status;
  #blank;
  #editor;

  /**
   * @param {Status} status
   * @param {{edited: () => void, analyse: (draft: Draft) => void}} links
   */
  constructor(status, links) {
    this.#status = status;
    this.#blank = draftOf(emptyPosition(parseSize(status.levels.expert)));
    this.#editor = new Editor(this.board, this.#blank, {
      onEdit: () => {
        links.edited();
        this.#edited();
      },
      onSelect: () => this.#selected(),
    });
    onClick("new-board", async () => {
      const { position } = this.#editor.draft;
      const size = await askSize(status, position);
      if (!size) return;
      this.board.cursor = [0, 0];
      links.analyse(draftOf(emptyPosition(size)));
      this.board.focus();
    });
    for (const touch of ["pointerdown", "wheel"]) {
      byId("analyse").addEventListener(touch, () => clearTimeout(this.#revealing), {
        passive: true,
      });
    }
    onClick("example", () => links.analyse(draftOf(positionOf(EXAMPLE))));
    onClick("share", () => this.#share());
    // Choosing one that a browser cannot run says how to get it.
    const backends = [
      ...status.backends,
      ...(isServed ? [] : Object.keys(status.missing_backends)),
    ];
    select("backend").append(...backends.map((name) => new Option(name)));
    select("backend").addEventListener("change", () => this.#solve());
    input("show-model").addEventListener("change", () => this.#followModel());
    input("all-backends").addEventListener("change", () => this.#check());
  }

  /**
   * @param {Draft | null} draft null for an empty board
   * @param {boolean} [isFirst] whether there is nothing before it to undo to
   */
  load(draft, isFirst = false) {
    this.#overlay.clear();
    this.#timeout = null;
    this.#editor.load(draft ?? this.#blank, isFirst);
  }

  enter() {
    this.board.fit();
    this.#solve();
  }

  leave() {
    this.#overlay.clear();
    this.#veil.clear();
    this.#chances.clear();
    this.#model.clear();
    this.#explaining.cancel();
    this.#checking.cancel();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    return this.#editor.press(event);
  }

  get #question() {
    const { position, trustFlags, uncertain } = this.#editor.draft;
    return { ...questionOf(position), trust_flags: trustFlags, uncertain, timeout: this.#timeout };
  }

  /** Whether there is an answer, or one on its way, that is kept from the user. */
  get #isVeiled() {
    const { isVeiled, analysis, failure } = this.#overlay;
    return isVeiled && !analysis && !failure;
  }

  #edited() {
    this.#veil.lower();
    clearAlert();
    writeAddress({ draft: this.#editor.draft });
    rememberPicture(this.#editor.draft);
    if (!byId("analyse").hidden) this.#solve();
  }

  #solve() {
    const { draft, selection } = this.#editor;
    clearTimeout(this.#revealing);
    this.#explaining.cancel();
    this.#proof = null;
    const counting = { density: densityOf(draft), backend: select("backend").value };
    this.#veil.clear();
    if (this.#veil.isDown) this.#veil.wait();
    this.#overlay.isVeiled = this.#veil.isDown;
    this.#overlay.follow(this.#question, counting);
    this.#chances.clear();
    this.#model.clear();
    this.#check();
    byId("welcome").hidden = draft !== this.#blank;
    this.#source.show(draft, selection);
    this.#draw();
  }

  #answered() {
    if (!this.#isVeiled) this.#veil.clear();
    else if (!this.#overlay.awaited) {
      this.#veil.follow({ ...this.#question, density: densityOf(this.#editor.draft) });
    }
    this.#explain();
    this.#draw();
    this.#chances.showPosition(this.#question, this.#overlay);
    this.#weighSelected();
    this.#followModel();
    this.#revealNamed();
  }

  #selected() {
    clearTimeout(this.#revealing);
    const { draft, selection } = this.#editor;
    this.#source.show(draft, selection);
    this.#model.select(selection[0]);
    this.#weighSelected();
    this.#explain();
    this.#draw();
  }

  #draw() {
    const { draft, selection } = this.#editor;
    const overlay = this.#overlay;
    this.board.show(draft.position, overlay.analysis, [
      ...overlay.marks,
      ...proofMarks(this.#proof),
      ...this.#veil.marks,
      ["doubt", draft.uncertain],
      ["selected", selection],
    ]);
    this.board.grid.ariaBusy = String(overlay.awaited === "analysis");
    byId("analyse").classList.toggle("has-selection", selection.length === 1);
    const [lead, ...rest] = this.#isVeiled
      ? [headline("The answer is hidden")]
      : verdictParts(overlay, draft);
    const offers = offerParts(this.#editor, overlay.current, this.#status);
    fill(byId("verdict"), lead, ...offers, ...rest, this.#remedy());
    fill(byId("lead"), byId("verdict").firstChild?.cloneNode(true));
    fill(byId("guesses"), ...guessesParts(overlay));
    const seconds = overlay.analysis?.seconds;
    fill(byId("backend-time"), seconds ? duration(seconds) : "");
  }

  /** A button to ask again, if the last question failed or ran out of time. */
  #remedy() {
    const { failure, notice } = this.#overlay;
    const backend = select("backend");
    if (failure && backend.value in this.#status.missing_backends) {
      return button(`Use ${backend.options[0].value}`, () => {
        backend.selectedIndex = 0;
        backend.dispatchEvent(new Event("change"));
      });
    }
    return this.#moreTime(notice) ?? (failure && button("Try again", () => this.#solve()));
  }

  /**
   * A button to ask again with more time, if that can help.
   * @param {Notice | null | undefined} notice
   */
  #moreTime(notice) {
    const longer = LONGER.find((seconds) => seconds > (this.#timeout ?? 0));
    if (isServed || !longer || !notice || !remedyIn(notice, "ALLOW_MORE_TIME")) return null;
    return button(`Allow ${counted(longer / 60, "minute")}`, () => {
      this.#timeout = longer;
      this.#solve();
    });
  }

  /**
   * What a card shows in place of its own answer.
   * @param {Failure} failure
   */
  #failureParts({ message, notice }) {
    return [paragraph(sentence(message)), this.#moreTime(notice)];
  }

  /** Bring into sight what matters most of the cells that the cards name. */
  #revealNamed() {
    const { draft, selection } = this.#editor;
    const { current, move } = this.#overlay;
    const clashing = current?.conflict?.cells ?? [];
    const isNew = move !== null && String(move) !== this.#namedMove;
    if (move) this.#namedMove = String(move);
    // The board stays where the user is working, and goes to a new move only when they pause.
    if (selection.length && document.activeElement?.closest(".grid, .keypad")) {
      if (isNew) this.#revealing = setTimeout(() => this.board.reveal([move]), RESTING_MS);
      return this.board.reveal([this.board.cursor, ...clashing]);
    }
    const proof = !selection.length && this.#proof?.hint;
    const step = proof ? [proof.cell, ...proof.clues] : move ? [move] : [];
    this.board.reveal([clashing, draft.uncertain, step].find((cells) => cells[0]) ?? []);
  }

  #weighSelected() {
    const [cell, another] = this.#editor.selection;
    const { current } = this.#overlay;
    const risk = cell && !another && current?.layouts && current.probabilities?.[cell[0]][cell[1]];
    this.#chances.showCell(this.#question, typeof risk === "number" && risk < 1 ? cell : null);
  }

  #followModel() {
    const { current } = this.#overlay;
    if (input("show-model").checked && current && !current.conflict) {
      this.#model.select(this.#editor.selection[0]);
      this.#model.follow(this.#question);
    } else this.#model.clear();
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
    if (!cell && analysis.best?.probability !== 0) return show();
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
        const isDoubted = cell && includes(this.#editor.draft.uncertain, cell);
        const [title, ...steps] = proof ? [...proofParts(proof), lead] : [];
        show(title, isDoubted && paragraph(DOUBTED, "warning"), ...steps);
        this.#draw();
        if (!cell) this.#revealNamed();
      },
      (_, failure) => show(...this.#failureParts(failure)),
    );
  }

  /** @param {Cell} cell */
  #riskParts(cell) {
    const { current } = this.#overlay;
    const chance = current?.probabilities?.[cell[0]][cell[1]];
    if (!chance || current.layouts) return []; // with a count, the chances have a card of their own
    return [
      heading(`${cellName(cell)} is not proven`, tag(`${percent(chance)} risk`)),
      paragraph("Some layouts that fit the clues put a mine here, and some do not.", "muted"),
    ];
  }

  #check() {
    this.#checking.cancel();
    const card = byId("backends");
    if (!input("all-backends").checked || this.#veil.isDown) return fill(card);
    fill(card, heading("Backends"), waiting("Running them all…"));
    this.#checking.start(
      async (signal) => {
        await pause(TYPING_MS, signal);
        const density = densityOf(this.#editor.draft);
        const check = await ask("check", { ...this.#question, density }, signal);
        const { cpsat } = this.#status.missing_backends;
        fill(card, ...checkParts(check), cpsat && paragraph(sentence(cpsat), "muted"));
      },
      (failure) => fill(card, heading("Backends"), paragraph(sentence(failure))),
    );
  }

  #share() {
    const { draft } = this.#editor;
    const { mine_count } = questionOf(draft.position);
    const [title] = wordsIn("#verdict .headline");
    const total = mine_count === null ? [] : [`${counted(mine_count, "mine")} in all`];
    const density = densityOf(draft) ? [`assuming ${draft.density}% mines`] : [];
    const detail = wordsIn("#detail :is(h2, li, .argument), #guesses > p, #tips p");
    share({
      link: linkToPosition(draft),
      about: "The link opens this position.",
      board: this.board,
      words: [
        [title ?? "Minesweeper", ...total, ...density].join(" · "),
        ...wordsIn("#verdict :is(p.warning, .warning p), #reading .warning"),
        ...detail.map(sentence),
      ],
      file: fileOf(draft),
    });
  }
}
