/** The Review view: a finished game or a replay, click by click. */

/** @import { Click, Review, Status } from "./types.js" */
/** @import { Game } from "./game.js" */
/** @import { Entry } from "./games.js" */
/** @import { Position } from "./grid.js" */
/** @import { Mark } from "./looks.js" */
import { Board } from "./board.js";
import { byId, download, fill, find, input, onClick } from "./dom.js";
import { endMarks } from "./game.js";
import { Games } from "./games.js";
import { questionOf } from "./grid.js";
import { Overlay } from "./overlay.js";
import { headline, paragraph, waiting } from "./parts.js";
import { proofMarks } from "./proof.js";
import { explodedIn, positionAt, practiceGame } from "./replay.js";
import { keepInTab, recallInTab } from "./storage.js";
import { Timeline } from "./timeline.js";
import { clickParts, gamesParts, outcomeParts, riskParts, statsParts } from "./verdicts.js";
import { sentence } from "./wording.js";

const PLACE_KEY = "mines.place";

export class ReviewView {
  board = new Board("review", "Position before the click");

  #overlay = new Overlay(() => this.#draw(), false);
  #timeline = new Timeline(() => this.#stepped());
  /** @type {{game: number, step: number} | null} what is looked at, once anything is */
  #place = recallInTab(PLACE_KEY);
  /** @type {Review | undefined} */
  #review;
  #games;
  #restored;
  #links;

