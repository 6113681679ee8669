/** Starts the page, and switches between its views. */

/** @import { Status } from "./types.js" */
/** @import { Board } from "./board.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Position } from "./grid.js" */
import {
  asNewAddress,
  draftInAddress,
  followAddress,
  layoutInAddress,
  viewInAddress,
  writeAddress,
} from "./address.js";
import { AnalyseView } from "./analyse.js";
import { Failure, getStatus, onServerBack } from "./api.js";
import { byId, find, onClick } from "./dom.js";
import { draftOf } from "./draft.js";
import { Intake } from "./intake.js";
import { PlayView } from "./play.js";
import { ReviewView } from "./review.js";
import { rememberSettings } from "./settings.js";
import { setUpTheme } from "./theme.js";
import { clearAlert, showAlert } from "./toasts.js";
import { TrainView } from "./train.js";
import { capital, sentence } from "./wording.js";

/**
 * One of the page's four tabs.
 * @typedef {object} View
 * @property {Board} board
 * @property {() => void} enter
 * @property {() => void} leave
 * @property {(event: KeyboardEvent) => boolean} press whether the key meant something
 */

class Page {
  #shown = "";
  /** @type {Map<string, View>} */
  #views;
  #analyse;
  #play;
  #intake;

  /** @param {Status} status */
  constructor(status) {
    /** @param {Position} position */
    const analyse = (position) => this.#visit("analyse", draftOf(position));
    const play = new PlayView(status, {
      analyse,
      finished: (game) => review.take(game),
      review: () => {
        review.take(play.game);
        this.#visit("review");
      },
    });
    const train = new TrainView({ analyse });
    const review = new ReviewView(status, {
      analyse,
      drill: {
        topic: (topic) => {
          this.#visit("train");
          train.drillTopic(topic);
        },
        mistakes: (positions) => {
          this.#visit("train");
          train.drillMistakes(positions);
        },
      },
      play: (game) => {
        this.#visit("play");
        play.start(game);
        play.board.focus();
      },
    });
    const intake = new Intake(status, {
      analyse: (draft) => this.#visit("analyse", draft),
      play: ({ boards }) => {
        this.#visit("play");
        play.open(boards);
      },
      review: (files) => {
        review.open(files);
        this.#visit("review");
      },
    });
    this.#analyse = new AnalyseView(status, {
      edited: () => intake.cancel(),
      analyse: (draft) => this.#visit("analyse", draft),
    });
    this.#play = play;
    this.#intake = intake;
    this.#views = new Map(Object.entries({ analyse: this.#analyse, play, train, review }));
    for (const name of this.#views.keys()) onClick(`to-${name}`, () => this.#visit(name));
    rememberSettings();
    addEventListener("keydown", (event) => this.#press(event));
    followAddress(() => this.#showAddress(status));
  }

  /** Ask again for whatever the server could not answer. */
  resume() {
    this.#intake.resume();
    clearAlert();
    this.#views.get(this.#shown)?.enter();
  }

  /** @param {Status} status */
  #showAddress(status) {
    const view = this.#views.has(viewInAddress()) ? viewInAddress() : "analyse";
    const isFirst = this.#shown === "";
    try {
      const draft = draftInAddress(status.max_side);
      // On the way back through another view, the position stays as it was last edited.
      if (isFirst ? draft : view === "analyse") this.#analyse.load(draft, isFirst);
      this.#show(view);
      const layout = layoutInAddress(status.max_side);
      if (layout) this.#play.open([layout]);
      // The game is saved now, and a reload is not to start it again.
      if (layout) writeAddress({});
    } catch (error) {
      this.#show(view);
      report(error);
    }
  }

  /**
   * @param {string} view
   * @param {Draft} [draft]
   */
  #visit(view, draft) {
    if (view === this.#shown && !draft) return;
    asNewAddress(() => {
      if (draft) this.#analyse.load(draft);
      this.#show(view);
    });
    scrollTo(0, 0);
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
    clearAlert();
    this.#views.get(name)?.enter();
    if (hadFocus) this.#views.get(name)?.board.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const view = this.#views.get(this.#shown);
    if (!view || event.altKey || event.defaultPrevented || isForControl(event)) return;
    if (view.press(event) || view.board.press(event)) event.preventDefault();
  }
}

/**
 * Whether the control that has the focus needs this key itself.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, input[type=number], input[type=text]")) return true;
  // Typing in a drop-down picks one of its options.
  if (target.matches("select")) return !ctrlKey && !metaKey;
  if (key === "Enter" || key === " ") return target.matches("button, summary, input");
  const moves = /^(Arrow|Page|Home|End)/.test(key);
  return moves && target.matches("input[type=range]");
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof Failure)) throw error;
  showAlert(sentence(error.message));
}

/** @type {Page | undefined} */
let page;
const start = () =>
  getStatus().then((status) => {
    page = new Page(status);
  }, report);

setUpTheme();
onClick("show-keys", () => find("keys-dialog", HTMLDialogElement).showModal());
onServerBack(() => {
  if (page) return page.resume();
  clearAlert();
  start();
});
start();
