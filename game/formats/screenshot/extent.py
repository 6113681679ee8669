"""How far a board reaches, starting from a small part of it.

In most skins a cell has a line or a change of colour on each side, and a frame has none.
Flat skins melt like cells together; there a cell is known by its face.
"""

from collections.abc import Callable

import numpy as np
from PIL import Image
from scipy import ndimage

from mines.game.errors import LimitError
from mines.game.formats.screenshot.arrays import Floats, Mask, alike, largest_region, length
from mines.game.formats.screenshot.cells import RAISED
from mines.game.formats.screenshot.glyphs import BLANK, JUNK, PENNANT
from mines.game.formats.screenshot.lattice import Lattice, fit
from mines.game.formats.screenshot.sheet import SAME_FACE, Melted, Sheet, has_face
from mines.game.grid import count_around

MAX_CELLS = 15_000
MIN_SIDE = 3
_ROUNDS = 9
_SHARE = 0.4  # of a new row that must be cells; a pointer or a dialog may cover the rest

Box = tuple[slice, slice]


def find_extent(
    picture: Image.Image, seed: Lattice, is_known: Callable[[Lattice], bool]
) -> Sheet | None:
    """The whole of the grid that `seed` lies on, unless it grows into a grid that `is_known`.

    Each round sees further, and fits better.
    """
    board, core, melted, growing = seed, seed, Melted(), False
    for attempt in range(_ROUNDS):
        lined = melted.hidden is None
        if min(core.shape) < 2 or min((core := fit(picture, core, lined)).shape) < 2:
            return None
        board = core.over(board)
        if is_known(board):
            return None
        sheet = Sheet(picture, _around(board, picture, wide=growing), melted)
        if not growing:
            melted = sheet.melted = _melted_faces(sheet)
        window = sheet.lattice
        known = board.rows.within(window.rows), board.cols.within(window.cols)
        box = _grow(sheet, known)
        if box is None or not _is_solid(sheet.tiled[box]):
            return None
        board = window.part(*box)
        if attempt and not growing and box == known:
            break
        core = board if melted.hidden is None else _around_digits(sheet, box)
        growing = _reaches_rim(board, window, picture)
    return _trimmed(picture, Sheet(picture, board, melted))


def _is_solid(tiled: Mask) -> bool:
    """Whether more is cells than in a photograph, where two thirds have lines by chance."""
    return bool(tiled.mean() >= (0.68 if tiled.size < 400 else 0.75))


def _trimmed(picture: Image.Image, sheet: Sheet) -> Sheet | None:
    """Without an outer line of clutter, such as a bar of icons right above the board."""
    junk = sheet.shows(JUNK)
    if min(junk.shape) < MIN_SIDE:
        return None
    rows, cols = (
        slice(int(share[0] > share[1] + 0.5), len(share) - int(share[-1] > share[-2] + 0.5))
        for share in (junk.mean(axis=1), junk.mean(axis=0))
    )
    if junk[rows, cols].size == junk.size:
        return sheet
    return _trimmed(picture, Sheet(picture, sheet.lattice.part(rows, cols), sheet.melted))


def _around_digits(sheet: Sheet, box: Box) -> Lattice:
    """The part to fit to where hidden cells melt: beyond it, only buttons and bars have edges."""
    opened = ndimage.binary_dilation(largest_region(sheet.digits[box]))
    board = sheet.lattice.part(*box)
    return board.part(*ndimage.find_objects(opened.astype(int))[0]) if opened.any() else board


def _around(board: Lattice, picture: Image.Image, wide: bool) -> Lattice:
    if board.size > MAX_CELLS:
        raise LimitError(f"the grid in the picture has over {MAX_CELLS:,} cells")
    down, across = (min(max(count, 6), 24) if wide else 2 for count in board.shape)
    return Lattice(
        board.rows.widened(down, picture.height), board.cols.widened(across, picture.width)
    )


def _reaches_rim(board: Lattice, window: Lattice, picture: Image.Image) -> bool:
    """Whether the picture has a further row or column that the window did not show."""
    for axis, seen, limit in (
        (board.rows, window.rows, picture.height),
        (board.cols, window.cols, picture.width),
    ):
        wider = axis.widened(1, limit)
        if wider.start < seen.start - axis.pitch / 2 or wider.end > seen.end + axis.pitch / 2:
            return True
    return False


