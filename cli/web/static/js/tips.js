/** Help that tells only as much as is asked: whether to guess, where to look, why, and the move. */

/** @import { Help } from "./types.js" */
/** @import { Mark } from "./looks.js" */
import { make } from "./dom.js";
import { paragraph } from "./parts.js";
import { proofMarks, proofParts } from "./proof.js";

const [WHERE, WHY] = [1, 2]; // places among the tips

/**
 * @param {Help} help
 * @param {number} shown how many tips have been asked for
 */
export const tipParts = ({ tips, proof }, shown) =>
  tips.slice(0, shown).map(({ text }, index) => {
    return index === WHY && proof ? make("div", "stack", ...proofParts(proof)) : paragraph(text);
  });

/** @type {(help: Help, shown: number) => Mark[]} */
export function tipMarks({ tips, proof, move }, shown) {
  if (shown <= WHERE || !move) return [];
  if (shown <= WHY) return [[proof ? "clue" : "rival", tips[WHERE].cells]];
  return proof ? proofMarks(proof) : [["best", [move]]];
}
