/** The controls that the browser remembers between visits: those marked `data-remembered`. */

import { keep, recall } from "./storage.js";

const KEY = "mines.settings";
const VERSION = 1;

/** Set each control as it was left, and store it whenever it changes. */
export function rememberSettings() {
  const values = stored();
  for (const control of document.querySelectorAll("[data-remembered]")) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    const field = control.type === "checkbox" ? "checked" : "value";
    const value = values[control.id];
    // A backend that was chosen once may no longer be installed.
    const isOffered =
      control instanceof HTMLInputElement || [...control.options].some((o) => o.value === value);
    if (value !== undefined && isOffered) Reflect.set(control, field, value);
    control.addEventListener("change", () => {
      const changed = { ...stored(), [control.id]: Reflect.get(control, field) };
      keep(KEY, JSON.stringify({ version: VERSION, values: changed }));
    });
  }
}

/** @returns {Record<string, string | boolean>} by the id of the control */
function stored() {
  try {
    const { version, values } = JSON.parse(recall(KEY) ?? "");
    return version === VERSION ? { ...values } : {};
  } catch {
    return {};
  }
}