  /**
   * @param {Status} status
   * @param {object} links
   * @param {() => Game} links.game that of the Play view
   * @param {(game?: Game) => void} links.play
   * @param {(position: Position) => void} links.analyse
   */
  constructor(status, links) {
    this.#links = links;
    this.#games = new Games(status.max_file_bytes, () => this.#show());
    this.#restored = this.#games.restore();
    this.board.grid.ariaReadOnly = "true";
    this.board.onMove = () => this.#draw();
    input("review-overlay").addEventListener("change", () => this.#stepped());
    onClick("play-again", () => links.play());
    onClick("practise", () => this.#practise());
    onClick("retry-review", () => this.#games.complete());
    for (const id of ["save-game", "save-unreviewed"]) {
      onClick(id, () => this.#entry && download(this.#entry.file.name, this.#entry.file));
    }
    onClick("review-analyse", () => {
      if (this.#review) links.analyse(positionAt(this.#review, this.#timeline.step));
    });
  }

  async enter() {
    await this.#restored;
    const game = this.#links.game();
    if (!this.#entry && !this.#games.isOpening && game.isOver) this.take(game);
    this.#games.complete();
    this.board.fit();
    this.#stepped();
  }

  leave() {
    this.#overlay.clear();
  }

  /** @param {KeyboardEvent} event */
  press({ key, shiftKey, ctrlKey, metaKey }) {
    /** @type {Record<string, () => void>} */
    const actions = {
      n: () => this.#links.play(),
      f2: () => this.#links.play(),
      o: () => input("review-overlay").click(),
      p: () => this.#practise(),
      // With Shift they are left to the board's cursor.
      ...(!shiftKey && {
        arrowleft: () => this.#timeline.go(this.#timeline.step - 1),
        arrowright: () => this.#timeline.go(this.#timeline.step + 1),
      }),
    };
    const action = ctrlKey || metaKey ? undefined : actions[key.toLowerCase()];
    action?.();
    return action !== undefined;
  }

  /** @param {Game} game a finished one, for the next visit */
  take(game) {
    this.#moveTo(null);
    this.#games.take(game);
  }

  /** @param {File[]} files replays or records */
  open(files) {
    this.#moveTo(null);
    this.#games.open(files);
  }

  /** @returns {Entry | undefined} */
  get #entry() {
    const { entries } = this.#games;
    return entries[this.#place?.game ?? -1] ?? entries.find((one) => one.review) ?? entries[0];
  }

  /** @param {{game: number, step: number} | null} place */
  #moveTo(place) {
    this.#place = place;
    keepInTab(PLACE_KEY, place);
  }

  #practise() {
    const { step } = this.#timeline;
    if (this.#review?.clicks[step]) this.#links.play(practiceGame(this.#review, step));
  }

  #show() {
    const { entries, isOpening } = this.#games;
    const entry = isOpening ? undefined : this.#entry;
    const { review, failure } = entry ?? {};
    const isAwaited = isOpening || (entry && !review && !failure);
    byId("no-review").hidden = entry !== undefined || isOpening;
    byId("unreviewed").hidden = !isAwaited && !failure;
    byId("unreviewed-actions").hidden = !failure;
    fill(
      byId("why-unreviewed"),
      isAwaited && waiting("Reviewing the game…"),
      failure && headline("This game has no review"),
      failure && paragraph(sentence(failure)),
    );
    for (const part of ["stage", "side", "legend"]) byId(`review-${part}`).hidden = !review;
    const isSeveral = entries.length > 1 && !isOpening;
    fill(byId("games"), ...(isSeveral ? gamesParts(entries, (game) => this.#choose(game)) : []));
    for (const name of byId("games").querySelectorAll("button")) {
      name.ariaCurrent = entries[Number(name.dataset.game)] === entry ? "true" : null;
    }
    if (review === this.#review) return;
    this.#review = review;
    if (entry && review) this.#begin(entry, review);
  }

  /** @param {number} game */
  #choose(game) {
    const { review } = this.#games.entries[game];
    if (review) this.#moveTo({ game, step: lastStep(review) });
    this.#show();
    byId("review-board").scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  #jump(step) {
    this.#timeline.go(step);
    byId("review-board").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Entry} entry
   * @param {Review} review
   */
  #begin({ title, isOwn }, review) {
    byId("save-game").hidden = !isOwn;
    fill(byId("outcome"), ...outcomeParts(review, title));
    fill(byId("figures"), ...statsParts(review.stats));
    byId("moments").replaceChildren(...riskParts(review.clicks, (step) => this.#jump(step)));
    this.#timeline.show(review);
    this.#timeline.go(this.#place?.step ?? lastStep(review));
    this.board.fit();
    if (!byId("games").contains(document.activeElement)) {
      byId("outcome").focus({ preventScroll: true });
    }
  }

  #stepped() {
    const review = this.#review;
    if (!review) return;
    const { step } = this.#timeline;
    const click = review.clicks.at(step);
    this.#moveTo({ game: this.#games.entries.findIndex((one) => one.review === review), step });
    // An old overlay could call a cell safe that, at an earlier click, was not yet proven.
    this.#overlay.clear();
    if (click && step > 0 && input("review-overlay").checked && !byId("review").hidden) {
      this.#overlay.follow(questionOf(positionAt(review, step)));
    }
    fill(byId("click"), ...clickParts(review, step));
    find("practise", HTMLButtonElement).disabled = !click;
    for (const jump of byId("moments").querySelectorAll("button")) {
      jump.ariaCurrent = jump.dataset.step === String(step) ? "step" : null;
    }
    this.#draw();
    if (click) this.board.reveal([click.cell, ...clickMarks(click).flatMap(([, cells]) => cells)]);
  }

  #draw() {
    const review = this.#review;
    if (!review) return;
    const position = positionAt(review, this.#timeline.step);
    const click = review.clicks.at(this.#timeline.step);
    const marks = click
      ? clickMarks(click)
      : endMarks(position, review.mine_cells, explodedIn(review), review.won);
    this.board.show(position, this.#overlay.analysis, marks);
  }
}

/**
 * The click that lost the game, or else its end.
 * @param {Review} review
 */
const lastStep = ({ clicks, outcome }) => clicks.length - (outcome === "lost" ? 1 : 0);

/** @type {(click: Click) => Mark[]} */
function clickMarks({ cell, proof, safe_cell, best_guess, recommended }) {
  return [
    ...proofMarks(proof ?? safe_cell),
    ["safe", safe_cell ? [safe_cell.hint.cell] : []],
    ["rival", best_guess ? [best_guess.cell] : []],
    ["best", recommended && !safe_cell ? [recommended] : []],
    ["clicked", [cell]],
  ];
}
