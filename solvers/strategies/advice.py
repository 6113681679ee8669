"""The guess that `best` recommends, beside its rivals, and why it is not always the safest."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from mines.game import NoLayoutError, Position
from mines.game.grid import Cell, cell_name, require_square
from mines.game.position import check_position
from mines.game.wording import percent
from mines.solvers.compiled.planning import effort_named
from mines.solvers.compiled.studying import TIE, Findings, Reason, Rival, study
from mines.solvers.limits import Deadline

MOST_GUESSES = 5


@dataclass(frozen=True)
class Advice:
    guesses: tuple[Rival, ...]  # the recommended one first; a safest one is always among them
    reason: str | None  # why the first is not the safest, where it is not
    fifty_fifties: tuple[tuple[Cell, ...], ...]  # no move anywhere else can settle one of these
    dead_cells: tuple[Cell, ...]  # if safe, they show a clue that is known already
    is_cut_short: bool = False  # the time ran out before all dead cells were found


def advise(
    position: Position,
    effort: str = "normal",
    trust_flags: bool = False,
    timeout: float | Deadline = inf,
    *,
    avoid: Collection[Cell] = (),
) -> Advice:
    """Compare the guesses in a position that has a mine total and no safe cell.

    No cell in `avoid` is among the guesses, which may leave none.
    Raises LimitError if the position is beyond the compiled counter, or if `timeout` seconds pass
    before the guesses are compared.
    """
    check_position(position)
    require_square(position.grid, "the search for the best guess")
    try:
        found = study(position, effort_named(effort), trust_flags, Deadline(timeout))
    except NoLayoutError:
        from mines.solvers.exact.analysis import analyze

        analyze(position, trust_flags=trust_flags)  # raises, naming the conflict
        raise
    allowed = [guess for guess in found.rivals if guess.cell not in avoid]
    if not allowed:
        return Advice((), None, found.fifty_fifties, found.dead_cells, found.is_cut_short)
    if allowed[0] is not found.rivals[0]:  # the search's reason was for the cell that is avoided
        allowed.sort(key=lambda guess: guess.probability)
    chosen, *rivals = allowed
    rivals.sort(key=lambda guess: -(guess.win_chance or 0))
    lowest = min(guess.probability for guess in (chosen, *rivals))
    safest = next(g for g in (chosen, *rivals) if g.probability <= lowest * (1 + TIE))
    shown = [chosen, *rivals][:MOST_GUESSES]
    if safest not in shown:
        shown[-1] = safest
    reason = None if safest is chosen else _reason(chosen, safest, found)
    return Advice(tuple(shown), reason, found.fifty_fifties, found.dead_cells, found.is_cut_short)


def _reason(chosen: Rival, safest: Rival, found: Findings) -> str:
    name, other = cell_name(chosen.cell), cell_name(safest.cell)
    if found.reason == Reason.FIFTY_FIFTY:
        return (
            f"{other} is safer, but if {name} is a mine it is in a 50/50 that nothing can settle; "
            "that risk cannot be avoided, and taking it now may reveal something."
        )
    if found.reason == Reason.SEALED:
        return (
            f"{other} is safer, but {name} lies in a sealed region, which no move elsewhere can "
            "tell anything about, and it is the best way through that region."
        )
    if chosen.win_chance is not None and safest.win_chance is not None:
        layouts = found.layouts
        ours, theirs = round(chosen.win_chance * layouts), round(safest.win_chance * layouts)
        against = f"{other} wins {theirs:,}" if theirs < ours else f"{other} wins no more"
        return (
            f"{other} is safer, but with the best play {name} wins {ours:,} of the {layouts:,} "
            f"layouts and {against}."
        )
    if safest.cell in found.dead_cells:
        return f"{other} is safer, but it is dead: the clue that it would show is known already."
    if chosen.progress > safest.progress + 0.005:
        return (
            f"{other} is safer, but {name} leads to a safe move {percent(chosen.progress)} of the "
            f"time, against {percent(safest.progress)}."
        )
    return f"{other} is safer, but the positions that {name} leads to look likelier to be won."
