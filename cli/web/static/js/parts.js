/** The pieces that cards are made of. */

/** @import { Child } from "./dom.js" */
import { make } from "./dom.js";

/**
 * Text in which the name of each cell points at that cell on the board.
 * @param {string} text
 */
export function withPlaces(text) {
  return text.split(/(\(\d+,\d+\))/).map((part, index) => {
    if (index % 2 === 0) return part;
    const place = make("span", "place", part);
    place.dataset.cell = part.slice(1, -1).replace(",", "-");
    return place;
  });
}

/** @type {(text: string, className?: string) => HTMLElement} */
export const paragraph = (text, className) => make("p", className, ...withPlaces(text));

/**
 * A sentence, with the buttons that act on it.
 * @type {(text: string, className: string, ...buttons: Child[]) => HTMLElement}
 */
export const offer = (text, className, ...buttons) =>
  make("div", `offer ${className}`, paragraph(text), ...buttons);

/** @type {(text: string, tone?: string) => HTMLElement} */
export const headline = (text, tone = "") => make("h2", `headline ${tone}`, ...withPlaces(text));

/** @type {(text: string, tone?: string) => HTMLElement} */
export const tag = (text, tone = "") => make("span", `tag ${tone}`, text);

/** @type {(title: string, ...tags: Child[]) => HTMLElement} */
export const heading = (title, ...tags) =>
  make("div", "heading", make("h2", "", ...withPlaces(title)), ...tags);

/** @param {string} text */
export const waiting = (text) => make("p", "waiting muted", text);

/**
 * A bar beside a figure, which says the same to the eye.
 * @param {number} share
 */
export function meter(share) {
  const bar = Object.assign(make("span", "meter"), { ariaHidden: "true" });
  bar.style.setProperty("--share", `${100 * share}%`);
  return bar;
}

/** @param {[value: Child, label: string][]} entries */
export function figures(entries) {
  const items = entries.map(([value, label]) => make("li", "", make("b", "", value), " ", label));
  return make("ul", "figures", ...items);
}

/**
 * @param {string[]} titles
 * @param {(string | HTMLElement)[][]} rows each begins with its name
 */
export function table(titles, rows) {
  const head = make("tr", "", ...titles.map((title) => make("th", "", title)));
  const body = rows.map(([name, ...values]) => {
    const label = typeof name === "string" ? withPlaces(name) : [name];
    const first = Object.assign(make("th", "", ...label), { scope: "row" });
    return make("tr", "", first, ...values.map((value) => make("td", "", value)));
  });
  return make("table", "", make("thead", "", head), make("tbody", "", ...body));
}
