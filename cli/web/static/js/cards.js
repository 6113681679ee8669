/** The solver's answers in words: the verdict, the guesses, and the backends' agreement. */

/** @import { Advice, Analysis, Cell, Check, Guess } from "./types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Child } from "./dom.js" */
import { make } from "./dom.js";
import { includes, isOpen } from "./grid.js";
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
 * @param {Draft} draft
 * @returns {Child[]}
 */
export function verdictParts({ analysis, advice, failure }, { position, uncertain }) {
  if (!analysis) {
    return failure ? [headline("No answer"), paragraph(sentence(failure))] : [waiting("Counting…")];
  }
  const { conflict, safe, certain_mines, wrong_flags, layouts, notice: limit, best } = analysis;
  if (conflict) {
    const cause = worded(conflict.notice);
    return [headline("Contradiction", "conflicting"), paragraph(sentence(cause))];
  }
  const unopened = [...position.cells].filter((symbol) => !isOpen(symbol)).length;
  const unproven = Math.max(unopened - safe.length - certain_mines.length, 0);
  return [
    verdictHeadline(analysis, advice, uncertain),
    best &&
      best.probability > 0 &&
      paragraph(`It has the lowest risk, ${percent(best.probability)}.`),
    figures([
      [String(certain_mines.length), `certain ${agreeing(certain_mines.length, "mine")}`],
      [String(unproven), "unproven"],
      [layouts === null ? "–" : largeNumber(layouts), layouts === "1" ? "layout" : "layouts"],
    ]),
    wrong_flags.length > 0 && paragraph(`Flagged, but safe: ${named(wrong_flags)}.`, "warning"),
    limit && paragraph(`No percentages: ${worded(limit)}.`, "warning"),
    limit && paragraph(proofStatus(analysis), "muted"),
  ];
}

/** @param {Analysis} analysis one that reached a limit */
function proofStatus({ complete, best }) {
  const extent = complete ? "no other cell can be" : "there may be more";
  const move = best ? ` ${cellName(best.cell)} is safe to open.` : "";
  return `The marked cells are proven, and ${extent}.${move}`;
}

/**
 * @param {Analysis} analysis
 * @param {Advice | null} advice
 * @param {Cell[]} doubted
 */
function verdictHeadline({ safe, best, no_move, complete }, advice, doubted) {
  const sure = safe.filter((cell) => !includes(doubted, cell));
  if (sure.length) return headline(counted(sure.length, "safe cell"), "good");
  if (no_move === "doubted") return headline("First check the doubted cells", "conflicting");
  if (no_move === "won") return headline("Nothing left to open", "good");
  if (no_move === "beyond-crop") return headline("No move in this part of the board");
  const guess = advice?.guesses[0] ?? best;
  if (guess) return headline(`No safe cell: try ${cellName(guess.cell)}`);
  return headline(complete ? "No safe cell" : "No safe cell found yet");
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
function adviceParts({ guesses, reason, comparisons, caveat, fifty_fifties, dead_cells }) {
  const rows = guesses.map((guess) => {
    const { cell, probability, progress } = guess;
    return [cellName(cell), percent(probability), percent(progress), winChance(guess)];
  });
  const hasWin = guesses.some((guess) => guess.win_estimate !== null);
  const titles = ["Cell", "Risk", "Safe move next", ...(hasWin ? ["Win"] : [])];
  const ranking = table(
    titles,
    rows.map((row) => row.slice(0, titles.length)),
  );
  ranking.tBodies[0].rows[0].className = "chosen";
  return [
    ranking,
    ...[reason, ...comparisons].map((text) => text && paragraph(sentence(text), "muted")),
    ...fifty_fifties.map((cells) => paragraph(`A forced 50/50: ${named(cells)}.`, "muted")),
    dead_cells.length > 0 &&
      paragraph(`Dead cells, which can tell you nothing new: ${named(dead_cells)}.`, "muted"),
    chanceNote(guesses, caveat),
  ];
}

/** @type {(guesses: Guess[], caveat: string | null) => Child} */
export function chanceNote(guesses, caveat) {
  const isEstimate = guesses.some((one) => one.win_chance === null && one.win_estimate !== null);
  const note = caveat ?? (isEstimate && "≈ marks an estimate");
  return note && paragraph(sentence(note), "muted");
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
