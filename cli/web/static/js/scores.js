/** The card of a player's progress: a row for each topic, and saving and loading it all. */

/** @import { Progress } from "./progress.js" */
import { Failure } from "./api.js";
import { button, byId, download, fill, input, make, onClick } from "./dom.js";
import { meter, table } from "./parts.js";
import { parsed } from "./progress.js";
import { showAlert, showNote } from "./toasts.js";
import { capital, sentence } from "./wording.js";

/**
 * @param {Progress} progress
 * @param {() => void} onLoad
 */
export function listenForProgressFiles(progress, onLoad) {
  const chooser = input("progress-file");
  onClick("save-progress", () => download("mines-training.json", progress.text));
  onClick("load-progress", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const text = (await chooser.files?.[0]?.text().catch(() => "")) ?? "";
    chooser.value = ""; // so that the same file can be opened again
    try {
      const saved = parsed(text);
      const isFree = progress.isEmpty && !progress.fault;
      if (!isFree && !confirm("Replace the progress in this browser with the file's?")) return;
      progress.replace(saved);
      showNote("Loaded your progress.");
      onLoad();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      showAlert(sentence(error.message));
    }
  });
}

/**
 * @param {Progress} progress
 * @param {Record<string, string>} titles of the topics
 * @param {(topic: string) => void} drill
 */
export function showScores(progress, titles, drill) {
  const rows = Object.entries(titles).map(([topic, title]) => {
    const { tries, right, seconds } = progress.score(topic);
    return [
      button(capital(title), () => drill(topic), "link"),
      tries ? make("span", "scored", `${right}/${tries}`, meter(right / tries)) : "–",
      right ? `${(seconds / right).toFixed(1)} s` : "–",
    ];
  });
  fill(byId("scores"), rows.length > 0 && table(["Topic", "Right", "Time"], rows));
}
