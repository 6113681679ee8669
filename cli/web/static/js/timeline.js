/** The slider under a review, with the chance of winning and a bar for each risk taken. */

/** @import { Review } from "./types.js" */
import { byId, input, make, onClick, shape } from "./dom.js";
import { isNeedless } from "./verdicts.js";
import { percent } from "./wording.js";

export class Timeline {
  #slider = input("timeline");
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#slider.addEventListener("input", () => this.go(this.step));
    byId("graph").addEventListener("click", ({ clientX }) => {
      const { left, width } = byId("graph").getBoundingClientRect();
      this.go(Math.round(((clientX - left) / width) * this.#end));
    });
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

  /** @param {Review} review */
  show({ clicks, final_estimate }) {
    this.#slider.max = String(clicks.length);
    const bars = clicks.flatMap((click, step) => {
      if (click.probability === 0) return [];
      const bar = make("span", isNeedless(click) ? "bad" : "");
      bar.style.left = `${(100 * step) / clicks.length}%`;
      bar.style.height = `${100 * click.probability}%`;
      bar.title = `Click ${step + 1}: ${percent(click.probability)} risk`;
      return [bar];
    });
    const chances = [...clicks.map((click) => click.win_estimate), final_estimate];
    byId("graph").replaceChildren(curve(chances), ...bars);
    byId("graph-title").textContent = chances.slice(1).includes(null)
      ? "Risks, and the chance of winning where known"
      : "Estimated chance of winning, from 0 to 100%";
  }

  /** @param {number} step the slider keeps it in range */
  go(step) {
    this.#slider.valueAsNumber = step;
    byId("graph").style.setProperty("--now", `${(100 * this.step) / (this.#end || 1)}%`);
    const isEnd = this.step === this.#end;
    this.#slider.ariaValueText = isEnd ? "The end" : `Click ${this.step + 1} of ${this.#end}`;
    this.#onChange();
  }
}

/**
 * A line through the chances, which breaks where one is not known.
 * @param {(number | null)[]} chances
 */
function curve(chances) {
  const strokes = chances.map((chance, step) => {
    const pen = typeof chances[step - 1] === "number" ? "L" : "M";
    return chance === null ? "" : `${pen}${step} ${(1 - chance).toFixed(4)}`;
  });
  const viewBox = `0 0 ${Math.max(chances.length - 1, 1)} 1`;
  const drawing = shape("svg", { viewBox, preserveAspectRatio: "none" });
  drawing.append(shape("path", { d: strokes.join("") }));
  return drawing;
}
