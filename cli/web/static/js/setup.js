/** The choices that the next game starts from: its level, the first click, and no guessing. */

/** @import { Status } from "./types.js" */
/** @import { Size } from "./grid.js" */
import { input, select } from "./dom.js";
import { parseSize, sizeText } from "./grid.js";
import { askSize, levelsOf, roomForMines } from "./sizes.js";
import { counted } from "./wording.js";

const CUSTOM = "custom";

/** @typedef {{size: Size, rule: string, noGuess: boolean, difficulty: string}} Choices */

export class Setup {
  #level = select("level");
  #rule = select("rule");
  #difficulty = select("difficulty");
  #ownSize = new Option();
  #size;

  /**
   * @param {Status} status
   * @param {() => void} onChange
   */
  constructor(status, onChange) {
    const levels = levelsOf(status);
    this.#size = levels[0].size;
    this.#level.append(
      ...levels.map(({ size, label }) => new Option(label, sizeText(size))),
      new Option("Custom…", CUSTOM),
    );
    this.#level.addEventListener("change", async () => {
      const { value } = this.#level;
      const isCustom = value === CUSTOM;
      const size = isCustom
        ? await askSize(status, this.#size, this.#rule.value)
        : parseSize(value);
      const chosen = size && { ...size, mineCount: size.mineCount ?? 0 };
      this.show({ ...this.choices, size: chosen ?? this.#size });
      if (size) onChange();
    });
    for (const control of [this.#rule, input("no-guess"), this.#difficulty]) {
      control.addEventListener("change", () => {
        this.show(this.choices);
        onChange();
      });
    }
  }

  /** @returns {Choices} */
  get choices() {
    const noGuess = input("no-guess").checked;
    const difficulty = noGuess ? this.#difficulty.value : "";
    return { size: this.#size, rule: this.#rule.value, noGuess, difficulty };
  }

  /** @param {Choices | null} choices */
  matches(choices) {
    /** @param {Choices} one */
    const text = (one) => [sizeText(one.size), one.rule, one.noGuess, one.difficulty].join();
    return choices !== null && text(choices) === text(this.choices);
  }

  /** @param {Choices} choices */
  show({ size, rule, noGuess, difficulty }) {
    this.#size = size;
    this.#ownSize.remove();
    this.#level.value = sizeText(size);
    if (!this.#level.value) {
      const text = `${size.width}×${size.height}, ${counted(size.mineCount, "mine")}`;
      this.#level.add(Object.assign(this.#ownSize, { text, value: sizeText(size) }), 0);
      this.#ownSize.selected = true;
    }
    const rules = [...this.#rule.options];
    for (const option of rules) option.disabled = size.mineCount > roomForMines(size, option.value);
    const allowed = rules.filter((option) => !option.disabled).map((option) => option.value);
    this.#rule.value = allowed.includes(rule) ? rule : (allowed[0] ?? "safe");
    input("no-guess").checked = noGuess;
    this.#difficulty.value = difficulty;
    this.#difficulty.hidden = !noGuess;
  }
}
