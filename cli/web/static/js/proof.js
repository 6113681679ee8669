/** A proof, in words and on the board. */

/** @import { Proof } from "./types.js" */
/** @import { Mark } from "./looks.js" */
import { make } from "./dom.js";
import { heading, paragraph, tag, withPlaces } from "./parts.js";
import { cellName, counted } from "./wording.js";

const MOST_UNFOLDED = 2; // earlier steps

/** @type {Record<string, string>} */
const KINDS = { flag: "trusted flag", total: "mine total" };

/** @param {Proof} proof */
export function proofParts({ hint, explanations }) {
  const earlier = new Map(explanations.map(({ step, text }) => [step, text]));
  earlier.delete(hint.step);
  const steps = [...earlier.values()].map((text) => make("li", "", ...withPlaces(text)));
  const list = make("ol", "steps", ...steps);
  const summary = make("summary", "", counted(steps.length, "earlier step"));
  return [
    heading(
      `${cellName(hint.cell)} is ${hint.mine ? "a mine" : "safe"}`,
      hint.pattern && tag(hint.pattern, "good"),
      tag(KINDS[hint.kind] ?? hint.kind.replace("-", " ")),
    ),
    steps.length > MOST_UNFOLDED ? make("details", "", summary, list) : steps.length > 0 && list,
    paragraph(hint.text, "argument"),
  ];
}

/**
 * The clues that a proof reads, which give away nothing of what it proves.
 * @param {Proof} proof
 * @returns {Mark[]}
 */
export function clueMarks({ hint, explanations }) {
  const own = new Set(hint.clues.map(cellName));
  const clues = explanations.flatMap((explanation) => explanation.clues);
  return [
    ["clue", clues],
    ["earlier", clues.filter((clue) => !own.has(cellName(clue)))],
  ];
}

/**
 * @param {Proof | null} proof
 * @returns {Mark[]}
 */
export function proofMarks(proof) {
  if (!proof) return [];
  /** @param {boolean} mine */
  const proven = (mine) => proof.explanations.filter((e) => e.mine === mine).map((e) => e.cell);
  return [
    ["safe", proven(false)],
    ["mine", proven(true)],
    ...clueMarks(proof),
    ["used", proof.hint.uses],
    ["target", [proof.hint.cell]],
  ];
}
