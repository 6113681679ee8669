/** Numbers, cells and the library's messages, as the page words them. */

/** @import { Cell } from "./types.js" */

/** @param {Cell} cell */
export const cellName = ([row, col]) => `(${row},${col})`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const agreeing = (count, noun) => (count === 1 ? noun : `${noun}s`);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${agreeing(count, noun)}`;

/**
 * A chance that reads as 0% or 100% only if it is.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/**
 * An unproven chance, in the room that a cell has.
 * @param {number} chance
 */
export function shortPercent(chance) {
  if (chance < 0.01) return "<1";
  return chance > 0.99 ? ">99" : String(Math.round(chance * 100));
}

/**
 * The library's advice names options of the command line. The page has controls for them.
 * @type {[RegExp, string][]}
 */
const ADVICE = [
  [/without --trust-flags/, "if flags are not trusted"],
  [/name the sides (on which it goes on, as in|with) --crop.*/, "mark its cropped sides"],
  [/give --crop none/, "unmark the cropped sides"],
  [/give the mine total with --mines/, "type the mine total under Mines"],
  [/say so with --dialect/, "write it as '?'"],
  [/[;,] (give|or say what it means with|say which with) --dialect.*/, ""],
  [/, or --density in place of the mine total/, ""],
  [/its --json holds/, "the JSON of mines solve holds"],
  [/give a longer --timeout/, "start mines serve with a longer timeout"],
];

/**
 * One of the library's messages as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  const text = ADVICE.reduce((text, [flag, control]) => text.replace(flag, control), message);
  return capital(text) + (/[.?]$/.test(text) ? "" : ".");
}

/**
 * The dialects that a message offers for an ambiguous grid.
 * @param {string} message
 */
export function offeredDialects(message) {
  return [...message.matchAll(/--dialect '?([^\s']+=[a-z]+)'?/g)].map((match) => match[1]);
}
