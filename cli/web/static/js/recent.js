/** The recent games side by side: their table, and the list to choose one from. */

/** @import { Review } from "./types.js" */
/** @import { Entry } from "./games.js" */
import { button, iconButton, make } from "./dom.js";
import { heading, table, tag } from "./parts.js";
import { figure, isForced, isNeedless, solved } from "./verdicts.js";
import { capital, counted, points } from "./wording.js";

const WHEN = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @type {[title: string, value: (review: Review) => string][]} */
const COLUMNS = [
  ["Board", ({ width, height, mine_count }) => `${width}×${height}, ${mine_count}`],
  ["Result", ({ outcome }) => capital(outcome)],
  ["Seconds", ({ stats }) => figure(stats.seconds, 2)],
  ["3BV", ({ stats }) => solved(stats)],
  ["3BV/s", ({ stats }) => figure(stats.three_bv_per_second, 2)],
  ["Clicks", ({ stats }) => figure(stats.clicks)],
  ["IOE", ({ stats }) => figure(stats.ioe, 2)],
  ["Forced guesses", ({ clicks }) => String(clicks.filter(isForced).length)],
  ["Needless risks", ({ clicks }) => String(clicks.filter(isNeedless).length)],
  ["Points given away", ({ split }) => (split ? `≈${points(split.mistakes)}` : "–")],
];

/** @param {Entry} entry */
const nameOf = ({ title, isOwn, added }) =>
  isOwn && added ? `${title}, ${WHEN.format(added)}` : title;

/** @param {Entry[]} entries */
export const gameOptions = (entries) =>
  entries.map((entry) => {
    const outcome = entry.review ? `${capital(entry.review.outcome)} · ` : "";
    return new Option(outcome + nameOf(entry), entry.id);
  });

/**
 * @param {Entry[]} entries
 * @param {Record<"choose" | "remove", (entry: Entry) => void>} actions
 */
export function gamesParts(entries, { choose, remove }) {
  /** @param {Entry} entry */
  const remover = (entry) => iconButton("close", `Remove ${nameOf(entry)}`, () => remove(entry));
  const rows = entries.flatMap((entry) => {
    const { review, failure } = entry;
    if (failure) return [];
    const name = button(nameOf(entry), () => choose(entry), "link");
    name.dataset.game = entry.id;
    return [[name, ...COLUMNS.map(([, value]) => (review ? value(review) : "")), remover(entry)]];
  });
  const won = entries.filter(({ review }) => review?.won).length;
  const awaited = entries.filter(({ review, failure }) => !review && !failure).length;
  return [
    heading(
      counted(rows.length, "recent game"),
      awaited > 0 && tag(`${awaited} to come`),
      tag(`${won} won`),
    ),
    make("div", "scrolls", table(["Game", ...COLUMNS.map(([title]) => title), "Remove"], rows)),
    ...entries.map((entry) => {
      const text = `Skipped ${nameOf(entry)}: ${entry.failure}.`;
      return entry.failure && make("div", "warning offer", make("p", "", text), remover(entry));
    }),
  ];
}
