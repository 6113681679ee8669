/** The fields for the mine total and the density, and what is wrong with their text. */

/** @import { Draft } from "./draft.js" */
import { byId, fill, input } from "./dom.js";
import { isDensity, LEAST_DENSITY } from "./draft.js";
import { questionOf } from "./grid.js";
import { paragraph } from "./parts.js";

export class Amounts {
  #total = input("total");
  #density = input("density");

  /**
   * A text that is no such number counts as none, and not as the digits that it began with.
   * @param {(field: "total" | "density", value: number | null) => void} onType
   */
  constructor(onType) {
    this.#density.min = String(LEAST_DENSITY);
    this.#density.max = String(100 - LEAST_DENSITY);
    for (const name of /** @type {const} */ (["total", "density"])) {
      const field = input(name);
      field.addEventListener("input", () => {
        onType(name, field.value && field.validity.valid ? field.valueAsNumber : null);
      });
    }
  }

  /**
   * Put the draft's numbers in place of whatever was typed.
   * @param {Draft} draft
   */
  reset({ position, density }) {
    this.#total.value = String(position.mineCount ?? "");
    this.#density.value = String(density ?? "");
  }

  /** @param {Draft} draft */
  show({ position, density }) {
    const { width, height, cells, cropped } = position;
    this.#total.max = String(cells.length);
    const hasTotal = cropped.length === 0;
    const hasDensity = questionOf(position).mine_count === null;
    byId("total-field").hidden = !hasTotal;
    byId("density-field").hidden = !hasDensity;
    const problems = [
      hasTotal &&
        !this.#total.validity.valid &&
        `That total is not used: a ${width}×${height} board has 0 to ${cells.length} mines.`,
      hasDensity &&
        !this.#density.validity.valid &&
        "That density is not used: it must be above 0% and below 100%.",
      hasDensity &&
        density !== null &&
        isDensity(density) &&
        density < 1 &&
        `${density}% is one mine in ${Math.round(100 / density)} cells. Expert has about 21%.`,
    ];
    fill(byId("amount-problems"), ...problems.map((text) => text && paragraph(text, "warning")));
  }
}
