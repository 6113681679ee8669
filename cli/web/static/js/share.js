/** The dialog that gives what is on a board to others: as a link, a picture, a text or a file. */

/** @import { Board } from "./board.js" */
import { isServed } from "./api.js";
import { byId, download, fill, find, input } from "./dom.js";
import { pictureOf } from "./picture.js";
import { showAlert, showNote } from "./toasts.js";

const LOCAL = " It leads to this computer, but anyone can paste it into their own Mines.";

/**
 * @typedef {object} Shared
 * @property {string} link
 * @property {string} about what the link opens
 * @property {Board} board
 * @property {string[]} words to go under the board in the picture
 * @property {{name: string, text: string}} [file]
 */

/** @param {Shared} shared */
export async function share({ link, about, board, words, file }) {
  const dialog = find("share-dialog", HTMLDialogElement);
  const picture = await pictureOf(board, words).catch(() => null);
  /** @type {Promise<Blob>} */
  const png = new Promise((resolve) => picture?.toBlob((blob) => blob && resolve(blob)));
  /** @type {Record<string, false | null | undefined | (() => unknown)>} */
  const actions = {
    "copy-link": () => copy("the link", () => navigator.clipboard.writeText(link)),
    // The user may close the system's sheet without sharing, which is no fault.
    "send-link":
      "share" in navigator && !isServed && (() => navigator.share({ url: link }).catch(() => {})),
    "copy-picture":
      picture &&
      (() =>
        copy("the picture", () =>
          navigator.clipboard.write([new ClipboardItem({ "image/png": png })]),
        )),
    "save-picture": picture && (async () => download("mines.png", await png)),
    copy:
      file && (() => copy("the position as text", () => navigator.clipboard.writeText(file.text))),
    save: file && (() => download(file.name, file.text)),
  };
  for (const [id, action] of Object.entries(actions)) {
    Object.assign(byId(id), { hidden: !action, onclick: action || null });
  }
  input("link").value = link;
  input("link").onfocus = () => input("link").select();
  fill(byId("about-link"), about, isServed && LOCAL);
  const preview = picture && Object.assign(picture, { role: "img", ariaLabel: words.join(" ") });
  byId("preview").replaceChildren(preview ?? "");
  dialog.showModal();
}

/**
 * The words that some cards show, one paragraph for each element.
 * @param {string} selectors
 */
export const wordsIn = (selectors) =>
  [...document.querySelectorAll(selectors)].map((element) => element.textContent ?? "");

/**
 * @param {string} what
 * @param {() => Promise<void>} write
 */
async function copy(what, write) {
  try {
    await write();
    showNote(`Copied ${what}.`);
  } catch {
    showAlert("The browser did not allow copying. Under Share, select the link or save a file.");
  }
}
