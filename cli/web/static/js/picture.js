/** A board as it is on the screen, with words under it, drawn as a picture to post somewhere. */

/** @import { Board } from "./board.js" */
import { make } from "./dom.js";

const CELL = { least: 10, most: 32 }; // pixels
const WIDEST = 2000;
const NARROWEST = 420; // so that the words under a small board have room
const MARGIN = 16;
const RULER = 20;
const LINE = 22;
const SHARPNESS = 2; // pixels of the file to one of these

/**
 * The rims of marked cells, which `board.css` draws as shadows: a class, and its colour there.
 * @type {[name: string, colour: string][]}
 */
const RIMS = [
  ["rival", "--edge"],
  ["used", "--light-edge"],
  ["clue", "--light-edge"],
  ["target", "--best"],
  ["clicked", "--best"],
  ["doubt", "--conflict"],
];

/**
 * @param {Board} board
 * @param {string[]} paragraphs the first is the title
 */
export async function pictureOf(board, paragraphs) {
  const { cells, frame } = board.drawn;
  const fitted = Math.floor(WIDEST / Math.max(frame.width, frame.height));
  const side = Math.max(Math.min(fitted, CELL.most), CELL.least);
  const width = Math.max(2 * MARGIN + RULER + side * frame.width, NARROWEST);
  const canvas = make("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const lines = paragraphs.flatMap((text, index) => {
    return wrapped(pen, text, index ? font(15) : font(18, 700), width - 2 * MARGIN);
  });
  const under = MARGIN + RULER + side * frame.height + MARGIN;
  const scale = side === CELL.most ? SHARPNESS : 1;
  [canvas.width, canvas.height] = [width * scale, (under + lines.length * LINE + MARGIN) * scale];
  pen.scale(scale, scale);
  pen.fillStyle = colour("--surface");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: colour("--text"), textBaseline: "middle" });
  for (const [index, line] of lines.entries()) {
    pen.font = line.font;
    pen.fillText(line.text, MARGIN, under + (index + 0.5) * LINE);
  }

  pen.translate(Math.floor((width + RULER - side * frame.width) / 2), MARGIN + RULER);
  Object.assign(pen, { fillStyle: colour("--muted"), font: font(10), textAlign: "center" });
  const every = side < 18 ? 5 : 1;
  for (let col = 0; col < frame.width; col += every) {
    pen.fillText(String(frame.left + col), (col + 0.5) * side, -RULER / 2);
  }
  for (let row = 0; row < frame.height; row += every) {
    pen.fillText(String(frame.top + row), -RULER / 2 - 4, (row + 0.5) * side);
  }
  markCrop(pen, board.grid, side * frame.width, side * frame.height);

  /** @type {Map<string, HTMLCanvasElement>} a board has many cells, but few that differ */
  const tiles = new Map();
  for (const [index, cell] of cells.entries()) {
    const look = `${cell.className} ${cell.textContent}`;
    const tile = tiles.get(look) ?? (await tileOf(cell, side * scale));
    tiles.set(look, tile);
    const [x, y] = [index % frame.width, Math.floor(index / frame.width)];
    pen.drawImage(tile, x * side, y * side, side, side);
  }
  return canvas;
}

/** @type {(size: number, weight?: number | string) => string} */
const font = (size, weight = 400) =>
  `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} name of a colour in `theme.css`, which has one for each theme */
function colour(name) {
  const probe = document.body.appendChild(make("i"));
  probe.style.color = `var(${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {string} font
 * @param {number} width
 */
function wrapped(pen, text, font, width) {
  pen.font = font;
  const lines = [{ text: "", font }];
  for (const word of text.split(" ")) {
    const last = lines[lines.length - 1];
    const longer = `${last.text} ${word}`.trim();
    if (pen.measureText(longer).width <= width) last.text = longer;
    else lines.push({ text: word, font });
  }
  return lines;
}

/**
 * Dash the sides on which the board goes on.
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLElement} grid
 * @param {number} width
 * @param {number} height
 */
function markCrop(pen, grid, width, height) {
  const sides = {
    top: `M0 -2h${width}`,
    bottom: `M0 ${height + 2}h${width}`,
    left: `M-2 0v${height}`,
    right: `M${width + 2} 0v${height}`,
  };
  Object.assign(pen, { strokeStyle: colour("--safe"), lineWidth: 3 }).setLineDash([6, 4]);
  for (const [side, path] of Object.entries(sides)) {
    if (grid.classList.contains(`${side}-cropped`)) pen.stroke(new Path2D(path));
  }
}

/**
 * @param {HTMLElement} cell
 * @param {number} side
 */
async function tileOf(cell, side) {
  const style = getComputedStyle(cell);
  const tile = Object.assign(make("canvas"), { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  const gap = side / 32;
  pen.roundRect(gap, gap, side - 2 * gap, side - 2 * gap, side * 0.16);
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  const src = style.backgroundImage.match(/url\("(.*?)"\)/)?.[1];
  if (src) {
    const image = Object.assign(new Image(side, side), { src });
    await image.decode();
    pen.drawImage(image, 0, 0, side, side);
  }
  const size = side * (cell.matches(".risk") ? 0.4 : 0.56);
  Object.assign(pen, { fillStyle: style.color, font: font(size, style.fontWeight) });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.fillText(cell.textContent ?? "", side / 2, side * 0.54);
  const rim = RIMS.findLast(([name]) => cell.classList.contains(name));
  if (!rim) return tile;
  if (rim[0] === "doubt") pen.setLineDash([side / 6, side / 9]);
  Object.assign(pen, { strokeStyle: colour(rim[1]), lineWidth: side / 6 }).clip();
  pen.stroke();
  return tile;
}
