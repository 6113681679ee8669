/** How each cell is drawn, and what a screen reader says of it. */

/** @import { Analysis, Cell } from "./types.js" */
/** @import { Position } from "./grid.js" */
import { block, cellAt, FLAG, indexOf, isOpen, symbolAt } from "./grid.js";
import { shortPercent } from "./wording.js";

/** @typedef {{classes: string, text: string, label: string}} Look */

/**
 * Cells to draw in one way. The name is a class in `board.css`.
 * @typedef {[name: string, cells: Cell[]]} Mark
 */

/** @type {Record<string, string>} */
const SPOKEN = {
  safe: "safe",
  mine: "certain mine",
  best: "recommended guess",
  rival: "rival guess",
  clue: "used in the proof",
  used: "proven earlier",
  target: "explained",
  conflict: "in conflict",
  doubt: "read with doubt",
  laid: "mine",
  exploded: "exploded",
  misflagged: "wrong",
  clicked: "clicked",
  start: "start here",
  missed: "wrong",
  toflag: "set or take off a flag",
};

/** @type {(symbol: string) => Look} */
export function plainLook(symbol) {
  if (symbol === FLAG) return { classes: "cell flag", text: "", label: "flag" };
  if (!isOpen(symbol)) return { classes: "cell", text: "", label: "hidden" };
  return { classes: `cell open n${symbol}`, text: symbol === "0" ? "" : symbol, label: symbol };
}

/**
 * @param {Position} position
 * @param {Analysis | null} analysis
 * @param {Mark[]} marks
 */
export function looksOf(position, analysis, marks) {
  const looks = Array.from(position.cells, plainLook);
  if (analysis?.probabilities) addRisks(looks, position, analysis.probabilities);
  // For a moment the analysis may be of the position before, in which more cells were hidden.
  /** @param {Cell[]} cells */
  const unopened = (cells) => cells.filter((cell) => !isOpen(symbolAt(position, cell)));
  /** @type {Mark[]} */
  const proven = [
    ["safe", unopened(analysis?.safe ?? [])],
    ["mine", unopened(analysis?.certain_mines ?? [])],
    ["conflict", analysis?.conflict?.cells ?? []],
  ];
  for (const [name, cells] of [...proven, ...marks]) {
    for (const index of new Set(cells.map((cell) => indexOf(position, cell)))) {
      const look = looks[index];
      if (!look || look.classes.split(" ").includes(name)) continue;
      look.classes += ` ${name}`;
      if (name in SPOKEN) look.label += `, ${SPOKEN[name]}`;
    }
  }
  return looks;
}

/**
 * @param {Look[]} looks
 * @param {Position} position
 * @param {(number | null)[][]} probabilities
 */
function addRisks(looks, position, probabilities) {
  const { cells } = position;
  looks.forEach((look, index) => {
    const cell = cellAt(position, index);
    const chance = probabilities[cell[0]][cell[1]];
    if (!chance || chance === 1 || isOpen(cells[index])) return;
    look.label += `, ${shortPercent(chance)}% risk`;
    if (cells[index] === FLAG) return;
    // Cells that touch no clue all have one risk, so they stay in the background.
    const isNear = block(position, cell).some((other) => isOpen(symbolAt(position, other)));
    look.classes += isNear ? ` risk r${Math.floor(chance * 10)}` : " risk far";
    look.text = shortPercent(chance);
  });
}
