"""Counters in plain digits beside the board: a number after a flag or a mine, or one like 3/40."""

import re
from collections.abc import Iterator

import numpy as np

from mines.game.formats.screenshot.arrays import Box, Floats, Integers, length
from mines.game.formats.screenshot.cells import SIDE, measure
from mines.game.formats.screenshot.lattice import Lattice
from mines.game.formats.screenshot.networks import name_glyphs
from mines.game.formats.screenshot.pixels import Picture, boxes, resized, shrunk, spread, ycbcr
from mines.game.regions import regions

_SYMBOLS = "0123456789?FM?/?"  # for each glyph
_NUMBER = r"(0|[1-9]\d{0,2})"
_REACH = 4  # cells from the board
_FINEST = 48  # pixels a cell
_MAX_SHAPES = 120
_SURE = 0.9


def totals_beside(picture: Picture, board: Lattice, flags: int, usual: int | None) -> set[int]:
    """The mine totals that the captions around a board with that many flags clearly give."""
    totals = set()
    for text in _lines(picture, board):
        for part, whole in re.findall(rf"(?<!\S){_NUMBER} ?/ ?{_NUMBER}(?!\S)", text):
            if int(part) in (flags, int(whole) - flags):
                totals.add(int(whole))
        for icon, number in re.findall(rf"(?<!\S)([FM]) {_NUMBER}(?!\S| /)", text):
            # A flag may count the flags that are placed, and a mine may give the total.
            is_clear = int(number) != flags if icon == "F" else not flags
            if is_clear or int(number) + flags == usual:
                totals.add(int(number) + flags)
    return {total for total in totals if 0.04 < total / board.size < 0.4}


def _lines(picture: Picture, board: Lattice) -> Iterator[str]:
    rows, cols, reach = board.rows, board.cols, _REACH * board.pitch
    bands = [
        (cols.start, rows.start - reach, cols.end, rows.start),
        (cols.start, rows.end, cols.end, rows.end + reach),
        (cols.start - reach, rows.start, cols.start, rows.end),
        (cols.end, rows.start, cols.end + reach, rows.end),
    ]
    shrink = int(board.pitch // _FINEST) or 1
    for number, band in enumerate(bands):
        left, top, right, bottom = np.clip(band, 0, picture.shape[1::-1] * 2).round().astype(int)
        if min(right - left, bottom - top) > board.pitch / 2:
            part = ycbcr(shrunk(picture[top:bottom, left:right], shrink, shrink))
            yield from _read(np.asarray(part, np.float32), number < 2, board.pitch / shrink)


def _read(pixels: Floats, is_level: bool, pitch: float) -> Iterator[str]:
    """Each run of shapes in a band, with a space for a gap and `?` for what is no sure glyph."""
    sampled = pixels[:, ::5] if is_level else pixels[::5]
    offsets = pixels - np.median(sampled, axis=int(is_level), keepdims=True)
    ink = length(offsets)
    labels = regions((ink > 30) & (ink > 0.45 * spread(ink, 5)))
    shapes = [
        (box, label)
        for label, box in enumerate(boxes(labels), 1)
        if 1 < max(labels[box].shape) < 2.5 * pitch
    ]
    if not 1 < len(shapes) <= _MAX_SHAPES:
        return
    shapes.sort(key=lambda shape: shape[0][1].start)
    drawn = np.hstack([_as_cell(offsets, labels, *shape) for shape in shapes])
    chances = name_glyphs(measure(drawn))[:, :-1]
    runs: list[list[tuple[Box, str, float]]] = []
    for (box, _), chance in zip(shapes, chances, strict=True):
        is_read = chance.max() > _SURE and box[0].stop - box[0].start >= 7
        symbol = _SYMBOLS[chance.argmax()] if is_read else "?"
        gap, run = min(
            ((_gap(r[-1][0], box), r) for r in runs), key=lambda g: g[0], default=(9, [])
        )
        if gap > 1.5:
            runs.append(run := [])
        run.append((box, symbol, gap))
    for run in runs:
        gaps = [gap for _, _, gap in run] + [9]
        yield "".join(
            # An icon that is as near to what comes before it may belong to that.
            ("?" if gaps[at] < 1.2 * gaps[at + 1] else f" {symbol} ")
            if symbol in "FM"
            else " " * (gap > 0.5 and run[at - 1][1] not in "FM") + symbol
            for at, (_, symbol, gap) in enumerate(run)
        )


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
