/** The Review view: a finished game or a replay, click by click. */

/** @import { Cell, Click, Mark, Position, Review } from "./types.js" */
/** @import { Game } from "./game.js" */
import { ask, Latest } from "./api.js";
import { Board } from "./board.js";
import { button, byId, download, fill, input, make, onClick } from "./dom.js";
import { endMarks } from "./game.js";
import { block, HIDDEN, includes, indexOf, questionOf, symbolAt } from "./grid.js";
import { Overlay } from "./overlay.js";
import { figures, heading, headline, paragraph, tag } from "./parts.js";
import { proofMarks, proofParts } from "./proof.js";
import { isMistake, Timeline } from "./timeline.js";
import { showAlert, showNote } from "./toasts.js";
import { agreeing, capital, cellName, percent, sentence } from "./wording.js";

/** @type {Record<string, string>} */
const VERDICTS = { first: "first click", safe: "proven safe" };
const TONES = { won: "good", lost: "bad", unfinished: "" };

export class ReviewView {
  #board = new Board("review", "Position before the click");
  #overlay = new Overlay(() => this.#draw(), false);
  #timeline = new Timeline(() => this.#stepped());
  #latest = new Latest();
  /** @type {Review | null} */
  #review = null;
  /** @type {Game | null} the last game of the Play view that was taken up */
  #game = null;
  #links;

