/** What several games show of their player, and the way from there to drills. */

/** @import { HabitSummary, Review } from "./types.js" */
/** @import { Entry } from "./games.js" */
import { ask, Latest } from "./api.js";
import { button, byId, fill, make } from "./dom.js";
import { questionOf } from "./grid.js";
import { heading, paragraph, table, tag } from "./parts.js";
import { positionAt } from "./replay.js";
import { capital, counted, sentence } from "./wording.js";

const MOST_CELLS = 50_000; // in the positions that are sent to be made into drills

/** @typedef {import("./types.js").MistakeQuestion[]} Mistakes the position before each */
/** @typedef {{topic: (topic: string) => void, mistakes: (positions: Mistakes) => void}} Drilling */

/**
 * A button to drill the mistakes of these games, if they have any.
 * @param {Review[]} reviews the newest first
 * @param {Drilling} drill
 */
export function mistakesButton(reviews, drill) {
  const mistakes = reviews.flatMap((review) => {
    return review.clicks.flatMap((click, step) => (click.is_mistake ? [{ review, step }] : []));
  });
  const start = () => {
    let cells = 0;
    const sent = mistakes.filter(({ review }) => {
      cells += review.width * review.height;
      return cells <= MOST_CELLS;
    });
    drill.mistakes(
      sent.map(({ review, step }) => {
        const { rows } = questionOf(positionAt(review, step));
        const missed_mine = review.clicks[step].proof?.hint.cell;
        return { rows, mine_count: review.mine_count, missed_mine };
      }),
    );
  };
  const whose = mistakes.length === 1 ? "your mistake" : `your ${mistakes.length} mistakes`;
  return mistakes.length > 0 && button(`Learn from ${whose}`, start, "primary");
}

export class HabitsCard {
  #latest = new Latest();
  #shown = "";
  #drill;

  /** @param {Drilling} drill */
  constructor(drill) {
    this.#drill = drill;
  }

  /** @param {Entry[]} entries */
  show(entries) {
    const counting = entries.filter((entry) => entry.showsHabits && !entry.failure);
    const reviews = counting.flatMap(({ review }) => review ?? []);
    const isReady = reviews.length > 1 && reviews.length === counting.length;
    const games = isReady ? counting.map(({ id }) => id).join() : "";
    if (games === this.#shown) return;
    this.#shown = games;
    this.#latest.cancel();
    fill(byId("habits"));
    if (!isReady) return;
    this.#latest.start(
      async (signal) => {
        const habits = await ask("habits", { games: reviews.map((one) => one.habits) }, signal);
        const learn = mistakesButton(reviews, this.#drill);
        fill(byId("habits"), ...this.#parts(habits), learn && make("div", "row", learn));
      },
      (failure) => {
        this.#shown = "";
        fill(byId("habits"), heading("Habits"), paragraph(sentence(failure)));
      },
    );
  }

  /** @param {HabitSummary} habits */
  #parts({ games, lines, missed, time }) {
    const said = lines.flatMap(({ label, text }) => [
      make("dt", "", label),
      make("dd", "", capital(text)),
    ]);
    const misses = missed.map(({ pattern, times, games_lost, topic }) => {
      const drill = button("Drill it", () => this.#drill.topic(topic), "link");
      return [capital(pattern), String(times), String(games_lost), drill];
    });
    const paces = time.map(({ kind, clicks, seconds }) => {
      return [capital(kind), String(clicks), seconds.toFixed(2)];
    });
    return [
      heading("Habits", tag(counted(games, "game"))),
      make("dl", "facts", ...said),
      misses.length > 0 && table(["Missed", "Times", "Games lost", "Train"], misses),
      paces.length > 0 && table(["Step", "Clicks", "Seconds"], paces),
    ];
  }
}
