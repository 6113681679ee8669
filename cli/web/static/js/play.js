/** The Play view: a game, with the coach, the overlay and autoplay beside it. */

/** @import { Cell, Status } from "./types.js" */
/** @import { Action, Layout, Move } from "./game.js" */
/** @import { Position } from "./grid.js" */
/** @import { Mark } from "./looks.js" */
import { linkToBoard } from "./address.js";
import { ask, Failure, Latest } from "./api.js";
import { Autoplay } from "./autoplay.js";
import { Board } from "./board.js";
import { captionOf } from "./caption.js";
import { guessesParts } from "./cards.js";
import { Clock } from "./clock.js";
import { Coach } from "./coach.js";
import { byId, fill, find, input, onClick } from "./dom.js";
import { endMarks, Game } from "./game.js";
import { listenForGestures } from "./gestures.js";
import { block, FLAG, HIDDEN, isOpen, questionOf, sizeText } from "./grid.js";
import { Overlay } from "./overlay.js";
import { paragraph } from "./parts.js";
import { GAME_KEY, LEFT_GAME_KEY, loadGame, saveGame } from "./saved.js";
import { Setup } from "./setup.js";
import { share, wordsIn } from "./share.js";
import { keep, keepInTab, recall, recallInTab } from "./storage.js";
import { clearAlert, showAlert } from "./toasts.js";
import { counted, sentence } from "./wording.js";

const FLAG_MODE_KEY = "mines.flagMode";

export class PlayView {
  board = new Board("play", "Game");

