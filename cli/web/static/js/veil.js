/** What Analyse shows while its answer is hidden: a button that tells one thing more each time. */

/** @import { Cell, Help, CountQuestion } from "./types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Failure } from "./api.js" */
import { ask, Latest } from "./api.js";
import { byId, fill, input, onClick } from "./dom.js";
import { waiting } from "./parts.js";
import { tipMarks, tipParts } from "./tips.js";

export class Veil {
  /** @type {Help | null} */
  #help = null;
  #shown = 0;
  #isLifted = false;
  #latest = new Latest();
  #view;

  /**
   * @param {object} view
   * @param {(focus: Cell[]) => void} view.draw
   * @param {() => void} view.solve
   * @param {(failure: Failure) => Child[]} view.failureParts
   */
  constructor(view) {
    this.#view = view;
    input("hide-answer").addEventListener("change", () => {
      this.lower();
      view.solve();
    });
    onClick("show-answer", () => {
      this.#isLifted = true;
      view.solve();
    });
    onClick("next-tip", () => this.#tell());
  }

  get isDown() {
    return input("hide-answer").checked && !this.#isLifted;
  }

  get marks() {
    return this.#help ? tipMarks(this.#help, this.#shown) : [];
  }

  /** Hide the answer again, if that is the choice: the position is another one. */
  lower() {
    this.#isLifted = false;
  }

  clear() {
    this.#latest.cancel();
    [this.#help, this.#shown] = [null, 0];
    byId("veil").hidden = true;
    fill(byId("tips"));
  }

  /** Show that help is on its way. */
  wait() {
    byId("veil").hidden = false;
    this.#show(waiting("Thinking…"));
  }

  /** @param {CountQuestion} question */
  follow(question) {
    this.#latest.start(
      async (signal) => {
        this.#help = await ask("help", question, signal);
        this.#show();
      },
      (_, failure) => this.#show(...this.#view.failureParts(failure)),
    );
  }

  #tell() {
    const tip = this.#help?.tips[this.#shown];
    if (!this.#help || !tip) return;
    this.#shown++;
    this.#show(...tipParts(this.#help, this.#shown).toReversed());
    this.#view.draw(tip.cells);
  }

  /** @param {Child[]} parts */
  #show(...parts) {
    const next = this.#help?.tips[this.#shown];
    if (!next && document.activeElement === byId("next-tip")) byId("show-answer").focus();
    byId("next-tip").hidden = !next;
    fill(byId("next-tip"), next?.label);
    fill(byId("tips"), ...parts);
  }
}
