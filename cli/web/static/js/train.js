/** The Train view: one drill after another, by a schedule, by topic or from one's own mistakes. */

/** @import { Cell, Drill, DrillsQuestion } from "./types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Position } from "./grid.js" */
import { ask, Latest } from "./api.js";
import { Attempt } from "./attempt.js";
import { Board } from "./board.js";
import { guessesParts } from "./cards.js";
import { button, byId, fill, make, onClick, select } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { FLAG, HIDDEN, isOpen, symbolAt } from "./grid.js";
import { Overlay } from "./overlay.js";
import { headline, paragraph, waiting } from "./parts.js";
import { Progress } from "./progress.js";
import { proofParts } from "./proof.js";
import { listenForProgressFiles, showScores } from "./scores.js";
import { keepInTab, recallInTab } from "./storage.js";
import { showAlert, showNote } from "./toasts.js";
import { capital, counted, sentence } from "./wording.js";

const SESSION_KEY = "mines.drills";
const VERSION = 1;
const [MIXED, OWN] = ["mixed", "own"]; // what to drill, beside the topics
const MOST_TICKS = 12;
const HEADLINES = {
  open: ["Your turn", ""],
  right: ["Solved", "good"],
  wrong: ["Missed", "bad"],
  shown: ["The solution", ""],
};

export class TrainView {
  board = new Board("train", "Drill", 20);