  #overlay = new Overlay(() => {
    this.#draw();
    const guess = this.#overlay.advice?.guesses[0];
    if (guess) this.board.reveal([guess.cell]);
  });
  #clock = new Clock();
  #dealing = new Latest();
  #isDealing = false;
  #hasWarned = false;
  #whyUnrestored = "";
  /** @type {Cell[]} */
  #pressed = [];
  #coach = new Coach({
    game: () => this.game,
    draw: (focus) => {
      this.#draw();
      this.board.reveal(focus);
    },
    play: (moves) => {
      this.#autoplay.stop();
      return this.#playAll(moves, false);
    },
  });
  /** @type {Layout[]} the rest of a file that held several */
  #nextBoards = [];
  #setup;
  #autoplay;
  #maxSide;
  #links;

  /**
   * @param {Status} status
   * @param {object} links
   * @param {(game: Game) => void} links.finished
   * @param {() => void} links.review
   * @param {(position: Position) => void} links.analyse
   */
  constructor(status, links) {
    this.#links = links;
    this.#maxSide = status.max_side;
    this.#setup = new Setup(status, () => this.#chosen());
    this.game = new Game(this.#setup.choices.size);
    this.#autoplay = new Autoplay(
      status,
      () => this.game,
      (moves) => this.#playAll(moves, true),
    );
    this.#listen();
    this.#restore();
    // Another tab has moved. Following it keeps this one from saving an older game over it.
    addEventListener("storage", ({ key }) => key === GAME_KEY && this.#restore());
  }

  enter() {
    this.board.fit();
    this.#refresh();
    if (this.#whyUnrestored) showAlert(this.#whyUnrestored);
  }

  leave() {
    this.#autoplay.stop();
    this.#overlay.clear();
    this.#coach.reset(this.game.isOver);
    this.#clock.set(false);
  }

  /**
   * Start on a game. One that is under way is put by, to be resumed.
   * @param {Game} [game] by default a new one, as chosen
   */
  start(game = new Game(this.#setup.choices.size)) {
    clearAlert();
    // Practice can be begun again from its review, so it does not take a real game's place.
    // Nor does a board that was only looked at.
    const { isUnderWay, isPractice, hasBegun } = this.game;
    if (isUnderWay && !isPractice && (hasBegun || !recall(LEFT_GAME_KEY))) {
      this.#save(LEFT_GAME_KEY);
    }
    this.#replace(game);
    this.#save();
  }

  /**
   * Start on the first of some boards, and offer the others in turn.
   * @param {Layout[]} layouts
   */
  open([layout, ...others]) {
    // A link that is opened again goes on with its game.
    const { layout: own, isUnderWay, isPractice } = this.game;
    const isSame = own && isUnderWay && !isPractice && linkToBoard(own) === linkToBoard(layout);
    if (!isSame) this.start(Game.on(layout));
    this.#nextBoards = others;
    this.#draw();
    if (this.game.start) this.board.reveal([this.game.start]);
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey }) {
    const { cursor, grid } = this.board;
    const click = () => this.#click(cursor);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      h: () => this.#coach.press(),
      o: () => input("play-overlay").click(),
      s: () => this.#autoplay.step(),
      r: () => this.#autoplay.toggle(),
      n: () => this.#startAnew(),
      f2: () => this.#startAnew(),
      ...(document.activeElement === grid && {
        enter: click,
        " ": click,
        f: () => this.#play("flag", cursor),
      }),
    };
    const action = ctrlKey || metaKey ? undefined : actions[key.toLowerCase()];
    action?.();
    return action !== undefined;
  }

  #listen() {
    listenForGestures(this.board, {
      hold: (cell, chords) => this.#hold(cell, chords),
      click: (cell) => this.#click(cell),
      chord: (cell) => this.#play("chord", cell),
      flag: (cell) => this.#play("flag", cell),
      isOpen: (cell) => isOpen(this.game.symbol(cell)),
    });
    this.board.onMove = () => this.#draw();
    byId("flag-mode").ariaPressed = String(recallInTab(FLAG_MODE_KEY) === true);
    onClick("flag-mode", () => {
      byId("flag-mode").ariaPressed = String(!this.#isFlagMode);
      keepInTab(FLAG_MODE_KEY, this.#isFlagMode);
      this.#draw();
    });
    onClick("face", () => this.#startAnew());
    onClick("start-next", () => this.#startAnew());
    onClick("next-board", () => this.open(this.#nextBoards));
    onClick("share-board", () => this.#share());
    onClick("resume", () => this.#resume());
    onClick("hint", () => this.#coach.press());
    onClick("play-review", this.#links.review);
    onClick("play-analyse", () => this.#links.analyse(this.game.position));
    input("efficient").addEventListener("change", () => this.#refresh());
    input("play-overlay").addEventListener("change", () => this.#follow());
    addEventListener("pagehide", () => this.game.isUnderWay && this.#save());
  }

  #share() {
    const { layout, size } = this.game;
    if (!layout) return;
    const title = `${size.width}×${size.height}, ${counted(size.mineCount, "mine")}`;
    share({
      link: linkToBoard(layout),
      about: "The link gives this board to play, from the same first click.",
      board: this.board,
      words: [title, ...(this.game.isOver ? [this.#caption()] : wordsIn("#coach p"))],
    });
  }

  get #isFlagMode() {
    return byId("flag-mode").ariaPressed === "true";
  }

  #startAnew() {
    this.start();
    this.board.grid.focus();
  }

  /** A choice takes effect at once only if there is no game to lose. */
  #chosen() {
    if (!this.game.isUnderWay) return this.start();
    this.#save();
    this.#draw();
  }

  #resume() {
    const left = this.#load(LEFT_GAME_KEY);
    if (!left) return this.enter(); // which says why
    keep(LEFT_GAME_KEY, "");
    this.start(left.game);
    this.board.grid.focus();
  }

  #restore() {
    const saved = this.#load(GAME_KEY);
    if (!saved) return;
    this.#setup.show(saved.choices);
    this.#replace(saved.game);
  }

  /** @param {string} key */
  #load(key) {
    try {
      return loadGame(key, this.#maxSide);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.#whyUnrestored = `${sentence(error.message)} Playing a new one will replace it.`;
      return null;
    }
  }

  #save(key = GAME_KEY) {
    this.#whyUnrestored = "";
    this.game.milliseconds = this.#clock.milliseconds;
    if (saveGame(key, this.game, this.#setup.choices) || this.#hasWarned) return;
    this.#hasWarned = true;
    showAlert("The browser cannot store this game, so it will not survive a reload.");
  }

  /** @param {Game} game */
  #replace(game) {
    this.leave();
    this.#autoplay.reset();
    this.#dealing.cancel();
    this.#isDealing = false;
    this.game = game;
    this.#clock.set(false, game.milliseconds);
    byId("resume").hidden = !recall(LEFT_GAME_KEY);
    this.#refresh();
  }

  /**
   * @param {Cell | null} cell
   * @param {boolean} chords
   */
  #hold(cell, chords) {
    const { game } = this;
    const isWide = cell && (chords || isOpen(game.symbol(cell)));
    const under = cell && !game.isOver ? (isWide ? block(game.size, cell) : [cell]) : [];
    const pressed = under.filter((other) => game.symbol(other) === HIDDEN);
    if (String(pressed) === String(this.#pressed)) return;
    this.#pressed = pressed;
    this.#draw();
  }

  /** @param {Cell} cell */
  #click(cell) {
    const { game } = this;
    const flags = this.#isFlagMode && game.hasBegun;
    this.#play(isOpen(game.symbol(cell)) ? "chord" : flags ? "flag" : "open", cell);
  }

  /**
   * A move by the player, who thereby takes over from autoplay.
   * @param {Action} action
   * @param {Cell} cell
   */
  async #play(action, cell) {
    if (this.#isDealing) return;
    this.#autoplay.stop();
    this.board.cursor = cell;
    const needsBoard = action === "open" && this.game.symbol(cell) === HIDDEN;
    if (needsBoard && !this.game.mineCells && !(await this.#deal(cell))) return;
    if (this.#move(action, cell)) this.#moved();
  }

  /**
   * @param {Action} action
   * @param {Cell} cell
   */
  #move(action, cell) {
    this.game.milliseconds = this.#clock.milliseconds;
    return this.game.play(action, cell);
  }

  /**
   * Make the moves of the coach or a strategy. A flag does not keep them from opening a cell.
   * @param {Move[]} moves
   * @param {boolean} isAutoplay
   */
  async #playAll(moves, isAutoplay) {
    const cells = moves.map(([, row, col]) => /** @type {Cell} */ ([row, col]));
    const first = cells[moves.findIndex(([action]) => action === "open")];
    if (first && !this.game.mineCells && !(await this.#deal(first))) return false;
    const { game } = this;
    const before = game.moves.length;
    for (const [index, [action]] of moves.entries()) {
      const cell = cells[index];
      if (action === "open" && game.symbol(cell) === FLAG) this.#move("flag", cell);
      if (action !== "open" || game.symbol(cell) === HIDDEN) this.#move(action, cell);
    }
    if (isAutoplay) game.autoplayed += game.moves.length - before;
    this.#moved();
    this.board.reveal(cells);
    return true;
  }

  /** @param {Cell} cell the first click */
  async #deal(cell) {
    if (this.#isDealing) return false;
    const { game } = this;
    game.choices = this.#setup.choices;
    const { rule, noGuess, difficulty } = game.choices;
    if (!noGuess) {
      game.scatter(rule === "opening" ? block(game.size, cell) : [cell]);
      return true;
    }
    // To the library a board is also hard if it only needs the mine total.
    const hard_steps = difficulty === "hard" ? 1 : 0;
    const kind = { rule, no_guess: true, difficulty: difficulty || null, hard_steps };
    const question = { level: sizeText(game.size), first_click: cell, ...kind };
    this.#isDealing = true;
    this.#draw();
    await this.#dealing.start(
      async (signal) => game.lay((await ask("deal", question, signal)).mine_cells),
      (failure) => showAlert(sentence(failure)),
    );
    if (game !== this.game) return false;
    this.#isDealing = false;
    this.#draw();
    return game.mineCells !== null;
  }

  #moved() {
    clearAlert();
    this.#refresh();
    this.#save();
    if (!this.game.isOver) return;
    this.#autoplay.stop();
    // A practice game leaves the review that it came from, so that it can be tried again.
    if (!this.game.isPractice) this.#links.finished(this.game);
  }

  #refresh() {
    if (byId("play").hidden) return;
    this.#clock.set(this.game.isUnderWay && this.game.moves.length > 0);
    this.#coach.reset(this.game.isOver);
    this.#follow();
  }

  #follow() {
    if (input("play-overlay").checked && this.game.isUnderWay) {
      this.#overlay.follow(questionOf(this.game.position));
    } else this.#overlay.clear();
    this.#draw();
  }

  #draw() {
    const { game } = this;
    const { position } = game;
    const { analysis, failure } = this.#overlay;
    /** @type {Mark[]} */
    const marks = game.isOver
      ? endMarks(position, game.mineCells ?? [], game.exploded, game.won)
      : [...this.#overlay.marks, ...this.#coach.marks, ["pressed", this.#pressed]];
    if (game.start && game.isUnderWay && !game.hasBegun) marks.push(["start", [game.start]]);
    this.board.show(position, analysis, marks);
    this.board.grid.classList.toggle("playable", !game.isOver);
    const mood = this.#pressed.length || this.#isDealing ? "tense" : "calm";
    byId("face").dataset.mood = game.won ? "won" : game.lost ? "lost" : mood;
    byId("next-game").hidden = !game.mineCells || this.#setup.matches(game.choices);
    byId("play-review").hidden = !game.isOver;
    byId("next-board").hidden = this.#nextBoards.length === 0;
    fill(byId("next-board"), `Next board (${this.#nextBoards.length} left)`);
    find("share-board", HTMLButtonElement).disabled = !game.mineCells;
    byId("flag-mode").hidden = game.isOver;
    fill(byId("counter"), String(game.minesLeft));
    fill(byId("game-state"), this.#caption());
    const unanswered = failure && !analysis && paragraph(sentence(failure));
    fill(byId("play-guesses"), unanswered, ...guessesParts(this.#overlay));
  }

  #caption() {
    const { milliseconds } = this.#clock;
    return captionOf(this.game, {
      milliseconds,
      isDealing: this.#isDealing,
      isFlagMode: this.#isFlagMode,
    });
  }
}
