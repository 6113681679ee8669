/** A review in words: the outcome, its figures, and each click. */

/** @import { Click, Review, Stats } from "./types.js" */
import { button, make } from "./dom.js";
import { figures, heading, headline, meter, offer, paragraph, table, tag } from "./parts.js";
import { proofParts } from "./proof.js";
import { agreeing, capital, cellName, counted, percent, sentence } from "./wording.js";

/** @type {Record<string, string>} */
const TONES = { won: "good", lost: "bad" };

/** @param {Click} click */
export const isNeedless = ({ verdict }) => ["needless-guess", "provable-mine"].includes(verdict);

/** @param {Click} click */
export const isForced = ({ verdict }) => verdict === "forced-guess";

/** @param {Click} click */
function verdictTag(click) {
  const tone = isNeedless(click) ? "bad" : click.verdict === "safe" ? "good" : "";
  return tag(click.label, tone);
}

/**
 * @param {Review} review
 * @param {string} title
 */
export function outcomeParts({ outcome, summary, clicks, caveat, warnings }, title) {
  const forced = clicks.filter(isForced).length;
  const needless = clicks.filter(isNeedless).length;
  return [
    make("p", "muted", title),
    headline(capital(outcome), TONES[outcome]),
    paragraph(summary),
    figures([
      [String(forced), forced === 1 ? "forced guess" : "forced guesses"],
      [String(needless), agreeing(needless, "needless risk")],
    ]),
    caveat && paragraph(sentence(caveat), "muted"),
    ...warnings.map((warning) => paragraph(sentence(warning), "warning")),
  ];
}

/**
 * @param {Review} review
 * @param {number} step
 */
export function clickParts({ clicks }, step) {
  const click = clicks.at(step);
  if (!click) return [heading("The end"), paragraph("Step back to see each click.", "muted")];
  const deed = `${click.action === "chord" ? "A chord on" : "Opened"} ${cellName(click.cell)}`;
  const when = click.seconds === null ? "" : ` after ${click.seconds.toFixed(1)} s`;
  const proof = click.proof ?? click.safe_cell;
  return [
    heading(`Click ${step + 1} of ${clicks.length}`, verdictTag(click)),
    paragraph(`${deed}${when}${click.hit_mine ? ", and hit a mine" : ""}. ${click.text}`),
    click.chance_text && paragraph(click.chance_text, "muted"),
    proof && make("div", "stack", ...proofParts(proof)),
  ];
}

/** @type {(value: number | null, digits?: number) => string} */
export const figure = (value, digits = 0) => value?.toFixed(digits) ?? "–";

/** @param {Stats} stats */
export const solved = ({ three_bv, three_bv_solved }) =>
  three_bv_solved < three_bv ? `${three_bv_solved}/${three_bv}` : String(three_bv);

/** @param {Stats} stats */
export function statsParts(stats) {
  const { left_clicks, right_clicks, chords } = stats;
  const kinds = `${left_clicks} left, ${right_clicks} right and ${counted(chords ?? 0, "chord")}`;
  return [
    heading("Figures"),
    figures([
      [figure(stats.seconds, 2), "seconds"],
      [solved(stats), "3BV"],
      [figure(stats.three_bv_per_second, 2), "3BV/s"],
    ]),
    figures([
      [figure(stats.clicks), agreeing(stats.clicks ?? 0, "click")],
      [figure(stats.ioe, 2), "IOE"],
      [figure(stats.zini), "greedy ZiNi"],
    ]),
    stats.clicks !== null && paragraph(`The clicks were ${kinds}.`, "muted"),
  ];
}

/**
 * What each click was for, and the places where the most were lost.
 * @param {Review} review
 * @param {(step: number) => void} go
 */
export function accountParts({ click_uses, costly_places, stats: { clicks, wasted_clicks } }, go) {
  if (!clicks || !click_uses.length) return [];
  const rows = click_uses.map((use) => {
    return [
      capital(use.label),
      make("span", "scored", String(use.clicks), meter(use.clicks / clicks)),
    ];
  });
  const places = costly_places.map(({ step, text }) => {
    return offer(
      sentence(text),
      "",
      button(`Click ${step + 1}`, () => go(step)),
    );
  });
  return [
    heading("Your clicks", tag(`${wasted_clicks} wasted`, wasted_clicks ? "bad" : "good")),
    table(["Use", `Of ${clicks}`], rows),
    places.length > 0 && make("h3", "", "Where the most were lost"),
    ...places,
  ];
}

/**
 * @param {Click[]} clicks
 * @param {(step: number) => void} go
 */
export function riskParts(clicks, go) {
  const items = clicks.flatMap((click, step) => {
    if (click.probability === 0) return [];
    const jump = button(`Click ${step + 1}`, () => go(step));
    jump.append(" ", make("span", "muted", percent(click.probability)), " ", verdictTag(click));
    jump.dataset.step = String(step);
    return [make("li", "", jump)];
  });
  return items.length ? [heading("Risks taken"), make("ol", "moments", ...items)] : [];
}
