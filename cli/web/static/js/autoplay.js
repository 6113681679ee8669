/** A built-in strategy plays the game, one click at a time. */

/** @import { Status } from "./types.js" */
/** @import { Game, Move } from "./game.js" */
import { ask, Latest, pause } from "./api.js";
import { byId, fill, input, onClick, select } from "./dom.js";
import { movesIn, opening } from "./game.js";
import { isOpen, questionOf } from "./grid.js";
import { paragraph } from "./parts.js";
import { showAlert } from "./toasts.js";
import { sentence } from "./wording.js";

const EFFICIENT = "efficient";
const PAUSES_MS = [1000, 400, 120, 30, 0]; // for each speed

export class Autoplay {
  /** @type {Move[]} the rest of the last choice: several are named only if all are safe */
  #chosen = [];
  #isRunning = false;
  #latest = new Latest();
  #strategy = select("strategy");
  #game;
  #play;

  /**
   * @param {Status} status
   * @param {() => Game} game
   * @param {(moves: Move[]) => Promise<boolean>} play whether it could
   */
  constructor({ strategies }, game, play) {
    this.#game = game;
    this.#play = play;
    this.#strategy.append(...strategies.toReversed().map((name) => new Option(name)));
    this.#strategy.add(new Option("best, in the fewest clicks", EFFICIENT), 1);
    this.#strategy.addEventListener("change", () => this.#forget());
    onClick("step", () => this.step());
    onClick("run", () => this.toggle());
  }

  step() {
    this.#showRunning(false);
    this.#start(async (signal) => void (await this.#move(signal)));
  }

  toggle() {
    if (this.#isRunning) return this.stop();
    this.#showRunning(true);
    this.#start(async (signal) => {
      while ((await this.#move(signal)) && !signal.aborted) {
        await pause(PAUSES_MS[input("speed").valueAsNumber], signal);
      }
      if (!signal.aborted) this.stop();
    });
  }

  /** Stop, and forget what was chosen. */
  stop() {
    this.#latest.cancel();
    this.#forget();
    this.#showRunning(false);
  }

  #forget() {
    this.#chosen = [];
    fill(byId("autoplay-saving"));
  }

  /** Another game begins, of which the warnings say nothing. */
  reset() {
    this.#warn([]);
  }

  /**
   * Not as a toast, which the move itself would clear.
   * @param {string[]} warnings
   */
  #warn(warnings) {
    fill(
      byId("autoplay-warnings"),
      ...warnings.map((text) => paragraph(sentence(text), "warning")),
    );
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #start(work) {
    this.#latest.start(work, (failure) => {
      this.stop();
      showAlert(sentence(failure));
    });
  }

  /** @param {AbortSignal} signal */
  async #move(signal) {
    const game = this.#game();
    if (game.isOver) return false;
    this.#chosen = this.#chosen.filter(([action, row, col]) => {
      return action !== "open" || !isOpen(game.symbol([row, col]));
    });
    if (game.start && !game.hasBegun) this.#chosen = opening([game.start]);
    if (!this.#chosen.length) this.#chosen = await this.#choose(game, signal);
    const atOnce = PAUSES_MS[input("speed").valueAsNumber] === 0 && this.#isRunning;
    const moves = this.#chosen.splice(0, atOnce ? this.#chosen.length : 1);
    return moves.length > 0 && this.#play(moves);
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   * @returns {Promise<Move[]>}
   */
  async #choose(game, signal) {
    const [question, strategy] = [questionOf(game.position), this.#strategy.value];
    if (strategy === EFFICIENT) {
      const advice = await ask("efficient", question, signal);
      fill(byId("autoplay-saving"), paragraph(advice.text, "muted"));
      return movesIn(advice);
    }
    const { cells, warnings } = await ask("choose", { ...question, strategy }, signal);
    if (warnings.length) this.#warn(warnings);
    return opening(cells);
  }

  /** @param {boolean} isRunning */
  #showRunning(isRunning) {
    this.#isRunning = isRunning;
    byId("run").textContent = isRunning ? "Stop" : "Run";
  }
}
