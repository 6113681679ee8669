"""From the board that was found to positions, with the total, the cropped sides and warnings."""

from collections.abc import Iterator

from mines.game.formats.base.reading import Reading
from mines.game.formats.screenshot.captions import totals_beside
from mines.game.formats.screenshot.clues import settle
from mines.game.formats.screenshot.counter import read_counter
from mines.game.formats.screenshot.pixels import Picture
from mines.game.formats.screenshot.search import Candidate
from mines.game.formats.screenshot.sides import Side
from mines.game.grid import cells_where
from mines.game.position import FLAG, Position
from mines.game.remedies import Action, Message
from mines.game.wording import cell_names

# The usual sizes, shorter side first, each with its usual total if there is one.
_USUAL = {
    (8, 8): 10, (9, 9): 10, (8, 10): 10, (10, 10): None, (16, 16): 40, (14, 18): 40,
    (16, 30): 99, (20, 24): 99,
}  # fmt: skip
_MAX_NAMED = 8
_FULL_COUNTER = 999
_MISCOUNT = 3  # flags
_CLUTTER = 3  # cells; more than a mouse pointer covers


def readings_of(picture: Picture, board: Candidate) -> list[Reading]:
    """The board as it shows; before that, as a whole one if it seems trimmed to its cells."""
    cropped = [side for side, kind in board.sides.items() if kind.is_cropped]
    readings = [_reading(picture, board, cropped, [])]
    if cropped and _is_trimmed(board):
        note = Message(
            f"the picture ends where the grid does ({', '.join(cropped)}), but this is a usual "
            "size, so it is read as a whole board, though it may be a part of one",
            Action.COMPARE_GRID,
            Action.NAME_CROP,
        )
        readings.insert(0, _reading(picture, board, [], [note]))
    return readings


def _size(board: Candidate) -> tuple[int, int]:
    return min(board.lattice.shape), max(board.lattice.shape)


def _is_trimmed(board: Candidate) -> bool:
    """A board that is flush at two sides and framed opposite both is the corner of a larger one."""
    is_open = {side: kind.is_cropped for side, kind in board.sides.items()}
    return (
        not {Side.CUT, Side.COVERED} & set(board.sides.values())
        and (is_open["top"] == is_open["bottom"] or is_open["left"] == is_open["right"])
        and _size(board) in _USUAL
        and not settle(board.naming.grid, ()).conflicts.any()
    )


def _reading(
    picture: Picture, board: Candidate, cropped: list[str], notes: list[Message]
) -> Reading:
    naming, warnings, total = board.naming, [*notes, *_warnings(board)], None
    height, width = board.lattice.shape
    usual = _USUAL.get(_size(board))
    # A lost game crosses out its wrong flags, so the counter no longer adds up.
    if not naming.mines.any():
        total, objection = _total(picture, board, usual)
        is_suspect = total and usual and 0 < abs(total - usual) <= _MISCOUNT
        if cropped:
            total = None if is_suspect else total
        elif is_suspect:
            cause = f"the counter and the flags make {total} mines, not the usual {usual}"
            warnings.append(Message(f"{cause}, so a flag may be misread", Action.COMPARE_GRID))
        elif total is None and usual:
            cause = objection or "no mine counter was read"
            cause += f"; a {width}x{height} board usually has {usual} mines"
            warnings.append(Message(cause, Action.GIVE_TOTAL))
        elif objection:
            warnings.append(Message(objection, Action.GIVE_TOTAL))
    description = f"screenshot, {width}x{height} cells of {board.lattice.pitch:.0f} pixels"
    if total is not None and not cropped:
        description += f", {total} mines by the counter and the flags"
    rows, cols = board.lattice.rows, board.lattice.cols
    return Reading(
        Position(naming.grid, None if cropped else total, cropped),
        description,
        tuple(cells_where(naming.doubts)),
        tuple(warnings),
        box=(cols.start, rows.start, cols.end, rows.end),
        counted_total=total,
        usual_total=usual,
    )


def _warnings(board: Candidate) -> Iterator[Message]:
    naming = board.naming
    if mines := cells_where(naming.mines):
        names = cell_names(mines, _MAX_NAMED)
        yield Message(f"the game is over: mines show at {names}, and are read as hidden cells")
    if conflicts := cells_where(naming.conflicts):
        names = cell_names(conflicts, _MAX_NAMED)
        yield Message(f"the grid as read contradicts itself at {names}", Action.COMPARE_GRID)
    for kind, cause in (
        (Side.COVERED, "something covers the board ({}), and the rest is not read"),
        (Side.VAGUE, "the board's edge does not show clearly ({}), so the size may be off"),
    ):
        if sides := [side for side in board.sides if board.sides[side] is kind]:
            yield Message(cause.format(", ".join(sides)), Action.COMPARE_GRID)
    if naming.covered.sum() >= _CLUTTER:
        yield Message(
            "something lies on the board, so cells near it may be misread too", Action.COMPARE_GRID
        )
    elif naming.doubts.sum() >= 2 * _CLUTTER:
        yield Message(
            "the picture is unclear, so other cells may be misread too", Action.COMPARE_GRID
        )


def _total(picture: Picture, board: Candidate, usual: int | None) -> tuple[int | None, str]:
    """The mine total, or else why a counter that shows gives none."""
    grid = board.naming.grid
    flags = int((grid == FLAG).sum())
    if board.counter is None:
        totals = totals_beside(picture, board.lattice, flags, usual)
        if not totals:
            return None, ""
        shown = totals.pop() - flags if len(totals) == 1 else None
    else:
        shown = read_counter(board.counter)
    if shown is None:
        return None, "the mine counter is unclear"
    if shown == _FULL_COUNTER:
        return None, f"the mine counter stops at {shown}"
    total, settled = shown + flags, settle(grid, ())
    # A flag too many or too few would hardly make just the usual total.
    if not board.naming.counts_flags and total != usual:
        return None, f"the counter leaves {shown} mines, but the number of flags is in doubt"
    if not max(settled.mines.sum(), 1) <= total <= ((grid < 0) & ~settled.safe).sum():
        return None, f"the counter and the flags make {total} mines, which the grid does not allow"
    return total, ""
