/** The Review view: a finished game or a replay, click by click. */

/** @import { Click, Review, Status } from "./types.js" */
/** @import { Game } from "./game.js" */
/** @import { Entry } from "./games.js" */
/** @import { Drilling } from "./habits.js" */
/** @import { Position } from "./grid.js" */
/** @import { Mark } from "./looks.js" */
import { linkToBoard } from "./address.js";
import { isServed } from "./api.js";
import { Board } from "./board.js";
import { byId, download, fill, find, input, onClick, select } from "./dom.js";
import { endMarks } from "./game.js";
import { Games } from "./games.js";
import { questionOf } from "./grid.js";
import { HabitsCard, mistakesButton } from "./habits.js";
import { Overlay } from "./overlay.js";
import { headline, paragraph, waiting } from "./parts.js";
import { proofMarks } from "./proof.js";
import { gameOptions, gamesParts } from "./recent.js";
import { explodedIn, layoutIn, positionAt, practiceGame } from "./replay.js";
import { share, wordsIn } from "./share.js";
import { keepInTab, recallInTab } from "./storage.js";
import { Timeline } from "./timeline.js";
import { accountParts, clickParts, outcomeParts, riskParts, statsParts } from "./verdicts.js";
import { sentence } from "./wording.js";

/** @typedef {{game: string, step?: number}} Place a game's id, and by default its last step */

const PLACE_KEY = "mines.place";

export class ReviewView {
  board = new Board("review", "Position before the click", 130);

  #overlay = new Overlay(() => this.#draw(), false);
  #timeline = new Timeline(() => this.#stepped());
  /** @type {Place | null} what is looked at, once anything is */
  #place = recallInTab(PLACE_KEY);
  /** @type {Review | undefined} */
  #review;
  #games;
  #habits;
  #restored;
  #links;

  /**
   * @param {Status} status
   * @param {object} links
   * @param {(game?: Game) => void} links.play
   * @param {(position: Position) => void} links.analyse
   * @param {Drilling} links.drill
   */
  constructor(status, links) {
    this.#links = links;
    this.#games = new Games(status.max_file_bytes, () => this.#show());
    this.#habits = new HabitsCard(links.drill);
    this.#restored = this.#games.restore();
    byId("served-formats").hidden = !isServed;
    this.board.grid.ariaReadOnly = "true";
    this.board.onMove = () => this.#draw();
    input("review-overlay").addEventListener("change", () => this.#stepped());
    for (const id of ["play-again", "play-instead"]) onClick(id, () => links.play());
    select("game-choice").addEventListener("change", () =>
      this.#choose(select("game-choice").value),
    );
    onClick("forget-game", () => this.#entry && this.#remove(this.#entry));
    onClick("practise", () => this.#practise());
    onClick("share-review", () => this.#share());
    onClick("retry-review", () => this.#games.complete(this.#entry));
    for (const id of ["save-game", "save-unreviewed"]) {
      onClick(id, () => this.#entry && download(this.#entry.file.name, this.#entry.file));
    }
    onClick("review-analyse", () => {
      if (this.#review) links.analyse(positionAt(this.#review, this.#timeline.step));
    });
  }

  async enter() {
    await this.#restored;
    if (byId("review").hidden) return;
    this.#games.complete(this.#entry);
    this.board.fit();
    this.#stepped();
  }

  leave() {
    this.#games.rest();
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
    this.#moveTo({ game: this.#games.take(game) });
  }

  /** @param {File[]} files replays or records */
  open(files) {
    this.#games.open(files, (game) => {
      this.#moveTo({ game });
      this.#show();
      if (files.length > 1) byId("games").scrollIntoView({ block: "nearest" });
    });
  }

  /** @returns {Entry | undefined} */
  get #entry() {
    const { entries } = this.#games;
    return entries.find(({ id }) => id === this.#place?.game) ?? entries[0];
  }

  /** @param {Place} place */
  #moveTo(place) {
    this.#place = place;
    keepInTab(PLACE_KEY, place);
  }

  #share() {
    if (!this.#review) return;
    share({
      link: linkToBoard(layoutIn(this.#review)),
      about: "The link gives this board to play, from the same first click.",
      board: this.board,
      words: wordsIn("#click :is(h2, p, li)"),
    });
  }

  #practise() {
    const { step } = this.#timeline;
    if (this.#review?.clicks[step]) this.#links.play(practiceGame(this.#review, step));
  }

  #show() {
    const { isOpening } = this.#games;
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
    this.#showGames(entry);
    this.#habits.show(isOpening ? [] : this.#games.entries);
    if (review === this.#review) return;
    this.#review = review;
    if (entry && review) this.#begin(entry, review);
  }

  /** @param {Entry} [chosen] */
  #showGames(chosen) {
    const { entries } = this.#games;
    const isSeveral = entries.length > 1 && chosen !== undefined;
    const actions = {
      choose: (/** @type {Entry} */ { id }) => this.#choose(id),
      remove: (/** @type {Entry} */ entry) => this.#remove(entry),
    };
    fill(byId("games"), ...(isSeveral ? gamesParts(entries, actions) : []));
    for (const name of byId("games").querySelectorAll("button")) {
      name.ariaCurrent = name.dataset.game === chosen?.id ? "true" : null;
    }
    select("game-choice").hidden = !isSeveral;
    select("game-choice").replaceChildren(...gameOptions(entries));
    select("game-choice").value = chosen?.id ?? "";
  }

  /** @param {string} game */
  #choose(game) {
    this.#moveTo({ game });
    this.#games.complete(this.#entry);
    byId("review-board").scrollIntoView({ block: "nearest" });
  }

  /** @param {Entry} entry */
  #remove(entry) {
    if (entry.isOwn && !confirm("This may be the only copy of the game. Remove it?")) return;
    this.#games.remove(entry);
    this.#games.complete();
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
  #begin({ id, title, isOwn }, review) {
    byId("save-game").hidden = !isOwn;
    // Emptied first, since two games may read the same while their buttons lead to other clicks.
    for (const card of ["outcome", "account"]) fill(byId(card));
    fill(
      byId("outcome"),
      ...outcomeParts(review, title),
      mistakesButton([review], this.#links.drill),
    );
    fill(byId("account"), ...accountParts(review, (step) => this.#jump(step)));
    fill(byId("figures"), ...statsParts(review.stats));
    byId("moments").replaceChildren(...riskParts(review.clicks, (step) => this.#jump(step)));
    this.#timeline.show(review);
    this.#timeline.go((this.#place?.game === id ? this.#place.step : null) ?? lastStep(review));
    this.board.fit();
    if (!document.activeElement?.closest("#games, #game-choice")) {
      byId("outcome").focus({ preventScroll: true });
    }
  }

  #stepped() {
    const review = this.#review;
    if (!review || review !== this.#entry?.review) return;
    const { step } = this.#timeline;
    const click = review.clicks.at(step);
    this.#moveTo({ game: this.#entry.id, step });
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
