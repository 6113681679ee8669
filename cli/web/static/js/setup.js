/** The choices that a game starts from: its level, the rule for the first click, no guessing. */

/** @import { Size, Status } from "./types.js" */
import { find, input } from "./dom.js";
import { parseSize, sizeText } from "./grid.js";
import { askSize, levelsOf } from "./sizes.js";

const CUSTOM = "custom";

export class Setup {
  #level = find("level", HTMLSelectElement);
  #rule = find("rule", HTMLSelectElement);
  #ownSize = new Option();

  /**
   * @param {Status} status
   * @param {() => void} onChange
   */
  constructor(status, onChange) {
    const levels = levelsOf(status);
    this.size = levels[0].size;
    this.#level.append(
      ...levels.map(({ size, label }) => new Option(label, sizeText(size))),
      new Option("Custom…", CUSTOM),
    );
    this.#level.addEventListener("change", async () => {
      const { value } = this.#level;
      const size = value === CUSTOM ? await askSize(status, this.size) : parseSize(value);
      this.show(size ?? this.size, this.rule, this.noGuess);
      if (size) onChange();
    });
    this.#rule.addEventListener("change", onChange);
    input("no-guess").addEventListener("change", onChange);
  }

  get rule() {
    return this.#rule.value;
  }

  get noGuess() {
    return input("no-guess").checked;
  }

  /**
   * @param {Size} size
   * @param {string} rule
   * @param {boolean} noGuess
   */
  show(size, rule, noGuess) {
    this.size = size;
    this.#ownSize.remove();
    this.#level.value = sizeText(size);
    if (!this.#level.value) {
      const text = `${size.width}×${size.height}, ${size.mineCount} mines`;
      this.#level.add(Object.assign(this.#ownSize, { text, value: sizeText(size) }), 0);
      this.#ownSize.selected = true;
    }
    this.#rule.value = rule;
    this.#rule.selectedIndex = Math.max(this.#rule.selectedIndex, 0);
    input("no-guess").checked = noGuess;
  }
}
