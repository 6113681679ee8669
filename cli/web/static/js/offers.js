/** What an answer rests on or lacks, each with the buttons that settle it in a tap. */

/** @import { Analysis, Status } from "./types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Position } from "./grid.js" */
import { button } from "./dom.js";
import { densityOf } from "./draft.js";
import { parseSize, totalOf } from "./grid.js";
import { offer } from "./parts.js";
import { capital, counted } from "./wording.js";

const RESTS_ON_READING = "This rests on how the picture was read: compare the grid with your game.";
const ONLY_DOUBTED = "The cells to open were read with doubt, and may be open already.";
const USUAL_DENSITY = 20; // percent, which is about expert's

/**
 * @param {Editor} editor
 * @param {Analysis | null} analysis
 * @param {Status} status
 */
export function offerParts(editor, analysis, status) {
  const { draft } = editor;
  const checked = button("I have checked", () => editor.amend(() => ({ restsOnReading: false })));
  const right = button("They are right as shown", () => editor.amend(() => ({ uncertain: [] })));
  return [
    analysis?.no_move === "doubted" && offer(ONLY_DOUBTED, "warning", right),
    draft.restsOnReading && offer(RESTS_ON_READING, "warning", checked),
    wallsOffer(draft, editor),
    totalOffer(draft, status, editor),
  ];
}

/** @type {(editor: Editor, fields: Partial<Position>) => () => void} */
const setting = (editor, fields) => () =>
  editor.amend(({ position }) => ({ position: { ...position, ...fields } }));

/**
 * @param {Draft} draft
 * @param {Editor} editor
 */
function wallsOffer({ position, source }, editor) {
  const sides = position.cropped;
  if (!sides.some((side) => source?.cropped.includes(side))) return null;
  const walls = sides.map((side) => {
    const others = sides.filter((other) => other !== side);
    return button(`${capital(side)} is a wall`, setting(editor, { cropped: others }));
  });
  const text = "Does the board really go on beyond the dashed sides? Walls prove more.";
  const whole = button("This is the whole board", setting(editor, { cropped: [] }), "primary");
  return offer(text, "question", whole, ...(sides.length > 1 ? walls : []));
}

/**
 * @param {Draft} draft
 * @param {Status} status
 * @param {Editor} editor
 */
function totalOffer(draft, { levels }, editor) {
  const { position, source } = draft;
  const isWhole = position.cropped.length === 0;
  if (densityOf(draft) || (isWhole && totalOf(position) !== null)) return null;
  const level = Object.values(levels)
    .map(parseSize)
    .find(({ width, height }) => width === position.width && height === position.height);
  const usual = isWhole && (source?.usual_total ?? level?.mineCount);
  const useTotal = setting(editor, { mineCount: usual || null });
  return offer(
    `Give ${isWhole ? "the mine total" : "a density"} to see percentages.`,
    "question",
    usual ? button(`Use the usual ${counted(usual, "mine")}`, useTotal, "primary") : null,
    button(`Assume ${USUAL_DENSITY}% mines`, () =>
      editor.amend(() => ({ density: USUAL_DENSITY })),
    ),
  );
}
