/** Starts the page, and switches between its views. */

/** @import { Position, Status, View } from "./types.js" */
/** @import { Draft } from "./draft.js" */
import { draftInAddress, viewInAddress, writeAddress } from "./address.js";
import { AnalyseView } from "./analyse.js";
import { Failure, getStatus } from "./api.js";
import { byId, find, onClick } from "./dom.js";
import { draftOf } from "./draft.js";
import { Intake } from "./intake.js";
import { PlayView } from "./play.js";
import { ReviewView } from "./review.js";
import { setUpTheme } from "./theme.js";
import { showAlert } from "./toasts.js";
import { capital, sentence } from "./wording.js";

class Page {
  #shown = "";
  /** @type {Map<string, View>} */
  #views;
  #analyse;

  /** @param {Status} status */
  constructor(status) {
    /** @param {Position} position */
    const analyse = (position) => this.#showDraft(draftOf(position));
    const play = new PlayView(status, {
      analyse,
      review: () => {
        review.preferGame();
        this.#show("review");
      },
    });
    const review = new ReviewView({
      analyse,
      game: () => play.game,
      newGame: () => {
        play.newGame();
        this.#show("play");
      },
    });
    const intake = new Intake(status, {
      analyse: (draft) => this.#showDraft(draft),
      review: (file) => {
        this.#show("review");
        review.open(file);
      },
    });
    this.#analyse = new AnalyseView(status, () => intake.cancel());
    this.#views = new Map(Object.entries({ analyse: this.#analyse, play, review }));
    for (const name of this.#views.keys()) onClick(`to-${name}`, () => this.#show(name));
    addEventListener("keydown", (event) => this.#press(event));
    // From the event, since by now a delayed write may have put the old position back.
    addEventListener("hashchange", ({ newURL }) => this.#followAddress(newURL, status));
    this.#followAddress(location.href, status);
  }

  /**
   * @param {string} address
   * @param {Status} status
   */
  #followAddress(address, status) {
    const view = viewInAddress(address);
    try {
      const draft = draftInAddress(address, status.max_side);
      if (draft) this.#analyse.load(draft, this.#shown === "");
    } catch (error) {
      report(error);
    }
    this.#show(this.#views.has(view) ? view : "analyse");
  }

  /** @param {Draft} draft */
  #showDraft(draft) {
    this.#analyse.load(draft);
    this.#show("analyse");
  }

  /** @param {string} name */
  #show(name) {
    if (name === this.#shown) return;
    const hadFocus = document.activeElement?.closest(".view");
    this.#views.get(this.#shown)?.leave();
    this.#shown = name;
    for (const other of this.#views.keys()) {
      byId(other).hidden = other !== name;
      byId(`to-${other}`).ariaCurrent = other === name ? "page" : null;
    }
    document.title = `${capital(name)} · Mines`;
    writeAddress({ view: name });
    this.#views.get(name)?.enter();
    const grid = byId(name).querySelector(".grid");
    if (hadFocus && grid instanceof HTMLElement) grid.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { target, altKey, defaultPrevented } = event;
    const takesKeys = "dialog, select, input:not([type=checkbox])";
    if (altKey || defaultPrevented || (target instanceof Element && target.closest(takesKeys)))
      return;
    if (this.#views.get(this.#shown)?.press(event)) event.preventDefault();
  }
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Failure)) throw error;
  showAlert(sentence(error.message));
}

setUpTheme();
onClick("show-keys", () => find("keys-dialog", HTMLDialogElement).showModal());
getStatus().then((status) => new Page(status), report);
