/** The solver's answers in words: the verdict, the guesses, and the backends' agreement. */

/** @import { Advice, Analysis, Cell, Check } from "./types.js" */
/** @import { Position } from "./grid.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Child } from "./dom.js" */
import { make } from "./dom.js";
import { isOpen } from "./grid.js";
import { figures, heading, headline, paragraph, table, tag, waiting } from "./parts.js";
import {
  agreeing,
  cellName,
  counted,
  duration,
  percent,
  sentence,
  winChance,
  worded,
} from "./wording.js";

const MOST_NAMED = 8;

/**
 * @param {Overlay} overlay
 * @param {Position} position
 * @returns {Child[]}
 */
export function verdictParts({ analysis, advice, failure }, position) {
  if (!analysis) {
    return failure ? [headline("No answer"), paragraph(sentence(failure))] : [waiting("Counting…")];
  }
  const { conflict, safe, certain_mines, wrong_flags, layouts, notice: limit, complete } = analysis;
  if (conflict) {
    const cause = worded(conflict.notice);
    return [headline("Contradiction", "conflicting"), paragraph(sentence(cause))];
  }
  const missing = position.cropped.length ? "a density" : "the mine total";
  const unopened = [...position.cells].filter((symbol) => !isOpen(symbol)).length;
  const unproven = Math.max(unopened - safe.length - certain_mines.length, 0);
  return [
    complete || safe.length
      ? verdictHeadline(safe.length, unproven, advice)
      : headline("No safe cell found yet"),
    figures([
      [String(certain_mines.length), `certain ${agreeing(certain_mines.length, "mine")}`],
      [String(unproven), "unproven"],
      [layouts === null ? "–" : largeNumber(layouts), layouts === "1" ? "layout" : "layouts"],
    ]),
    wrong_flags.length > 0 && paragraph(`Flagged, but safe: ${named(wrong_flags)}.`, "warning"),
    limit && paragraph(`No percentages: ${worded(limit)}.`, "warning"),
    limit && paragraph(proofStatus(analysis), "muted"),
    !limit && !analysis.probabilities && paragraph(`Give ${missing} to see percentages.`, "muted"),
  ];
}

/** @param {Analysis} analysis one that reached a limit */
function proofStatus({ complete, best }) {
  const extent = complete ? "no other cell can be" : "there may be more";
  const move = best ? ` ${cellName(best.cell)} is safe to open.` : "";
  return `The marked cells are proven, and ${extent}.${move}`;
}

/**
 * @param {number} safe
 * @param {number} unproven
 * @param {Advice | null} advice
 */
function verdictHeadline(safe, unproven, advice) {
  if (safe) return headline(counted(safe, "safe cell"), "good");
  if (!unproven) return headline("Nothing left to open", "good");
  const best = advice?.guesses[0];
  return headline(best ? `No safe cell: try ${cellName(best.cell)}` : "No safe cell");
}

/** @param {string} digits */
function largeNumber(digits) {
  if (digits.length < 10) return Number(digits).toLocaleString("en");
  const [lead, carry] = Number(`${digits[0]}.${digits.slice(1, 9)}`)
    .toExponential(2)
    .split("e");
  const power = String(digits.length - 1 + Number(carry));
  const spoken = { role: "img", ariaLabel: `${lead} times 10 to the power ${power}` };
  return Object.assign(make("span", "", `${lead} × 10`, make("sup", "", power)), spoken);
}

/** @param {Cell[]} cells */
function named(cells) {
  const more = cells.length > MOST_NAMED ? ` and ${cells.length - MOST_NAMED} more` : "";
  return cells.slice(0, MOST_NAMED).map(cellName).join(" ") + more;
}

/**
 * @param {Overlay} overlay
 * @returns {Child[]}
 */
export function guessesParts({ analysis, advice, awaited, failure }) {
  if (awaited === "advice") return [heading("Best guesses"), waiting("Weighing the guesses…")];
  if (analysis && failure) return [heading("Best guesses"), paragraph(sentence(failure))];
  return advice?.guesses.length ? [heading("Best guesses"), ...adviceParts(advice)] : [];
}

/** @param {Advice} advice */
export function adviceParts({ guesses, reason, comparisons, caveat, fifty_fifties, dead_cells }) {
  const rows = guesses.map((guess) => {
    const { cell, probability, progress } = guess;
    return [cellName(cell), percent(probability), percent(progress), winChance(guess)];
  });
  const isEstimate = guesses.some((guess) => guess.win_chance === null);
  const ranking = table(["Cell", "Risk", "Safe move next", "Win"], rows);
  ranking.tBodies[0].rows[0].className = "chosen";
  return [
    ranking,
    ...[reason, ...comparisons].map((text) => text && paragraph(sentence(text), "muted")),
    ...fifty_fifties.map((cells) => paragraph(`A forced 50/50: ${named(cells)}.`, "muted")),
    dead_cells.length > 0 &&
      paragraph(`Dead cells, which can tell you nothing new: ${named(dead_cells)}.`, "muted"),
    isEstimate && paragraph(sentence(caveat ?? "≈ marks an estimate"), "muted"),
  ];
}

/** @type {Record<string, string>} */
const STATUSES = { answered: "answered", "no-layout": "no layout", limit: "gave up" };

/** @param {Check} check */
export function checkParts({ agree, complete, backends, confirmation, disagreements }) {
  const finished = backends.filter((run) => run.status !== "limit" || run.proven?.complete).length;
  const agreement = complete ? "All agree" : `The ${finished} that answered agree`;
  const verdict = finished > 1 ? tag(agreement, "good") : tag("Nothing to compare");
  const rows = backends.map(({ backend, status, seconds, proven }) => {
    const result = proven?.complete ? "proved, no count" : STATUSES[status];
    return [backend, result, duration(seconds)];
  });
  const confirmed = confirmation?.limit
    ? "CP-SAT ran out of time to confirm the proven cells."
    : confirmation?.cells &&
      `CP-SAT confirmed ${counted(confirmation.cells, "proven cell")} on the raw constraints.`;
  return [
    heading("Backends", agree ? verdict : tag("They disagree", "bad")),
    table(["Backend", "Result", "CPU time"], rows),
    ...disagreements.map(({ text }) => paragraph(sentence(text), "warning")),
    confirmed ? paragraph(confirmed, "muted") : null,
  ];
}
