"""From the board that was found to a position, with the total, the cropped sides and warnings."""

from collections.abc import Iterator

from mines.game.formats.base.reading import Reading
from mines.game.formats.screenshot.captions import Count, counts_beside
from mines.game.formats.screenshot.counter import read_counter
from mines.game.formats.screenshot.naming import Naming, name_cells
from mines.game.formats.screenshot.pixels import Picture
from mines.game.formats.screenshot.search import Candidate
from mines.game.formats.screenshot.sides import Beyond
from mines.game.formats.screenshot.walls import cropped_sides, usual_total
from mines.game.grid import cells_where
from mines.game.position import FLAG, SIDES, Position
from mines.game.remedies import Action, Message
from mines.game.single_clues import settle
from mines.game.wording import cell_names

_MAX_NAMED = 8
_FULL_COUNTER = 999
_MISCOUNT = 3  # flags
_CLUTTER = 3  # cells; more than a mouse pointer covers


def reading_of(picture: Picture, board: Candidate, is_whole: bool) -> Reading:
    usual = usual_total(board)
    count, objection = _count(picture, board, usual)
    cropped = [] if is_whole else cropped_sides(board, count)
    # An empty outer line that looks like the page may be the page. Its zeros would act as a wall.
    unseen = [name for name in cropped if _ends_unseen(board, name)]
    top, bottom, left, right = (int(name in unseen) for name in SIDES)
    height, width = board.lattice.shape
    sheet = board.sheet.part((slice(top, height - bottom), slice(left, width - right)))
    height, width = sheet.lattice.shape
    naming = name_cells(sheet, cropped)  # again, since the clues by a wall veto more digits
    warnings = list(_warnings(board, naming, cropped))
    description = f"screenshot, {width}x{height} cells of {board.lattice.pitch:.0f} pixels"
    total, doubt = (count.total, _doubt_about(count, usual)) if count else (None, "")
    if cropped:
        total = None if doubt else total
    elif count:
        description += f", {total} mines by the counter and the flags"
        warnings += [Message(doubt, Action.COMPARE_GRID)] if doubt else []
    elif usual and not naming.mines.any():
        advice = f"a {width}x{height} board usually has {usual} mines"
        cause = f"{objection or 'no mine counter was read'}; {advice}"
        warnings.append(Message(cause, Action.GIVE_TOTAL))
    elif objection:
        warnings.append(Message(objection, Action.GIVE_TOTAL))
    rows, cols = sheet.lattice.rows, sheet.lattice.cols
    return Reading(
        Position(naming.grid, None if cropped else total, cropped),
        description,
        tuple(cells_where(naming.doubts)),
        tuple(warnings),
        box=(cols.start, rows.start, cols.end, rows.end),
        counted_total=total,
        usual_total=usual,
    )


def _ends_unseen(board: Candidate, name: str) -> bool:
    grid = board.naming.grid
    lines = dict(zip(SIDES, (grid[0], grid[-1], grid[:, 0], grid[:, -1]), strict=True))
    return board.sides[name].is_vague and not lines[name].any()


def _warnings(board: Candidate, naming: Naming, cropped: list[str]) -> Iterator[Message]:
    if mines := cells_where(naming.mines):
        names = cell_names(mines, _MAX_NAMED)
        yield Message(f"the game is over: mines show at {names}, and are read as hidden cells")
    if conflicts := cells_where(naming.conflicts):
        names = cell_names(conflicts, _MAX_NAMED)
        yield Message(f"the grid as read contradicts itself at {names}", Action.COMPARE_GRID)
    covered = [name for name, side in board.sides.items() if side.beyond is Beyond.COVER]
    vague = [name for name, side in board.sides.items() if side.is_vague]
    vague = [name for name in vague if name not in cropped or _ends_unseen(board, name)]
    refuted = [name for name in cropped if board.sides[name].beyond is Beyond.FRAME]
    for sides, cause in (
        (covered, "something covers the board ({}), and the rest is not read"),
        (vague, "the board's edge does not show clearly ({}), so the size may be off"),
        (refuted, "the grid has a frame ({}), but its clues only fit if the board goes on"),
    ):
        if sides:
            yield Message(cause.format(", ".join(sides)), Action.COMPARE_GRID)
    if naming.covered.sum() >= _CLUTTER:
        yield Message(
            "something lies on the board, so cells near it may be misread too", Action.COMPARE_GRID
        )
    elif naming.doubts.sum() >= 2 * _CLUTTER:
        yield Message(
            "the picture is unclear, so other cells may be misread too", Action.COMPARE_GRID
        )


def _count(picture: Picture, board: Candidate, usual: int | None) -> tuple[Count | None, str]:
    """The mine total, or else why a counter that shows gives none."""
    grid = board.naming.grid
    flags = int((grid == FLAG).sum())
    if board.naming.mines.any():
        return None, ""  # a lost game crosses out its wrong flags, so the counter does not add up
    if board.counter is None:
        # Where the board goes on, its own digits and flags would pass for a counter.
        cuts = Beyond.STUMPS, Beyond.COVER
        sides = [name for name, side in board.sides.items() if side.beyond not in cuts]
        counts = counts_beside(picture, board.lattice, sides, flags, usual)
        if not counts:
            return None, ""
    else:
        shown = read_counter(board.counter)
        counts = [] if shown is None else [Count(shown + flags)]
    if len({count.total for count in counts}) != 1:
        return None, "the mine counter is unclear"
    total, settled = counts[0].total, settle(grid, ())
    if total - flags == _FULL_COUNTER:
        return None, f"the mine counter stops at {_FULL_COUNTER}"
    # A flag too many or too few would hardly make just the usual total.
    if not board.naming.counts_flags and total != usual:
        cause = f"the counter leaves {total - flags} mines, but the number of flags is in doubt"
        return None, cause
    if not max(settled.mines.sum(), 1) <= total <= ((grid < 0) & ~settled.safe).sum():
        return None, f"the counter and the flags make {total} mines, which the grid does not allow"
    return counts[0], ""


def _doubt_about(count: Count, usual: int | None) -> str:
    if usual and 0 < abs(count.total - usual) <= _MISCOUNT:
        return (
            f"the counter and the flags make {count.total} mines, not the usual {usual}, so a "
            "flag may be misread"
        )
    if not count.is_labelled and count.total != usual:
        return f"the only number by the board, {count.total}, is taken for the mine total"
    return ""
