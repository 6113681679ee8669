/** What comes in from outside: pasted, dropped or opened, as a position, a board or a game. */

/** @import { Boards, Status } from "./types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Stated } from "./stating.js" */
import { ask, Failure, Latest, Outage } from "./api.js";
import { continued } from "./carryover.js";
import { button, byId, find, input, onClick } from "./dom.js";
import { draftFrom } from "./draft.js";
import { askStated, restaters, statingButtons } from "./stating.js";
import { clearAlert, showAlert, showNote } from "./toasts.js";
import { remedyIn, sentence } from "./wording.js";

export class Intake {
  #latest = new Latest();
  #isReading = false;
  /** @type {HTMLElement | null} the button that reads again what came during an outage */
  #retry = null;
  #limit;
  #links;

  /**
   * @param {Status} status
   * @param {object} links
   * @param {(draft: Draft) => void} links.analyse
   * @param {(boards: Boards) => void} links.play
   * @param {(files: File[]) => void} links.review
   */
  constructor(status, links) {
    this.#limit = status.max_file_bytes;
    this.#links = links;
    this.#listenForDrops();
    addEventListener("paste", (event) => {
      const { clipboardData, target } = event;
      const isForField = target instanceof HTMLInputElement && /^(number|text)$/.test(target.type);
      if (!clipboardData || (isForField && !clipboardData.files.length)) return;
      event.preventDefault();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      this.#takeTransfer(clipboardData);
    });
    for (const id of ["paste", "paste-board"]) onClick(id, () => this.#readClipboard());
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

  /** Read what came during an outage, unless the user has moved on, which clears its alert. */
  resume() {
    if (this.#retry?.isConnected) this.#retry.click();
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
    const link = transfer.getData("text/uri-list");
    this.#take(files.length ? files : [new File([text || link], "pasted text")]);
  }

  async #readClipboard() {
    try {
      const [item] = await navigator.clipboard.read();
      const text = item.types.includes("text/plain") && (await item.getType("text/plain"));
      const isSheet = text && (await text.text()).includes("\t");
      const isPicture = item.types.includes("image/png") && !isSheet;
      this.#take([
        new File([isPicture || !text ? await item.getType("image/png") : text], "clipboard"),
      ]);
    } catch {
      this.#askForPaste();
    }
  }

  /** A browser that keeps the clipboard from the page still lets the user paste into a field. */
  #askForPaste() {
    const dialog = find("paste-dialog", HTMLDialogElement);
    const field = find("pasted", HTMLTextAreaElement);
    [field.value, dialog.returnValue] = ["", ""];
    dialog.onclose = () => dialog.returnValue && this.#take([new File([field.value], "text")]);
    dialog.showModal();
  }

  /**
   * @param {File[]} files one position or file of boards, or any number of games
   * @param {Stated} [stated]
   * @param {boolean} [wantsBoard] which a position would otherwise be made of
   */
  #take(files, stated = {}, wantsBoard = !byId("play").hidden) {
    /** @param {Stated} other */
    const readAgain = (other) => this.#take(files, other, wantsBoard);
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
        const boards = wantsBoard && (await boardsIn(files[0], stated, signal));
        if (boards) {
          this.cancel();
          return this.#links.play(boards);
        }
        const reading = await ask("read", files[0], signal, stated);
        this.cancel();
        if (!reading.picture) restaters.set(reading, () => askStated(stated, readAgain));
        this.#links.analyse(continued(draftFrom(reading)));
      },
      (failure, error) => {
        if (error instanceof Outage) {
          this.#retry = button("Try again", () => readAgain(stated));
          return showAlert(sentence(failure), [this.#retry]);
        }
        const { notice } = error;
        const isBoard = notice && remedyIn(notice, "PLAY_BOARD");
        const play = isBoard ? [button("Play it", () => this.#take(files, stated, true))] : [];
        showAlert(sentence(failure), [...play, ...statingButtons(notice, stated, readAgain)]);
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
 * The boards in a file; null if it is rather a position.
 * @param {File} file
 * @param {Stated} stated
 * @param {AbortSignal} signal
 */
async function boardsIn(file, stated, signal) {
  try {
    return await ask("boards", file, signal, stated);
  } catch (error) {
    const notice = error instanceof Failure && error.notice;
    if (notice && remedyIn(notice, "SOLVE_POSITION")) return null;
    throw error;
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