def _melted_faces(sheet: Sheet) -> Melted:
    digits = largest_region(sheet.digits)
    if digits.sum() < 3:
        return Melted()
    open_face = _commonest_face(sheet, digits)
    is_open = has_face(sheet.faces, open_face)
    around = count_around(digits) > 0
    open_melts = _melts(sheet, is_open & digits, is_open & digits)
    others = sheet.shows(BLANK) | sheet.shows(PENNANT)
    others &= length(sheet.faces - open_face) > 2 * SAME_FACE
    # Beside the outermost digits lies the background, which has no lines either.
    among = np.zeros_like(digits)
    among[ndimage.find_objects(digits.astype(int))[0]] = True
    beside = others & around & among
    if not beside.any() and (open_melts or _stands_alone(sheet, among, around, is_open)):
        beside = others & around
    hidden_face = _commonest_face(sheet, beside) if beside.any() else None
    is_hidden = others & has_face(sheet.faces, hidden_face)
    # A plain dialog has no lines either, but then most of the hidden cells are unlike it.
    unopened = beside | among & (sheet.cells.relief.reshape(among.shape) > 2 * RAISED)
    prevails = (is_hidden & beside).sum() > 0.7 * unopened.sum()
    hidden_melts = prevails and _melts(sheet, is_hidden & beside, is_hidden)
    return Melted(open_face if open_melts else None, hidden_face if hidden_melts else None)


def _stands_alone(sheet: Sheet, opening: Mask, around: Mask, is_open: Mask) -> bool:
    """Whether an opening has no cell in it, or lined one around it, for its clues to count."""
    raised = sheet.cells.relief.reshape(opening.shape) > RAISED
    inside = (raised | sheet.shows(PENNANT) | sheet.shows(BLANK) & ~is_open) & opening
    return not inside.any() and not (sheet.lined & around & ~opening).any()


def _commonest_face(sheet: Sheet, cells: Mask) -> Floats:
    faces = sheet.faces[cells]
    face: Floats = np.median(faces[alike(faces, SAME_FACE)[0]], axis=0)
    return face


def _melts(sheet: Sheet, cells: Mask, like: Mask) -> bool:
    """Whether `cells` mostly have no line towards their neighbours among `like`."""
    across, down = sheet.seams
    seams = np.r_[
        across[cells[:, 1:] & like[:, :-1] | like[:, 1:] & cells[:, :-1]],
        down[cells[1:] & like[:-1] | like[1:] & cells[:-1]],
    ]
    return len(seams) > 0 and bool(np.median(seams) < sheet.least_seam)


def _members(sheet: Sheet) -> tuple[Mask, Mask, Mask]:
    """What may be a cell; what may also be background; and what can be nothing but that."""
    members, melted = sheet.lined.copy(), sheet.melted
    if melted.open is None and melted.hidden is None:
        return members, np.zeros_like(members), np.zeros_like(members)
    blank, is_open = sheet.shows(BLANK), has_face(sheet.faces, melted.open)
    mostly_shown = sheet.cells.bare.reshape(blank.shape) > 0.5
    is_hidden = has_face(sheet.faces, melted.hidden) & (mostly_shown | ~blank)
    unopened = (members | is_hidden) & ~is_open & (blank | sheet.shows(PENNANT))
    members |= unopened | is_open & (blank | sheet.digits)
    empty = is_open & ~sheet.digits
    return members, empty, empty & blank & (count_around(unopened) > 0)


def _grow(sheet: Sheet, known: Box) -> Box | None:
    """From the surest cell in `known`, add the likeliest row or column until none is likely."""
    members, empty, background = _members(sheet)
    sure = members & ~empty
    merit = np.zeros(members.shape)
    merit[known] = (ndimage.gaussian_filter(sure * 1.0, 1.5, mode="constant") * sure)[known]
    if not merit.any():
        return None
    row, col = divmod(int(merit.argmax()), sheet.lattice.cols.count)
    box = slice(row, row + 1), slice(col, col + 1)

    def share(line: Box) -> float:
        if not members[line].size or (background[line].any() and not sure[line].any()):
            return 0
        # Empty rows come last, when more of what they touch is known.
        return float(members[line].mean()) * (1 if sure[line].any() else 0.5)

    while True:
        line, box_with_line = max(_next_lines(box), key=lambda step: share(step[0]))
        if share(line) < _SHARE:
            return box
        box = box_with_line


def _next_lines(box: Box) -> list[tuple[Box, Box]]:
    """Each row or column beside `box`, and the box with it. The squarer results come first."""
    rows, cols = box
    steps = [
        (
            (slice(max(rows.start - 1, 0), rows.start), cols),
            (slice(rows.start - 1, rows.stop), cols),
        ),
        ((slice(rows.stop, rows.stop + 1), cols), (slice(rows.start, rows.stop + 1), cols)),
        (
            (rows, slice(max(cols.start - 1, 0), cols.start)),
            (rows, slice(cols.start - 1, cols.stop)),
        ),
        ((rows, slice(cols.stop, cols.stop + 1)), (rows, slice(cols.start, cols.stop + 1))),
    ]
    return steps if rows.stop - rows.start <= cols.stop - cols.start else steps[::-1]
