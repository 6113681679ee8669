/** What comes in from outside: pasted, dropped or opened, as a position or as a played game. */

/** @import { Status } from "./types.js" */
/** @import { Draft } from "./draft.js" */
import { ask, Failure, Latest } from "./api.js";
import { button, byId, input, onClick } from "./dom.js";
import { draftFrom } from "./draft.js";
import { clearAlert, showAlert, showNote } from "./toasts.js";
import { sentence } from "./wording.js";

export class Intake {
  #latest = new Latest();
  #isReading = false;
  #limit;
  #links;

  /**
   * @param {Status} status
   * @param {{analyse: (draft: Draft) => void, review: (files: File[]) => void}} links
   */
  constructor(status, links) {
    this.#limit = status.max_file_bytes;
    this.#links = links;
    this.#listenForDrops();
    addEventListener("paste", (event) => {
      const { clipboardData, target } = event;
      const isForField = target instanceof HTMLInputElement && target.type === "number";
      if (!clipboardData || (isForField && !clipboardData.files.length)) return;
      event.preventDefault();
      this.#takeTransfer(clipboardData);
    });
    onClick("paste", () => this.#readClipboard());
    for (const opener of document.querySelectorAll("[data-opens-file]")) {
      opener.addEventListener("click", () => input("file").click());
    }
    input("file").addEventListener("change", () => {
      const files = [...(input("file").files ?? [])];
      if (files.length) this.#take(files);
      input("file").value = ""; // so that the same file can be opened again
    });
  }

  /** Drop whatever is still being read: the user has moved on. */
  cancel() {
    this.#latest.cancel();
    if (this.#isReading) showNote("");
    this.#isReading = false;
  }

  #listenForDrops() {
    addEventListener("dragover", (event) => {
      event.preventDefault();
      byId("drop").hidden = false;
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) byId("drop").hidden = true;
    });
    addEventListener("drop", (event) => {
      event.preventDefault();
      byId("drop").hidden = true;
      if (event.dataTransfer) this.#takeTransfer(event.dataTransfer);
    });
  }

  /** @param {DataTransfer} transfer */
  #takeTransfer(transfer) {
    // A spreadsheet offers its cells both as text, with tabs, and as a picture.
    const text = transfer.getData("text/plain");
    const files = text.includes("\t") ? [] : [...transfer.files];
    this.#take(files.length ? files : [new File([text], "pasted text")]);
  }

  async #readClipboard() {
    try {
      const [item] = await navigator.clipboard.read();
      const type = item.types.includes("image/png") ? "image/png" : "text/plain";
      this.#take([new File([await item.getType(type)], "clipboard")]);
    } catch {
      showAlert("The browser gave no picture or text from the clipboard. Try Ctrl+V.");
    }
  }

  /**
   * @param {File[]} files one position, or any number of games
   * @param {string} [dialect]
   */
  #take(files, dialect = "") {
    const [file] = files;
    clearAlert();
    showNote("Reading…", true);
    this.#isReading = true;
    this.#latest.start(
      async (signal) => {
        if (await this.#holdGame(files, signal)) {
          this.cancel();
          return this.#links.review(files);
        }
        if (files.length > 1) {
          throw new Failure(
            `none of these ${files.length} files is a replay; give one position at a time`,
          );
        }
        const reading = await ask("read", file, signal, { dialect });
        this.cancel();
        this.#links.analyse(draftFrom(reading));
      },
      (failure, { dialects }) => {
        const choices = dialects.map((choice) => {
          return button(choice.replaceAll("=", " is "), () => this.#take(files, choice));
        });
        showAlert(sentence(failure), choices);
      },
    );
  }

  /**
   * Among several files, one that cannot be sent is left for the review to name.
   * @param {File[]} files
   * @param {AbortSignal} signal
   */
  async #holdGame(files, signal) {
    for (const file of files) {
      const fault = await faultOf(file, this.#limit);
      if (fault && files.length === 1) throw new Failure(fault);
      if (!fault && (await ask("identify", file, signal)).is_game) return true;
    }
    return false;
  }
}

/**
 * Why a file cannot be sent, if it cannot. The browser would report it as a server that is down.
 * @param {File} file
 * @param {number} limit in bytes
 */
export async function faultOf(file, limit) {
  if (file.size > limit) return `${file.name} is over the limit of ${limit / 1e6} MB`;
  const start = await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => null);
  return start ? "" : `cannot read ${file.name}; is it a folder?`;
}
