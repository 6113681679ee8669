/** The chance of winning: from the position, and by opening the cell that is selected. */

/** @import { Advice, Cell, FlagsQuestion, Guess } from "./types.js" */
/** @import { Failure } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Overlay } from "./overlay.js" */
import { ask, Latest, pause } from "./api.js";
import { chanceNote } from "./cards.js";
import { byId, fill, make } from "./dom.js";
import { figures, heading, paragraph, table, tag, waiting } from "./parts.js";
import { cellName, percent, sentence, winChance } from "./wording.js";

const TYPING_MS = 300; // the search is too much work to start between two keystrokes

export class Chances {
  #ofPosition = new Latest();
  #ofCell = new Latest();
  #failureParts;

  /** @param {(failure: Failure) => Child[]} failureParts */
  constructor(failureParts) {
    this.#failureParts = failureParts;
  }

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
    const safe = current?.layouts && current.best?.probability === 0 && current.best.cell;
    if (!safe) return;
    this.#ofPosition.start(
      async (signal) => {
        await pause(TYPING_MS, signal);
        showWin(await ask("advise", { ...question, cells: [safe] }, signal));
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
      (_, failure) => fill(card, title(), ...this.#failureParts(failure)),
    );
  }
}

/** @param {Advice} advice */
function showWin({ guesses: [move] }) {
  if (!move || move.win_estimate === null) return;
  const kind = move.win_chance === null ? "estimate" : "exact";
  fill(byId("win"), make("b", "", percent(move.win_estimate)), " to win ", tag(kind));
}

/**
 * @param {Advice} advice
 * @param {Guess} own
 */
function cellParts({ guesses: [move], cell_reasons: [reason], caveat }, own) {
  const isMove = own === move || own.probability + move.probability === 0; // safe cells are alike
  const compared = (isMove ? [own] : [own, move]).filter((guess) => guess.win_estimate !== null);
  /** @type {(guess: Guess) => [string, string]} */
  const win = (guess) => [winChance(guess), guess === own ? "to win" : `by ${cellName(move.cell)}`];
  const rows = own.outcomes.map(({ clue, chance, text }) => [String(clue), percent(chance), text]);
  if (own.probability) rows.push(["Mine", percent(own.probability), "the game is lost"]);
  return [
    figures([[percent(own.probability), "risk"], ...compared.map(win)]),
    own.probability > 0 && reason && paragraph(sentence(reason)),
    table(["Shows", "Chance", "And then"], rows),
    chanceNote(compared, caveat),
  ];
}
