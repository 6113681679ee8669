/** Light or dark: as the system has it, until the user chooses. */

import { byId, onClick } from "./dom.js";
import { keep, recall } from "./storage.js";

const THEME_KEY = "mines.theme";

export function setUpTheme() {
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);
  const label = () => {
    byId("theme").ariaPressed = String(isDark());
  };
  root.dataset.theme = recall(THEME_KEY) ?? "";
  label();
  systemIsDark.addEventListener("change", label);
  onClick("theme", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    keep(THEME_KEY, root.dataset.theme);
    label();
  });
}