  #progress = new Progress();
  #overlay = new Overlay(() => this.#draw());
  #latest = new Latest();
  #isJudging = false;
  /** @type {Attempt | null} */
  #attempt = null;
  #startedAt = 0;
  /** @type {number | null} time spent in another view is not the drill's */
  #leftAt = null;
  /** @type {((signal: AbortSignal) => Promise<DrillsQuestion>) | null} one still to be answered */
  #question = null;
  /** What a reload keeps. The drills are those not yet answered. */
  #session = {
    version: VERSION,
    choice: MIXED,
    drills: /** @type {Drill[]} */ ([]),
    results: /** @type {boolean[]} */ ([]),
    titles: /** @type {Record<string, string>} */ ({}),
  };

  /** @param {{analyse: (position: Position) => void}} links */
  constructor(links) {
    const kept = recallInTab(SESSION_KEY);
    if (kept?.version === VERSION) this.#session = kept;
    listenForGestures(this.board, {
      hold: () => {},
      chord: () => {},
      click: (cell) => this.#answer(cell, false),
      flag: (cell) => this.#answer(cell, true),
      isOpen: (cell) => this.#attempt !== null && isOpen(symbolAt(this.#attempt.position, cell)),
    });
    this.board.onMove = () => this.#draw();
    select("topic").addEventListener("change", () => this.drillTopic(select("topic").value));
    onClick("drill-hint", () => this.#hint());
    onClick("give-up", () => this.#giveUp());
    onClick("next-drill", () => this.#next());
    onClick("drill-analyse", () => this.#attempt && links.analyse(this.#attempt.position));
    listenForProgressFiles(this.#progress, () => this.drillTopic(MIXED));
  }

  enter() {
    this.#progress.refresh();
    const { fault } = this.#progress;
    if (fault) showAlert(`${sentence(fault)} It is left as it is, and new results are not kept.`);
    this.#showProgress();
    this.board.fit();
    this.#startedAt += this.#leftAt === null ? 0 : performance.now() - this.#leftAt;
    this.#leftAt = null;
    if (this.#attempt && this.#overlay.failure) this.#overlay.follow(this.#attempt.question);
    if (this.#attempt) this.#draw();
    else if (this.#question) this.#fetch(this.#question);
    else this.#next();
  }

  leave() {
    this.#leftAt = performance.now();
    if (!this.#attempt) this.#latest.cancel();
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey }) {
    const { cursor, grid } = this.board;
    const isOver = this.#attempt && this.#attempt.state !== "open";
    const click = () => (isOver ? this.#next() : this.#answer(cursor, false));
    /** @type {Record<string, () => unknown>} */
    const actions = {
      h: () => this.#hint(),
      s: () => this.#giveUp(),
      n: () => isOver && this.#next(),
      ...(document.activeElement === grid && {
        enter: click,
        " ": click,
        f: () => this.#answer(cursor, true),
      }),
    };
    const action = ctrlKey || metaKey ? undefined : actions[key.toLowerCase()];
    action?.();
    return action !== undefined;
  }

  /** @param {string} choice a topic, or all of them mixed */
  drillTopic(choice) {
    this.#remember({ choice, drills: [] });
    this.#next();
  }

  /** @param {NonNullable<DrillsQuestion["positions"]>} positions each from just before a mistake */
  drillMistakes(positions) {
    this.#remember({ choice: OWN, drills: [] });
    this.#fetch(async () => ({ positions }));
  }

  get #topics() {
    return Object.keys(this.#session.titles);
  }

  /** @param {object} change */
  #remember(change) {
    keepInTab(SESSION_KEY, Object.assign(this.#session, change));
  }

  #next() {
    const { choice, drills } = this.#session;
    if (drills.length) return this.#begin(drills[0]);
    if (choice === OWN) {
      showNote("No mistakes are left to drill. On with the usual topics.");
      return this.drillTopic(MIXED);
    }
    this.#fetch((signal) => this.#nextQuestion(signal));
  }

  /** @param {AbortSignal} signal */
  async #nextQuestion(signal) {
    const { choice } = this.#session;
    if (choice !== MIXED) return { topic: choice };
    if (!this.#topics.length) {
      this.#remember({ titles: (await ask("drills", { count: 0 }, signal)).topics });
    }
    return { topic: this.#progress.queue(this.#topics)[0] };
  }

  /** Find the next drill while the player reads of this one. A failure shows when it is due. */
  #fetchAhead() {
    if (this.#session.drills.length || this.#session.choice === OWN) return;
    this.#latest.start(
      async (signal) => {
        const { drills } = await ask("drills", await this.#nextQuestion(signal), signal);
        this.#remember({ drills });
      },
      () => {},
    );
  }

  /** @param {(signal: AbortSignal) => Promise<DrillsQuestion>} question */
  #fetch(question) {
    this.#question = question;
    this.#showWithoutDrill(waiting("Finding a position…"));
    this.#latest.start(
      async (signal) => {
        const { drills, topics } = await ask("drills", await question(signal), signal);
        this.#question = null;
        this.#remember({ drills, titles: topics });
        this.#next();
      },
      (failure) => {
        const retry = button("Try again", () => this.#fetch(question), "primary");
        this.#showWithoutDrill(headline("No drill"), paragraph(sentence(failure)), retry);
      },
    );
  }

  /** @param {Drill} drill */
  #begin(drill) {
    this.#overlay.clear();
    this.#attempt = new Attempt(drill);
    this.#isJudging = false;
    this.#startedAt = performance.now();
    this.#showProgress();
    this.#draw();
    this.board.reveal(drill.explanations.flatMap(({ clues }) => clues));
    if (!document.activeElement?.closest("select, nav")) this.board.focus();
    scrollTo(0, 0);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} mine whether the player flags it
   */
  #answer(cell, mine) {
    const attempt = this.#attempt;
    if (attempt?.state !== "open" || this.#isJudging) return;
    if (symbolAt(attempt.position, cell) !== HIDDEN) return;
    const seconds = (performance.now() - this.#startedAt) / 1000;
    this.board.cursor = cell;
    this.#isJudging = true;
    this.#latest.start(
      async (signal) => {
        const { missed_mine } = attempt.drill;
        const question = { ...attempt.question, missed_mine, cell, mine };
        attempt.take(cell, mine, await ask("answer", question, signal));
        this.#isJudging = false;
        if (attempt.state === "open") this.#draw();
        else this.#finish(attempt, attempt.state === "right" && !attempt.isHinted ? seconds : null);
      },
      (failure) => {
        this.#isJudging = false;
        showAlert(sentence(failure));
      },
    );
  }

  #hint() {
    const attempt = this.#attempt;
    if (attempt?.state !== "open" || !attempt.solution) return;
    attempt.isHinted = true;
    this.#draw();
    this.board.reveal(attempt.solution.hint.clues);
  }

  #giveUp() {
    if (this.#attempt?.state !== "open" || this.#isJudging) return;
    this.#attempt.giveUp();
    this.#finish(this.#attempt, null);
  }

  /**
   * @param {Attempt} attempt
   * @param {number | null} seconds null if it counts as missed
   */
  #finish(attempt, seconds) {
    const { drills, results } = this.#session;
    const isKept = this.#progress.record(this.#topics, attempt.drill.topic, seconds);
    if (!isKept) showNote("This result will not outlast the visit. Save your progress as a file.");
    this.#remember({
      drills: drills.slice(1),
      results: [...results, seconds !== null].slice(-MOST_TICKS),
    });
    // A guess is explained by the risks of all cells.
    if (!attempt.solution) this.#overlay.follow(attempt.question);
    this.#showProgress();
    this.#draw();
    const { hint } = attempt.proof ?? {};
    if (hint) this.board.reveal([hint.cell, ...hint.clues]);
    this.#fetchAhead();
    if (document.activeElement !== this.board.grid)
      byId("next-drill").focus({ preventScroll: true });
  }

  #showProgress() {
    const { choice, drills, results, titles } = this.#session;
    select("topic").replaceChildren(
      new Option("All topics", MIXED),
      ...(choice === OWN ? [new Option(`Your mistakes: ${drills.length} left`, OWN)] : []),
      ...Object.entries(titles).map(([topic, title]) => new Option(capital(title), topic)),
    );
    select("topic").value = choice;
    const ticks = results.map((isRight) => {
      const tick = make("li", isRight ? "good" : "bad", isRight ? "✓" : "✕");
      return Object.assign(tick, { ariaLabel: isRight ? "Right" : "Missed" });
    });
    fill(byId("ticks"), ...ticks);
    showScores(this.#progress, titles, (topic) => this.drillTopic(topic));
  }

  /** @param {Child[]} parts */
  #showWithoutDrill(...parts) {
    this.#attempt = null;
    this.#overlay.clear();
    byId("train").dataset.state = "none";
    this.#showProgress();
    byId("prompt").replaceChildren();
    fill(byId("prompt"), ...parts);
    fill(byId("feedback"));
  }

  #draw() {
    const attempt = this.#attempt;
    if (!attempt) return;
    const { drill, state, position, marking, proof } = attempt;
    const { marks, analysis, failure } = this.#overlay;
    // The drill's own best guess shows at once, and stays if the risks never come.
    const move = this.#overlay.move ?? (state === "open" ? null : drill.guesses[0]?.cell);
    const best = move ? [move] : [];
    byId("train").dataset.state = state;
    const frame = attempt.frameWith(best);
    this.board.show(position, analysis, [["best", best], ...marks, ...attempt.marks], frame);
    this.board.grid.classList.toggle("playable", state === "open");
    byId("drill-hint").hidden = !attempt.solution || attempt.isHinted;
    const left = drill.mine_count - (position.cells.split(FLAG).length - 1);
    fill(byId("mines-left"), `${counted(left, "mine")} left`);
    const [title, tone] = HEADLINES[state];
    const said = marking?.text ?? (state === "open" ? drill.prompt : "");
    const again = state === "open" && marking ? ` ${drill.prompt}` : "";
    fill(byId("prompt"), headline(title, tone), paragraph(said + again));
    const isHelped = state === "right" && attempt.isHinted;
    fill(
      byId("feedback"),
      ...(proof ? proofParts(proof) : []),
      failure && !analysis && paragraph(sentence(failure)),
      ...guessesParts(this.#overlay),
      isHelped && paragraph("You had a hint, so this topic will come back soon.", "muted"),
    );
  }
}
