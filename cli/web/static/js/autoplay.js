/** A built-in strategy plays the game, one cell at a time. */

/** @import { Cell, Status } from "./types.js" */
/** @import { Game } from "./game.js" */
import { ask, Latest, pause } from "./api.js";
import { byId, fill, input, onClick, select } from "./dom.js";
import { isOpen, questionOf } from "./grid.js";
import { paragraph } from "./parts.js";
import { showAlert } from "./toasts.js";
import { sentence } from "./wording.js";

const PAUSES_MS = [1000, 400, 120, 30, 0]; // for each speed

export class Autoplay {
  /** @type {Cell[]} the rest of the last choice: several cells are named only if all are safe */
  #chosen = [];
  #isRunning = false;
  #latest = new Latest();
  #strategy = select("strategy");
  #game;
  #open;

  /**
   * @param {Status} status
   * @param {() => Game} game
   * @param {(cells: Cell[]) => Promise<boolean>} open whether it could
   */
  constructor({ strategies }, game, open) {
    this.#game = game;
    this.#open = open;
    this.#strategy.append(...strategies.toReversed().map((name) => new Option(name)));
    this.#strategy.addEventListener("change", () => {
      this.#chosen = [];
    });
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
    this.#chosen = [];
    this.#showRunning(false);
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
    this.#chosen = this.#chosen.filter((cell) => !isOpen(game.symbol(cell)));
    if (game.start && !isOpen(game.symbol(game.start))) this.#chosen = [game.start];
    if (!this.#chosen.length) {
      const question = { ...questionOf(game.position), strategy: this.#strategy.value };
      const { cells, warnings } = await ask("choose", question, signal);
      this.#chosen = cells;
      if (warnings.length) this.#warn(warnings);
    }
    const atOnce = PAUSES_MS[input("speed").valueAsNumber] === 0 && this.#isRunning;
    const cells = this.#chosen.splice(0, atOnce ? this.#chosen.length : 1);
    return cells.length > 0 && this.#open(cells);
  }

  /** @param {boolean} isRunning */
  #showRunning(isRunning) {
    this.#isRunning = isRunning;
    byId("run").textContent = isRunning ? "Stop" : "Run";
  }
}
