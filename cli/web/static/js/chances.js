/** The chance of winning: from the position, and by opening the cell that is selected. */

/** @import { Advice, Cell, FlagsQuestion, Guess, Outcome } from "./types.js" */
/** @import { Overlay } from "./overlay.js" */
import { ask, Latest, pause } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { figures, heading, paragraph, table, tag, waiting } from "./parts.js";
import { cellName, counted, percent, sentence, winChance } from "./wording.js";

const TYPING_MS = 300; // the search is too much work to start between two keystrokes

export class Chances {
  #ofPosition = new Latest();
  #ofCell = new Latest();

  clear() {
    this.#ofPosition.cancel();
    this.#ofCell.cancel();
    fill(byId("win"));
    fill(byId("cell-chance"));
  }

  /**
   * @param {FlagsQuestion} question
   * @param {Overlay} overlay which has the advice, if a guess is needed
   */
  showPosition(question, { current, advice }) {
    if (advice) return showWin(advice);
    if (!current?.layouts || !current.safe.length) return;
    this.#ofPosition.start(
      async (signal) => {
        await pause(TYPING_MS, signal);
        showWin(await ask("advise", { ...question, cells: current.safe.slice(0, 1) }, signal));
      },
      () => fill(byId("win"), make("span", "muted", "No chance of winning is known")),
    );
  }

  /**
   * @param {FlagsQuestion} question
   * @param {Cell | null} cell one that may be safe; null for none
   */
  showCell(question, cell) {
    const card = byId("cell-chance");
    this.#ofCell.cancel();
    if (!cell) return fill(card);
    const title = () => heading(`If you open ${cellName(cell)}`);
    fill(card, title(), waiting("Weighing it…"));
    this.#ofCell.start(
      async (signal) => {
        await pause(TYPING_MS, signal);
        const advice = await ask("advise", { ...question, cells: [cell] }, signal);
        const own = advice.guesses.find((guess) => String(guess.cell) === String(cell));
        fill(card, ...(own ? [title(), ...cellParts(advice, own)] : []));
      },
      (failure) => fill(card, title(), paragraph(sentence(failure))),
    );
  }
}

/** @param {Advice} advice */
function showWin({ guesses: [move], caveat }) {
  if (!move) return;
  const kind = move.win_chance !== null ? "exact" : caveat ? "rough estimate" : "estimate";
  fill(byId("win"), make("b", "", percent(move.win_estimate)), " to win ", tag(kind));
}

/**
 * @param {Advice} advice
 * @param {Guess} own
 */
function cellParts({ guesses: [move], safest, reason, comparisons, caveat }, own) {
  const isMove = own === move || own.probability + move.probability === 0; // safe cells are alike
  const why = isMove || String(own.cell) === String(safest) ? reason : comparisons.at(-1);
  /** @type {(guess: Guess) => [string, string]} */
  const win = (guess) => [winChance(guess), guess === own ? "to win" : `by ${cellName(move.cell)}`];
  const rows = own.outcomes.map((outcome) => {
    return [String(outcome.clue), percent(outcome.chance), whatFollows(outcome)];
  });
  if (own.probability) rows.push(["Mine", percent(own.probability), "the game is lost"]);
  return [
    figures([[percent(own.probability), "risk"], win(own), ...(isMove ? [] : [win(move)])]),
    isMove && own.probability > 0 && paragraph("This is the recommended guess."),
    why && paragraph(sentence(why)),
    table(["Shows", "Chance", "And then"], rows),
    own.win_chance === null && paragraph(sentence(caveat ?? "≈ marks an estimate"), "muted"),
  ];
}

/** @param {Outcome} outcome */
function whatFollows({ safe_cells, next_risk, fifty_fifty }) {
  if (safe_cells) return counted(safe_cells, "safe cell") + (fifty_fifty ? ", later a 50/50" : "");
  if (next_risk === null) return "the game is won";
  return fifty_fifty ? "a 50/50" : `a guess at ${percent(next_risk)} risk`;
}
