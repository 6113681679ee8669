"""From the board that was found to positions, with the total, the cropped sides and warnings."""

from collections.abc import Iterator

from mines.game.formats.base.reading import Reading
from mines.game.formats.screenshot.clues import settle
from mines.game.formats.screenshot.counter import read_counter
from mines.game.formats.screenshot.glyphs import JUNK, MINE
from mines.game.formats.screenshot.naming import Naming
from mines.game.formats.screenshot.search import Candidate
from mines.game.formats.screenshot.sides import Side
from mines.game.grid import cells_where
from mines.game.position import FLAG, Position
from mines.game.remedies import Action, Message
from mines.game.wording import cell_names

# Width and height, either way up, of the levels of Windows, its clones and Google's game.
_USUAL_SIZES = ({8}, {9}, {16}, {30, 16}, {10, 8}, {18, 14}, {24, 20})
_MAX_NAMED = 8
_FULL_COUNTER = 999
_CLUTTER = 3  # cells; more than a mouse pointer covers


def readings_of(board: Candidate) -> list[Reading]:
    """One reading for each naming of the cells."""
    cropped = [side for side, kind in board.sides.items() if kind is not Side.FRAMED]
    readings = [_reading(board, naming, cropped, []) for naming in board.namings]
    if not _fills_the_picture(board):
        return readings
    note = Message(
        f"the picture ends where the grid does ({', '.join(cropped)}), but this is a usual size, "
        "so it is read as a whole board, though it may be a part of one",
        Action.NAME_CROP,
    )
    return [_reading(board, board.namings[0], [], [note]), *readings]


def _fills_the_picture(board: Candidate) -> bool:
    """Whether the picture seems to have been trimmed to exactly a whole board."""
    sides = board.sides
    return (
        sides["top"] in (Side.FRAMED, Side.FLUSH)
        and sides["left"] is sides["right"] is sides["bottom"] is Side.FLUSH
        and set(board.lattice.shape) in _USUAL_SIZES
        and not settle(board.namings[0].grid, ()).conflicts.any()
    )


def _reading(board: Candidate, naming: Naming, cropped: list[str], notes: list[str]) -> Reading:
    warnings, total = [*notes, *_warnings(board, naming)], None
    # A lost game crosses out its wrong flags, so the counter no longer adds up.
    if board.counter is not None and not cropped and MINE not in naming.glyphs:
        total, objection = _total(read_counter(board.counter), naming)
        warnings += [Message(objection, Action.GIVE_TOTAL)] if objection else []
    height, width = board.lattice.shape
    description = f"screenshot, {width}x{height} cells of {board.lattice.pitch:.0f} pixels"
    if total is not None:
        description += f", {total} mines by the counter and the flags"
    position = Position(naming.grid, total, cropped)
    rows, cols = board.lattice.rows, board.lattice.cols
    box = cols.start, rows.start, cols.end, rows.end
    doubts = tuple(cells_where(naming.doubts))
    return Reading(position, description, doubts, tuple(warnings), box=box)


def _warnings(board: Candidate, naming: Naming) -> Iterator[str]:
    if mines := cells_where(naming.glyphs == MINE):
        names = cell_names(mines, _MAX_NAMED)
        yield f"the game is over: mines show at {names}, and are read as hidden cells"
    if conflicts := cells_where(naming.conflicts):
        yield f"the grid as read contradicts itself at {cell_names(conflicts, _MAX_NAMED)}"
    if covered := [side for side, kind in board.sides.items() if kind is Side.COVERED]:
        yield f"something covers the board ({', '.join(covered)}); the rest is not read"
    if (naming.glyphs == JUNK).sum() >= _CLUTTER:
        yield "something lies on the board; cells near it may be misread too"
    grid = naming.grid
    edges = {"top": grid[0], "bottom": grid[-1], "left": grid[:, 0], "right": grid[:, -1]}
    empty = [side for side in edges if not edges[side].any()]
    if empty and board.sheet.melted.open is not None:
        yield f"empty cells look like the background ({', '.join(empty)}), so the size may be off"


def _total(shown: int | None, naming: Naming) -> tuple[int | None, str]:
    """The mine total, or else why there is none."""
    if shown is None:
        return None, "the mine counter is unclear"
    if shown == _FULL_COUNTER:
        return None, f"the mine counter stops at {shown}"
    if (naming.doubts & (naming.grid < 0)).any():
        return None, f"the counter shows {shown}, but the number of flags is in doubt"
    total = shown + int((naming.grid == FLAG).sum())
    settled = settle(naming.grid, ())
    if not max(settled.mines.sum(), 1) <= total <= ((naming.grid < 0) & ~settled.safe).sum():
        return None, f"the counter and the flags make {total} mines, which the grid does not allow"
    return total, ""
