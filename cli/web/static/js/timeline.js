/** The slider under a review, with a bar for each click that took a risk. */

/** @import { Click } from "./types.js" */
import { byId, input, make, onClick } from "./dom.js";
import { percent } from "./wording.js";

/** @param {Click} click */
export const isMistake = ({ verdict }) => ["needless-guess", "provable-mine"].includes(verdict);

export class Timeline {
  #slider = input("timeline");
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#slider.addEventListener("input", () => this.go(this.step));
    onClick("first-click", () => this.go(0));
    onClick("previous-click", () => this.go(this.step - 1));
    onClick("next-click", () => this.go(this.step + 1));
    onClick("last-click", () => this.go(this.#end));
  }

  /** The index of the click that is about to be made. One past the last is the end. */
  get step() {
    return this.#slider.valueAsNumber;
  }

  get #end() {
    return Number(this.#slider.max);
  }

  /** @param {Click[]} clicks */
  show(clicks) {
    this.#slider.max = String(clicks.length);
    const bars = clicks.flatMap((click, step) => {
      if (click.probability === 0) return [];
      const bar = make("span", isMistake(click) ? "bad" : "");
      bar.style.left = `${(100 * step) / clicks.length}%`;
      bar.style.height = `${100 * click.probability}%`;
      bar.title = `Click ${step + 1}: ${percent(click.probability)} risk`;
      bar.addEventListener("click", () => this.go(step));
      return [bar];
    });
    byId("risks").replaceChildren(...bars);
    byId("risks").hidden = bars.length === 0;
  }

  /** @param {number} step the slider keeps it in range */
  go(step) {
    this.#slider.valueAsNumber = step;
    const isEnd = this.step === this.#end;
    this.#slider.ariaValueText = isEnd ? "The end" : `Click ${this.step + 1} of ${this.#end}`;
    this.#onChange();
  }
}
