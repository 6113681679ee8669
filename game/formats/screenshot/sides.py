"""What shows beyond each side of the grid that was found."""

from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mines.game.formats.screenshot.arrays import Box, Floats, Mask, length
from mines.game.formats.screenshot.cells import SIDE
from mines.game.formats.screenshot.networks import CLUE, EMPTY, PAGE, STUMP
from mines.game.formats.screenshot.pixels import Picture, spread
from mines.game.formats.screenshot.sheet import Sheet

_THIN = 0.2  # of a cell; a strip thinner than this may be a frame or the start of a cell
_WIDE = 0.3  # a strip wider than this shows what the background is
_SAME_PAGE = 8
_OTHER_BAND, _OTHER_FACE = 20, 50
_CELLS_BEYOND = 6
_FRAME = 10  # by how much the line of a frame differs from all that a crop could show
_STEP, _NEAR = 5, 7  # the least slope between two bands, and in how many lines it is looked for
_GRAIN, _SHADED = 0.5, 4  # in brightness: from pixel to pixel, and along a side
_FACE = SIDE // 6  # the depth in a cell at which its face shows, past a bevel and before a digit
_TURNS = {"bottom": 0, "left": 1, "top": 2, "right": 3}
_WEIGHTS = np.array([1, 0.4, 0.4], np.float32)  # JPEG smears colour across a cut


class Beyond(Enum):
    FRAME = auto()  # a line that neither further cells nor a page would make
    BAND = auto()  # one such line alone, or a faint one; it may be a border round a crop
    TEXTURE = auto()  # a grainy background, which shows between the tiles too
    PAGE = auto()  # no cells; it may be the game's window, or a page that a crop lies on
    NOTHING = auto()  # the picture ends with the last cell
    STUMPS = auto()  # a part of each further cell
    COVER = auto()  # something that lies on the board, with more cells beside or beyond it


class Side(NamedTuple):
    beyond: Beyond
    colours: Floats  # of the lines of pixels beyond it, to the depth of a cell, if it is wide
    is_plain: bool = True  # as a page is, and a shaded or grainy background is not
    is_foreign: bool = False  # it begins in a colour that no cell has
    relief: float = 0  # how much lighter its line is than a margin in the cells' own colour
    is_vague: bool = False  # empty cells look like the page, so that a line may be in or out