  /**
   * @param {object} links
   * @param {() => Game} links.game
   * @param {() => void} links.newGame
   * @param {(position: Position) => void} links.analyse
   */
  constructor(links) {
    this.#links = links;
    this.#board.grid.ariaReadOnly = "true";
    this.#board.onMove = () => this.#draw();
    input("review-overlay").addEventListener("change", () => this.#stepped());
    onClick("play-again", links.newGame);
    onClick("save-game", () => this.#game && download("game.json", this.#game.record()));
    onClick("review-analyse", () => {
      if (this.#review) links.analyse(positionAt(this.#review, this.#timeline.step));
    });
  }

  enter() {
    this.#board.fit();
    this.#stepped();
    const game = this.#links.game();
    if (!game.isOver || game === this.#game) return;
    this.#game = game;
    this.#show(null);
    this.#load(new File([game.record()], "game.json"), true);
  }

  leave() {
    this.#overlay.clear();
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return false;
    this.#timeline.go(this.#timeline.step + (key === "ArrowLeft" ? -1 : 1));
    return true;
  }

  /** Have the next visit show the Play view's game, even if a replay has taken its place. */
  preferGame() {
    this.#game = null;
  }

  /** @param {File} file a replay or a record */
  open(file) {
    this.#load(file, false);
  }

  /**
   * @param {File} file
   * @param {boolean} isOwnGame
   */
  #load(file, isOwnGame) {
    showNote("Reviewing the game…", true);
    byId("no-review").hidden = true;
    this.#latest.start(
      async (signal) => {
        const review = await ask("review", file, signal, { name: file.name.slice(-100) });
        showNote("");
        byId("save-game").hidden = !isOwnGame;
        this.#show(review, isOwnGame ? "Your game" : file.name);
      },
      (failure) => {
        if (isOwnGame) this.#game = null; // so that coming back tries again
        byId("no-review").hidden = this.#review !== null;
        showAlert(sentence(failure));
      },
    );
  }

  /**
   * @param {Review | null} review
   * @param {string} [name]
   */
  #show(review, name = "") {
    this.#review = review;
    this.#overlay.clear();
    byId("no-review").hidden = review !== null;
    byId("review-stage").hidden = byId("review-side").hidden = review === null;
    if (!review) return;
    fill(byId("outcome"), ...outcomeParts(review, name));
    byId("moments").replaceChildren(...this.#momentParts(review.clicks));
    this.#timeline.show(review.clicks);
    this.#timeline.go(review.clicks.length - (review.outcome === "lost" ? 1 : 0));
    this.#board.fit();
    byId("outcome").focus({ preventScroll: true });
  }

  /** @param {Click[]} clicks */
  #momentParts(clicks) {
    const items = clicks.flatMap((click, step) => {
      if (click.probability === 0) return [];
      const jump = button(`Click ${step + 1}`, () => this.#timeline.go(step));
      jump.append(" ", make("span", "muted", percent(click.probability)), " ", verdictTag(click));
      jump.dataset.step = String(step);
      return [make("li", "", jump)];
    });
    return items.length ? [heading("Risks taken"), make("ol", "moments", ...items)] : [];
  }

  #stepped() {
    const review = this.#review;
    if (!review || byId("review").hidden) return;
    const { step } = this.#timeline;
    const click = review.clicks.at(step);
    // An old overlay could call a cell safe that, at an earlier click, was not yet proven.
    this.#overlay.clear();
    if (click && step > 0 && input("review-overlay").checked) {
      this.#overlay.follow(questionOf(positionAt(review, step)));
    }
    fill(byId("click"), ...clickParts(review, step));
    for (const jump of byId("moments").querySelectorAll("button")) {
      jump.ariaCurrent = jump.dataset.step === String(step) ? "step" : null;
    }
    this.#draw();
    if (click) this.#board.reveal(click.cell);
  }

  #draw() {
    const review = this.#review;
    if (!review) return;
    const position = positionAt(review, this.#timeline.step);
    const click = review.clicks.at(this.#timeline.step);
    const marks = click
      ? clickMarks(click)
      : endMarks(position, review.mine_cells, explodedIn(review), review.outcome === "won");
    this.#board.show(position, this.#overlay.analysis, marks);
  }
}

/** @type {(review: Review, step: number) => Position} */
function positionAt(review, step) {
  const { width, height, mine_count } = review;
  const symbols = [...HIDDEN.repeat(width * height)];
  for (const [row, col, symbol] of review.changes.slice(0, step + 1).flat()) {
    symbols[indexOf(review, [row, col])] = symbol;
  }
  return { width, height, cells: symbols.join(""), mineCount: mine_count, cropped: [] };
}

/** @type {(review: Review) => Cell[]} */
function explodedIn(review) {
  const last = review.clicks.at(-1);
  if (!last?.hit_mine) return [];
  const before = positionAt(review, review.clicks.length - 1);
  const aimedAt = last.action === "chord" ? block(review, last.cell) : [last.cell];
  return aimedAt.filter((c) => symbolAt(before, c) === HIDDEN && includes(review.mine_cells, c));
}

/** @type {(click: Click) => Mark[]} */
function clickMarks({ cell, proof, safe_cell, best_guess }) {
  return [
    ...proofMarks(proof ?? safe_cell),
    ["safe", safe_cell ? [safe_cell.hint.cell] : []],
    ["rival", best_guess ? [best_guess.cell] : []],
    ["clicked", [cell]],
  ];
}

/** @param {Click} click */
function verdictTag(click) {
  const tone = isMistake(click) ? "bad" : click.verdict === "safe" ? "good" : "";
  return tag(VERDICTS[click.verdict] ?? click.verdict.replace("-", " "), tone);
}

/**
 * @param {Review} review
 * @param {string} name
 */
function outcomeParts({ outcome, summary, clicks, warnings }, name) {
  const forced = clicks.filter(({ verdict }) => verdict === "forced-guess").length;
  const mistakes = clicks.filter(isMistake).length;
  return [
    make("p", "muted", name),
    headline(capital(outcome), TONES[outcome]),
    paragraph(summary),
    figures([
      [String(clicks.length), agreeing(clicks.length, "click")],
      [String(forced), forced === 1 ? "forced guess" : "forced guesses"],
      [String(mistakes), agreeing(mistakes, "mistake")],
    ]),
    ...warnings.map((warning) => paragraph(sentence(warning), "warning")),
  ];
}

/**
 * @param {Review} review
 * @param {number} step
 */
function clickParts({ clicks }, step) {
  const click = clicks.at(step);
  if (!click) return [heading("The end"), paragraph("Step back to see each click.", "muted")];
  const deed = `${click.action === "chord" ? "A chord on" : "Opened"} ${cellName(click.cell)}`;
  const when = click.seconds === null ? "" : ` after ${click.seconds.toFixed(1)} s`;
  const proof = click.proof ?? click.safe_cell;
  return [
    heading(`Click ${step + 1} of ${clicks.length}`, verdictTag(click)),
    paragraph(`${deed}${when}${click.hit_mine ? ", and hit a mine" : ""}. ${click.text}`),
    proof && make("div", "stack", ...proofParts(proof)),
  ];
}
