/** What the site adds to the page: an engine in place of a server, its progress, offline use. */

import { answerWith, noteServerBack } from "../static/js/api.js";
import { ask, onProgress, retry } from "./engine.js";

const strip = document.createElement("aside");
strip.id = "engine";
strip.ariaLabel = "Solver";
strip.innerHTML = `
  <progress aria-label="Loading the solver" max="1"></progress>
  <p><span role="status"></span><button type="button">Retry</button></p>`;
const [bar, label, button] = /** @type {[HTMLProgressElement, HTMLElement, HTMLElement]} */ ([
  ...strip.querySelectorAll("progress, span, button"),
]);
document.body.append(strip);

let hasFailed = false;
let isKept = false;

answerWith(ask);
button.addEventListener("click", retry);
addEventListener("online", () => hasFailed && retry());
onProgress(({ state, share }) => {
  strip.dataset.state = state;
  strip.hidden = state === "ready" || state === "complete";
  button.hidden = state !== "failed";
  bar.value = share;
  const text = state === "failed" ? "The solver could not be loaded." : "Loading the solver…";
  if (label.textContent !== text) label.textContent = text;
  if (state === "failed") hasFailed = true;
  if (state === "complete") keepForOfflineUse();
  if (hasFailed && strip.hidden) {
    hasFailed = false;
    noteServerBack();
  }
});

/** Only once all has come, so that the browser has it in its cache and downloads nothing twice. */
function keepForOfflineUse() {
  if (isKept) return;
  isKept = true;
  // Without HTTPS, or in a private window, there may be no service workers. The rest still works.
  navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }).catch(() => {});
}
