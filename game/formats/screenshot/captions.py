"""Counters in plain digits beside the board: a number by an icon, or one like 3/40.

Each line of shapes is turned into text, with F for a flag, M for a mine, O for another round
icon, such as a clock, I for any other icon, and ? for what is none of these and no sure glyph.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Floats, Integers, Mask, length
from mines.game.formats.screenshot.cells import SIDE, measure
from mines.game.formats.screenshot.lattice import Lattice
from mines.game.formats.screenshot.networks import name_glyphs
from mines.game.formats.screenshot.pixels import Picture, boxes, resized, shrunk, spread, ycbcr
from mines.game.regions import regions

_SYMBOLS = "0123456789?FM?/?"  # for each glyph
_NUMBER = r"(0|[1-9]\d{0,2})"
_NEAR, _PANEL = (0, 4), (3, 10)  # cells from the board
_FINEST = 48  # pixels a cell
_MAX_SHAPES = 120
_SURE = 0.9


class Count(NamedTuple):
    """The mine total by one counter."""

    total: int
    is_labelled: bool = True  # its looks say that it counts mines
    background: Floats | None = None  # the colour that it is written on


class _Shape(NamedTuple):
    box: Box
    symbol: str


class _Line(NamedTuple):
    text: str
    background: Floats | None


def counts_beside(
    picture: Picture, board: Lattice, sides: Collection[str], flags: int, usual: int | None
) -> list[Count]:
    """What the captions at those sides of a board, which has that many flags, clearly count."""
    lines = list(_lines(picture, board, sides, _NEAR))
    if counts := _clear_counts(lines, board, flags, usual):
        return counts
    panels = _lines(picture, board, {"left", "right"} & set(sides), _PANEL)
    if usual and (counts := _clear_counts(list(panels), board, flags, usual)):
        return [count for count in counts if count.total == usual]
    # With no flag placed, it is all one whether a counter gives the total or the mines left.
    numbers = [line for line in lines if re.search(r"\d\d", line.text)]
    if len(numbers) == 1 and not flags:
        text, background = numbers[0]
        alone = re.fullmatch(r"[ OI?]*(?:I ([1-9]\d+)| ([1-9]\d+) I)[ OI?]*", text)
        if alone and 0.1 < (total := int(alone[1] or alone[2])) / board.size < 0.3:
            return [Count(total, False, background)]
    return []


def _clear_counts(lines: list[_Line], board: Lattice, flags: int, usual: int | None) -> list[Count]:
    labelled, fitting = [], []
    for text, background in lines:
        for part, whole in re.findall(rf"(?<!\S){_NUMBER} ?/ ?{_NUMBER}(?!\S)", text):
            if int(part) in (flags, int(whole) - flags):
                labelled.append(Count(int(whole), True, background))
        for before, number, after in re.findall(rf"(\S?) {_NUMBER}(?!\S| /)(?= ?(\S?))", text):
            total = int(number) + flags
            # A flag may count the flags that are placed, and a mine may give the total.
            is_clear = int(number) != flags if before == "F" else not flags
            is_clear &= number != "1"  # any upright line looks like that
            if before in ("F", "M") and (is_clear or total == usual):
                labelled.append(Count(total, True, background))
            elif total == usual and {before, after} & set("FMOI"):
                fitting.append(Count(total, False, background))
    return [count for count in labelled if 0.04 < count.total / board.size < 0.4] or fitting


def _lines(
    picture: Picture, board: Lattice, sides: Collection[str], reach: tuple[int, int]
) -> Iterator[_Line]:
    """The lines in the bands at those sides of the board."""
    rows, cols, (near, far) = board.rows, board.cols, np.multiply(reach, board.pitch)
    bands = {
        "top": (cols.start, rows.start - far, cols.end, rows.start - near),
        "bottom": (cols.start, rows.end + near, cols.end, rows.end + far),
        "left": (cols.start - far, rows.start, cols.start - near, rows.end),
        "right": (cols.end + near, rows.start, cols.end + far, rows.end),
    }
    shrink = int(board.pitch // _FINEST) or 1
    for side in sorted(sides):
        band = np.clip(bands[side], 0, picture.shape[1::-1] * 2)
        left, top, right, bottom = band.round().astype(int)
        if min(right - left, bottom - top) > board.pitch / 2:
            part = ycbcr(shrunk(picture[top:bottom, left:right], shrink, shrink))
            yield from _read(
                part.astype(np.float32), side in ("top", "bottom"), board.pitch / shrink
            )


def _read(pixels: Floats, is_level: bool, pitch: float) -> Iterator[_Line]:
    sampled = pixels[:, ::5] if is_level else pixels[::5]
    background = np.broadcast_to(np.median(sampled, int(is_level), keepdims=True), pixels.shape)
    offsets = pixels - background
    ink = length(offsets)
    labels = regions((ink > 30) & (ink > 0.45 * spread(ink, 5)))
    found = {}
    for label, box in enumerate(boxes(labels), 1):
        height, width = labels[box].shape
        is_oblong = max(11, pitch / 2) < height < width / 1.3 < 4 * pitch
        if is_oblong and np.mean(labels[box] == label) > 0.75:
            yield _Line(_on_plate(pixels[box][2:-2, 2:-2]), None)
        elif 1 < max(height, width) < 2.5 * pitch:
            found[label] = box
    if not 1 < len(found) <= _MAX_SHAPES:
        return
    shapes = _named(offsets, labels, found)
    # An icon may fall into pieces, so unknown shapes that nearly touch are joined.
    unknown = np.isin(labels, [label for label in found if shapes[label].symbol == "?"])
    joined = [_Shape(box, "?") for box in boxes(regions(spread(unknown, 5)) * unknown)]
    lines: list[list[_Shape]] = []
    known = [shape for shape in shapes.values() if shape.symbol != "?"]
    for shape in sorted(known + joined, key=lambda shape: shape.box[1].start):
        line = min(lines, key=lambda line: _gap(line[-1].box, shape.box), default=[])
        if not line or _gap(line[-1].box, shape.box) > 1.5:
            lines.append(line := [])
        line.append(shape)
    for line in lines:
        if digit := next((shape.box for shape in line if shape.symbol.isdigit()), None):
            marked = [_as_icon(shape, unknown[shape.box], len(ink[digit])) for shape in line]
            yield _Line(_text(marked), np.median(background[digit], axis=(0, 1)))


def _on_plate(plate: Floats) -> str:
    """The text in a filled box. The box sets it off as an icon would, so it counts as one."""
    offsets = plate - np.median(plate, axis=(0, 1))
    inked = np.abs(offsets[..., 0]) > max(0.35 * np.abs(offsets[..., 0]).max(), 30)
    # Thin strokes have gaps, so only an empty column ends a digit.
    labels = regions(inked.sum(axis=0, keepdims=True) > 0) * inked
    found = dict(enumerate(boxes(labels), 1))
    if not 0 < len(found) <= 3:
        return ""
    return " O " + "".join(shape.symbol for shape in _named(offsets, labels, found).values())


def _named(offsets: Floats, labels: Integers, found: dict[int, Box]) -> dict[int, _Shape]:
    drawn = np.hstack([_as_cell(offsets, labels, box, label) for label, box in found.items()])
    shapes = {}
    for (label, box), chances in zip(found.items(), name_glyphs(measure(drawn)), strict=True):
        is_read = chances[:-1].max() > _SURE and len(labels[box]) >= 7
        shapes[label] = _Shape(box, _SYMBOLS[chances[:-1].argmax()] if is_read else "?")
    return shapes


def _as_icon(shape: _Shape, inked: Mask, text_height: int) -> _Shape:
    """An unknown shape is an icon if it is about square, and taller than the text."""
    height, width = inked.shape
    if shape.symbol != "?" or height < 1.15 * text_height or not 0.7 < width / height < 1.45:
        return shape
    ys, xs = np.nonzero(inked)
    in_corners = np.hypot((ys + 0.5) / height - 0.5, (xs + 0.5) / width - 0.5) > 0.53
    return _Shape(shape.box, "I" if in_corners.mean() > 0.03 else "O")


def _text(line: list[_Shape]) -> str:
    """The symbols of a line, with a space for each gap and around each icon."""
    text = ""
    gaps = [9, *(_gap(before.box, after.box) for before, after in pairwise(line)), 9]
    for (_, symbol), (before, after) in zip(line, pairwise(gaps), strict=True):
        # A flag or a mine that is as near to what comes before it may belong to that.
        if symbol in "FM" and before < 1.2 * after:
            symbol = "O"
        text += f" {symbol} " if symbol in "FMOI" else " " * (before > 0.5) + symbol
    return " " + " ".join(text.split())


def _gap(before: Box, after: Box) -> float:
    """From one shape to the next on a line, in heights of the taller."""
    if min(before[0].stop, after[0].stop) <= max(before[0].start, after[0].start):
        return np.inf
    height = max(before[0].stop - before[0].start, after[0].stop - after[0].start)
    return float((after[1].start - before[1].stop) / height)


def _as_cell(offsets: Floats, labels: Integers, box: Box, label: int) -> Integers:
    """One shape alone on a grey cell."""
    box = (
        slice(max(box[0].start - 1, 0), box[0].stop + 1),
        slice(max(box[1].start - 1, 0), box[1].stop + 1),
    )
    own = spread(labels[box] == label, 3) & np.isin(labels[box], (0, label))
    shape = (128 + offsets[box] * own[..., None] / 2).astype(np.uint8)
    height, width = (max(round(0.68 * SIDE * side / max(own.shape)), 1) for side in own.shape)
    top, left = (SIDE - height) // 2, (SIDE - width) // 2
    cell = np.full((SIDE, SIDE, 3), 128, np.uint8)
    spans = (0, own.shape[0], height), (0, own.shape[1], width)
    cell[top : top + height, left : left + width] = resized(shape, *spans)
    return cell
