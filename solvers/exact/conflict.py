"""Why a position has no layout: a minimal set of clues that conflict, or the totals that fit."""

import re
from collections.abc import Sequence
from contextlib import suppress

from mines.game import FLAG, Constraint, LimitError, NoLayoutError, Position, frontier
from mines.game.grid import Cell, cell_name, cells_where
from mines.game.position import SIDES
from mines.game.wording import counted, listed
from mines.solvers.backends.sat import exactly, is_satisfiable
from mines.solvers.exact.survey import WrongTotalError, survey
from mines.solvers.limits import Deadline

_MOST_LISTED = 24


def diagnose(
    position: Position, trust_flags: bool, error: NoLayoutError, deadline: Deadline
) -> NoLayoutError:
    """The error to show for the one that `survey` raised. A limit only makes it say less."""
    message, cells = str(error), error.cells
    if isinstance(error, WrongTotalError):
        message = _describe_totals(position, trust_flags, error.totals)
    else:
        with suppress(LimitError):
            if found := minimal_conflict(_statements(position, trust_flags), cells[0], deadline):
                message, cells = _describe_conflict(position, found), found

    if trust_flags and _fits(position, False, deadline):
        message += ". It has a layout without --trust-flags, so a flag may be wrong"
    as_crop = Position(position.cells, cropped=SIDES)
    if position.cropped != SIDES and _fits(as_crop, trust_flags, deadline):
        message += (
            ". It has a layout as a crop: if this is only part of a board, "
            "name the sides on which it goes on, as in --crop top,left or --crop all"
        )
    return NoLayoutError(message, cells)


def minimal_conflict(
    constraints: Sequence[Constraint], near: Cell, deadline: Deadline
) -> tuple[Cell, ...]:
    """The clues of some constraints that conflict, though any fewer of them would not.

    Empty if there is no conflict. The constraints closest to `near` are tried first, which keeps
    the set local and the work small on a large board.
    """
    from pysat.solvers import Solver

    by_distance = sorted(
        constraints, key=lambda c: max(abs(c.clue[0] - near[0]), abs(c.clue[1] - near[1]))
    )
    # Variable i + 1 switches constraint i on; the cells are numbered after those.
    variables: dict[Cell, int] = {}
    with Solver(name="minisat22") as solver:
        for switch, (_, cells, mine_count) in enumerate(by_distance, 1):
            deadline.check()
            own = [variables.setdefault(c, len(by_distance) + len(variables) + 1) for c in cells]
            for clause in exactly(own, mine_count):
                solver.add_clause([-switch, *clause])
            is_due = switch.bit_count() == 1 or switch == len(by_distance)
            if is_due and not is_satisfiable(solver, deadline, range(1, switch + 1)):
                break
        else:
            return ()
        needed: list[int] = []
        doubtful = sorted(solver.get_core())
        while doubtful:
            switch = doubtful.pop()
            if is_satisfiable(solver, deadline, needed + doubtful):
                needed.append(switch)
            else:
                doubtful = sorted(set(solver.get_core()).intersection(doubtful))
    return tuple(sorted(by_distance[switch - 1].clue for switch in needed))


def _statements(position: Position, trust_flags: bool) -> list[Constraint]:
    """The clues, and each trusted flag as a constraint of its own, so that it can be blamed."""
    flags = cells_where(position.cells == FLAG) if trust_flags else []
    return frontier(position) + [Constraint(flag, (flag,), 1) for flag in flags]


def _fits(position: Position, trust_flags: bool, deadline: Deadline) -> bool:
    """Whether the position is known to have a layout."""
    try:
        deadline.check()
        survey(position, "sweep", deadline, trust_flags)
    except (NoLayoutError, LimitError):
        return False
    return True


def _describe_conflict(position: Position, cells: Sequence[Cell]) -> str:
    clues = [f"the {position.cells[c]} at {cell_name(c)}" for c in cells if position.cells[c] >= 0]
    flags = [f"the flag at {cell_name(c)}" for c in cells if position.cells[c] == FLAG]
    if len(cells) == 1:
        return f"no layout: {clues[0]} has too few unopened neighbours"
    quantity = "both" if len(cells) == 2 else "all"
    return f"no layout: {_shortlist(flags + clues, 'and')} cannot {quantity} be right"


def _describe_totals(position: Position, trust_flags: bool, totals: int) -> str:
    choices: list[str] = []
    for run in re.finditer("1+", f"{totals:b}"[::-1]):
        first, last = run.start(), run.end() - 1
        choices += [f"{first} to {last}"] if last - first > 1 else map(str, range(first, last + 1))
    flags = [cell_name(cell) for cell in cells_where(position.cells == FLAG)] if trust_flags else []
    noun = "flags" if flags[1:] else "the flag"
    trusted = f" with {noun} at {_shortlist(flags, 'and')}" if flags else ""
    mines = counted(position.mine_count or 0, "mine")
    return f"no layout has {mines}{trusted}; a total of {_shortlist(choices, 'or')} would fit"


def _shortlist(items: Sequence[str], conjunction: str) -> str:
    if len(items) > _MOST_LISTED:
        items = [
            *items[: _MOST_LISTED - 2],
            f"... ({len(items) - _MOST_LISTED + 1} more)",
            items[-1],
        ]
    return listed(items, conjunction)
