/** What the user can state about a text that has more than one reading: its size and dialect. */

/** @import { Notice, Reading } from "./types.js" */
import { button, find, input } from "./dom.js";
import { remedyIn } from "./wording.js";

/** @typedef {{size?: string, dialect?: string}} Stated */

/** @type {WeakMap<Reading, () => void>} how to read a text another way, while it is at hand */
export const restaters = new WeakMap();

const STATING = ["CHOOSE_SIZE", "CHOOSE_DIALECT", "GIVE_SIZE", "GIVE_DIALECT"];

/**
 * A button for each reading that a refusal names, and one to state another.
 * @param {Notice | undefined} notice
 * @param {Stated} stated so far, which still holds
 * @param {(stated: Stated) => void} read
 */
export function statingButtons(notice, stated, read) {
  /** @param {string} action */
  const choices = (action) => (notice && remedyIn(notice, action)?.choices) ?? [];
  const isAsked = notice?.remedies.some(({ action }) => STATING.includes(action));
  if (!isAsked && !stated.size && !stated.dialect) return [];
  return [
    ...choices("CHOOSE_SIZE").map((size) => {
      return button(`${size.replace("x", " wide, ")} high`, () => read({ ...stated, size }));
    }),
    ...choices("CHOOSE_DIALECT").map((dialect) => {
      return button(dialect.replaceAll("=", " is "), () => read({ ...stated, dialect }));
    }),
    button("State size or symbols…", () => askStated(stated, read)),
  ];
}

/**
 * @param {Stated} stated
 * @param {(stated: Stated) => void} read
 */
export function askStated(stated, read) {
  const dialog = find("stating-dialog", HTMLDialogElement);
  const [size, dialect] = [input("stated-size"), input("stated-dialect")];
  [size.value, dialect.value] = [stated.size ?? "", stated.dialect ?? ""];
  dialog.returnValue = "";
  dialog.onclose = () => {
    const given = Object.entries({ size: size.value.trim(), dialect: dialect.value.trim() });
    if (dialog.returnValue) read(Object.fromEntries(given.filter(([, text]) => text)));
  };
  dialog.showModal();
}