def judge_sides(picture: Picture, sheet: Sheet, box: Box) -> dict[str, Side]:
    """What lies beyond the top, bottom, left and right of `box`."""
    board, (rows, cols) = sheet.lattice.part(*box), box
    gaps = {
        "top": board.rows.start / board.rows.pitch,
        "bottom": (picture.shape[0] - board.rows.end) / board.rows.pitch,
        "left": board.cols.start / board.cols.pitch,
        "right": (picture.shape[1] - board.cols.end) / board.cols.pitch,
    }

    def outwards(values: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """For each side, the board's last line and those beyond it."""
        level, upright = values[:, cols], values[rows].swapaxes(0, 1)
        lines = (
            level[rows.start :: -1],
            level[rows.stop - 1 :],
            upright[cols.start :: -1],
            upright[cols.stop - 1 :],
        )
        return dict(zip(gaps, lines, strict=True))

    looks = outwards(np.concatenate([sheet.faces, sheet.rims], axis=2))
    roles, pixels = outwards(sheet.roles), outwards(sheet.pixels)
    hiding = np.maximum(sheet.roles[..., -1], 1 - sheet.on_board)[box]
    cells = _sample(sheet.pixels[box][hiding <= max(0.5, hiding.min())], 150)
    # A dimmed page has things on it that pass for cells, but none in the colours of the board.
    faces = _sample(sheet.faces[box].reshape(-1, 3), 150)
    is_familiar = outwards(length(sheet.faces[:, :, None] - faces).min(axis=2) < _OTHER_FACE)
    sides = {}
    for name, gap in gaps.items():
        if len(roles[name]) < 2:
            sides[name] = Side(
                Beyond.STUMPS if gap < -_THIN / 2 else Beyond.NOTHING, np.empty((0, 3))
            )
            continue
        # Each side is turned to the bottom, so that a cell's rows of pixels lead outwards.
        strip, known = (
            np.rot90(values, _TURNS[name], (1, 2))
            for values in (_sample(pixels[name][1], 12), cells)
        )
        side = _background(strip, known, gap, board.pitch)
        sides[name] = _with_roles(side, roles[name], looks[name], is_familiar[name], gap)
    # A page's border is the same all round, but a bevel is light on one side and dark on another.
    reliefs = [side.relief for side in sides.values()]
    if min(reliefs) < 0 < max(reliefs):
        sides |= {n: side._replace(beyond=Beyond.FRAME) for n, side in sides.items() if side.relief}
    return sides


def _sample(cells: NDArray[Any], most: int) -> Floats:
    return cells[:: 1 + len(cells) // most].astype(np.float32)


def _with_roles(side: Side, roles: Floats, looks: Floats, is_familiar: Mask, gap: float) -> Side:
    """`side`, corrected by what the network makes of the board's last line and those beyond."""
    page, empty = roles[..., PAGE], roles[..., EMPTY]
    # To miss a cut is the worse mistake, so little will do.
    if np.mean(1 - page[1] - empty[1]) > 0.3 and not side.is_foreign:
        return Side(Beyond.NOTHING if gap < _THIN else Beyond.STUMPS, side.colours)
    if ((page + empty < 0.1) & is_familiar)[1:].sum() >= _CELLS_BEYOND:
        return Side(Beyond.COVER, side.colours)
    is_open = roles[0][:, [CLUE, EMPTY]].sum(axis=1) > 0.5
    is_seamless = is_open.all() and np.median(length(looks[0] - looks[1])) < _SAME_PAGE
    astray = roles[0, :, STUMP : PAGE + 1].sum(axis=1)
    return side._replace(is_vague=bool(is_seamless or max(astray.mean(), empty[1].mean()) > 0.15))


def _background(strip: Floats, cells: Floats, gap: float, pitch: float) -> Side:
    """What the pixels of the `strip` of cell-sized squares beyond a side show, if no cells."""
    colours, faces = np.median(strip, axis=(0, 2)), np.median(cells[:, _FACE], axis=1)
    from_faces = length(colours[:, None] - faces).min(axis=1)
    far = strip[:, SIDE // 2 :, :, 0]
    is_grainy = np.median(np.abs(np.diff(far)).mean(axis=2)) > _GRAIN
    is_shaded = np.ptp(np.median(far, axis=(1, 2))) > _SHADED
    # A narrow strip in the cells' own colour may be the start of further cells.
    shows_background = gap > 1 or (gap > _WIDE and from_faces[-1] > _FRAME)
    is_plain = not (shows_background and (is_grainy or is_shaded))
    slack = round(SIDE / pitch) or 1  # the lattice may be a pixel off
    strangeness, gutter = _strangeness(strip, cells, slack), np.median(cells[:, 0, 0], axis=0)
    # In a small picture, a frame's bevel is too blurred to be told from a tile's.
    first = strip[:, slack, :, 0] - colours[-1, 0]
    is_bevel = abs(first.mean()) > 30 + first.std() * 3 and from_faces[-1] < _FRAME
    beyond = Beyond.PAGE
    slopes = length(np.gradient(colours, axis=0) * _WEIGHTS)
    bands = _further_bands(colours, slopes, strangeness) & (strangeness.max() > _FRAME)
    # A shaded page changes its colour too, but a band ends with a step.
    has_end = np.maximum.accumulate(slopes[::-1])[::-1] > _STEP
    margin = colours[bands & (from_faces < _FRAME), 0]
    relief = colours[strangeness.argmax(), 0] - margin[0] if len(margin) else 0
    if (bands & has_end & (length(colours - colours[-1]) > _FRAME)).any():
        beyond = Beyond.FRAME
    elif strangeness.max() > _FRAME or is_bevel:
        beyond = Beyond.BAND
    elif is_grainy and not is_plain and length(colours - gutter).min() < _SAME_PAGE:
        beyond = Beyond.TEXTURE
    is_foreign = bool(from_faces[_FACE] > _OTHER_FACE)
    return Side(beyond, colours if gap > _WIDE else colours[:0], is_plain, is_foreign, relief)


def _further_bands(colours: Floats, slopes: Floats, strangeness: Floats) -> Mask:
    """The depths at which a band lies beside the strangest line, in another colour."""
    strangest = strangeness.argmax()
    # A shadow fades to the page, where a band is flat and begins with a step.
    is_band: Mask = (slopes < _SAME_PAGE / 2) & (
        spread(slopes[None], _NEAR)[0] > _STEP + 4 * slopes
    )
    # What comes before it may be the start of further cells, unless it is strange too.
    is_band &= (np.arange(SIDE) > strangest) | (strangeness > _FRAME)
    is_band &= length(colours - colours[strangest]) > _OTHER_BAND
    return is_band


def _strangeness(strip: Floats, cells: Floats, slack: int) -> Floats:
    """For each depth, how far the strip is from all that a crop could show there.

    A crop could show the same line of any cell, or the page, or a blur of the two.
    """
    page = np.median(strip[:, -SIDE // 4 :], axis=(1, 2)) * _WEIGHTS
    page = np.pad(page, ((0, 0), (0, 1)))[:, None]
    known, lines, strangeness = _described(cells), _described(strip), np.zeros(SIDE)
    for depth in range(slack, SIDE * 3 // 4):
        seen = lines[:, depth, None] - page
        options = known[:, depth - slack : depth + slack + 1].reshape(-1, 4) - page
        shares = (options * seen).sum(axis=2) / (length(options) ** 2 + 1)
        apart = length(seen - shares.clip(-0.1, 1.1)[..., None] * options).min(axis=1)
        # A frame runs along the whole side, and is the same all the way.
        strangeness[depth] = np.sort(apart - lines[:, depth, 3])[len(apart) // 4]
    return strangeness


def _described(cells: Floats) -> Floats:
    """For each line of pixels in each cell, its mean colour and how much its brightness varies."""
    return np.dstack([cells.mean(axis=2) * _WEIGHTS, cells[..., 0].std(axis=2)])
