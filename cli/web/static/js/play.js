/** The Play view: a game, with the coach, the overlay and autoplay beside it. */

/** @import { Cell, Mark, Position, Status } from "./types.js" */
/** @import { Action } from "./game.js" */
import { ask, Failure, Latest } from "./api.js";
import { Autoplay } from "./autoplay.js";
import { Board } from "./board.js";
import { guessesParts } from "./cards.js";
import { Clock } from "./clock.js";
import { Coach } from "./coach.js";
import { byId, fill, input, onClick } from "./dom.js";
import { endMarks, Game } from "./game.js";
import { listenForGestures } from "./gestures.js";
import { block, FLAG, HIDDEN, isOpen, questionOf, sizeText } from "./grid.js";
import { adviceMarks, Overlay } from "./overlay.js";
import { paragraph } from "./parts.js";
import { GAME_KEY, loadGame, saveGame } from "./saved.js";
import { Setup } from "./setup.js";
import { clearAlert, showAlert } from "./toasts.js";
import { sentence } from "./wording.js";

const REVIEW_AFTER_MS = 1200; // long enough to see how the game ended

export class PlayView {
  #board = new Board("play", "Game");
  #overlay = new Overlay(() => this.#draw());
  #clock = new Clock();
  #dealing = new Latest();
  #isDealing = false;
  #reviewTimer = 0;
  #hasWarned = false;
  /** @type {Cell[]} */
  #pressed = [];
  #coach = new Coach({
    position: () => this.game.position,
    draw: (focus) => {
      this.#draw();
      if (focus) this.#board.reveal(focus);
    },
    open: (cells) => {
      this.#autoplay.stop();
      return this.#openAll(cells);
    },
    flag: (cells) => {
      for (const cell of cells) if (this.game.symbol(cell) === HIDDEN) this.game.play("flag", cell);
      this.#moved();
    },
  });
  #setup;
  #autoplay;
  #links;

  /**
   * @param {Status} status
   * @param {{review: () => void, analyse: (position: Position) => void}} links
   */
  constructor(status, links) {
    this.#links = links;
    this.#setup = new Setup(status, () => this.newGame());
    this.game = new Game(this.#setup.size);
    this.#autoplay = new Autoplay(
      status,
      () => this.game,
      (cells) => this.#openAll(cells),
    );
    this.#listen();
    this.#restore(status);
    // Another tab has moved. Following it keeps this one from saving an older game over it.
    addEventListener("storage", ({ key }) => key === GAME_KEY && this.#restore(status));
  }

  enter() {
    this.#board.fit();
    this.#refresh();
  }

  leave() {
    this.#autoplay.stop();
    this.#overlay.clear();
    this.#coach.reset(this.game.isOver);
    this.#clock.set(false);
    clearTimeout(this.#reviewTimer);
  }

  newGame() {
    clearAlert();
    this.#replace(new Game(this.#setup.size), 0);
    this.#save();
  }

  /** @param {KeyboardEvent} event */
  press({ key, ctrlKey, metaKey }) {
    const { cursor, grid } = this.#board;
    const click = () => this.#click(cursor);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      h: () => this.#coach.press(),
      o: () => input("play-overlay").click(),
      s: () => this.#autoplay.step(),
      r: () => this.#autoplay.toggle(),
      n: () => this.newGame(),
      f2: () => this.newGame(),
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
    const flagMode = byId("flag-mode");
    const flagsByTap = () => flagMode.ariaPressed === "true";
    listenForGestures(this.#board, {
      hold: (cell, chords) => this.#hold(cell, chords),
      click: (cell) => this.#click(cell, flagsByTap() && this.game.mineCells ? "flag" : "open"),
      chord: (cell) => this.#play("chord", cell),
      flag: (cell) => this.#play("flag", cell),
    });
    this.#board.onMove = () => this.#draw();
    onClick("flag-mode", () => {
      flagMode.ariaPressed = String(!flagsByTap());
    });
    onClick("face", () => this.newGame());
    onClick("hint", () => this.#coach.press());
    onClick("play-review", this.#links.review);
    onClick("play-analyse", () => this.#links.analyse(this.game.position));
    input("play-overlay").addEventListener("change", () => this.#follow());
    addEventListener("pagehide", () => this.#isUnderWay && this.#save());
  }

  get #isUnderWay() {
    return this.game.mineCells !== null && !this.game.isOver;
  }

  /** @param {Status} status */
  #restore(status) {
    try {
      const saved = loadGame(status.max_side);
      if (!saved) return;
      this.#setup.show(saved.game.size, saved.rule, saved.noGuess);
      this.#replace(saved.game, saved.milliseconds);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      showAlert(`${sentence(error.message)} Playing a new one will replace it.`);
    }
  }

  #save() {
    const { rule, noGuess } = this.#setup;
    const { milliseconds } = this.#clock;
    if (saveGame({ game: this.game, rule, noGuess, milliseconds }) || this.#hasWarned) return;
    this.#hasWarned = true;
    showAlert("The browser cannot store this game, so it will not survive a reload.");
  }

  /**
   * @param {Game} game
   * @param {number} milliseconds
   */
  #replace(game, milliseconds) {
    this.leave();
    this.#dealing.cancel();
    this.#isDealing = false;
    this.game = game;
    this.#clock.set(false, milliseconds);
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

  /**
   * @param {Cell} cell
   * @param {Action} [action] what to do unless the cell is a clue
   */
  #click(cell, action = "open") {
    this.#play(isOpen(this.game.symbol(cell)) ? "chord" : action, cell);
  }

  /**
   * A move by the player, who thereby takes over from autoplay.
   * @param {Action} action
   * @param {Cell} cell
   */
  async #play(action, cell) {
    if (this.#isDealing) return;
    this.#autoplay.stop();
    this.#board.cursor = cell;
    const needsBoard = action === "open" && this.game.symbol(cell) === HIDDEN;
    if (needsBoard && !this.game.mineCells && !(await this.#deal(cell))) return;
    if (this.game.play(action, cell)) this.#moved();
  }

  /**
   * Open cells for the coach or a strategy, whether or not they are flagged.
   * @param {Cell[]} cells
   */
  async #openAll(cells) {
    if (!this.game.mineCells && !(await this.#deal(cells[0]))) return false;
    for (const cell of cells) {
      if (this.game.symbol(cell) === FLAG) this.game.play("flag", cell);
      this.game.play("open", cell);
    }
    this.#moved();
    this.#board.reveal(cells[0]);
    return true;
  }

  /** @param {Cell} cell the first click */
  async #deal(cell) {
    if (this.#isDealing) return false;
    const { game } = this;
    const { rule, noGuess } = this.#setup;
    const question = { level: sizeText(game.size), first_click: cell, rule, no_guess: noGuess };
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
    this.#refresh();
    this.#save();
    if (!this.game.isOver || byId("play").hidden) return;
    this.#autoplay.stop();
    this.#reviewTimer = setTimeout(this.#links.review, REVIEW_AFTER_MS);
  }

  #refresh() {
    if (byId("play").hidden) return;
    this.#clock.set(this.#isUnderWay);
    this.#coach.reset(this.game.isOver);
    this.#follow();
  }

  #follow() {
    if (input("play-overlay").checked && this.#isUnderWay) {
      this.#overlay.follow(questionOf(this.game.position));
    } else this.#overlay.clear();
    this.#draw();
  }

  #draw() {
    const { game } = this;
    const { position } = game;
    const { analysis, advice, failure } = this.#overlay;
    /** @type {Mark[]} */
    const marks = game.isOver
      ? endMarks(position, game.mineCells ?? [], game.exploded, game.won)
      : [...adviceMarks(advice), ...this.#coach.marks, ["pressed", this.#pressed]];
    this.#board.show(position, analysis, marks);
    this.#board.grid.classList.toggle("playable", !game.isOver);
    const mood = this.#pressed.length || this.#isDealing ? "tense" : "calm";
    byId("face").dataset.mood = game.won ? "won" : game.lost ? "lost" : mood;
    byId("play-review").hidden = !game.isOver;
    fill(byId("counter"), String(game.minesLeft));
    fill(byId("game-state"), this.#caption());
    const unanswered = failure && !analysis && paragraph(sentence(failure));
    fill(byId("play-guesses"), unanswered, ...guessesParts(this.#overlay));
  }

  #caption() {
    if (this.game.won) return `You won, in ${(this.#clock.milliseconds / 1000).toFixed(1)} s.`;
    if (this.game.lost) return "That was a mine.";
    if (this.#isDealing) return "Laying the mines…";
    if (!this.game.mineCells) return "Open any cell to start.";
    return "Right click or long press to flag. Click a clue to open the cells around it.";
  }
}
