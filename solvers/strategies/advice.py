"""The move that `best` recommends, beside its rivals and the player's own cells, with reasons."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from math import inf

from mines.game import FLAG, InputError, NoLayoutError, Position
from mines.game.grid import Cell, cell_name, cells_where, require_square
from mines.game.position import check_position, check_unopened
from mines.game.wording import percent
from mines.solvers.compiled.estimates import ABOUT_EQUAL, UNFAMILIAR, is_familiar
from mines.solvers.compiled.planning import Effort, effort_named
from mines.solvers.compiled.studying import TIE, Findings, Reason, Rival, study
from mines.solvers.limits import Deadline

MOST_GUESSES = 5
_VISIBLE = 0.0005  # a smaller gap may not show in a percentage
_WHY_IT_STANDS = {
    Reason.FIFTY_FIFTY: "a 50/50 that nothing can settle is never better left for later",
    Reason.SEALED: "an exact search of its region proves it best",
    Reason.BOOK: "a wider search, made in advance, chose it",
}
_SEARCH_STANDS = "the search drops a cell that trails at first, as a late lead is often just error"


@dataclass(frozen=True)
class Advice:
    # The recommended one first. A safest one and the cells asked about are always among them.
    guesses: tuple[Rival, ...]
    reason: str | None  # why the first is not the safest, where it is not
    fifty_fifties: tuple[tuple[Cell, ...], ...]  # no move anywhere else can settle one of these
    dead_cells: tuple[Cell, ...]  # if safe, they show a clue that is known already
    is_cut_short: bool = False  # the time ran out before all dead cells were found
    comparisons: tuple[str, ...] = ()  # of the move with each cell asked about, and a close rival
    caveat: str | None = None  # that the estimates were fitted on other kinds of board

    @property
    def safest(self) -> Rival:
        return _safest(self.guesses)

    def to_json(self) -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if key != "is_cut_short"}


def advise(
    position: Position,
    effort: str = "normal",
    trust_flags: bool = False,
    timeout: float | Deadline = inf,
    *,
    cells: Iterable[Cell] = (),
    avoid: Collection[Cell] = (),
) -> Advice:
    """Compare the guesses in a position that has a mine total, and with them the unopened `cells`.

    If a cell is safe, that is the move, and only `cells` are its rivals; without any, it is an
    error. No cell in `avoid` is offered, which may leave no guesses. Raises LimitError if the
    position is beyond the compiled counter, or if `timeout` seconds pass before the comparison.
    """
    check_position(position)
    require_square(position.grid, "the search for the best guess")
    asked = check_unopened(position, cells)
    search = partial(_study, position, effort_named(effort), trust_flags, Deadline(timeout))
    found = search(asked)
    allowed = [guess for guess in found.rivals if guess.cell not in avoid]
    if found.reason is None:
        safe = sorted(cells_where(found.is_safe), key=lambda cell: position.cells[cell] == FLAG)
        if not (safe and asked):
            cause = f"{cell_name(safe[0])} is safe" if safe else "the game is won"
            raise InputError(f"no guess is needed: {cause}")
        allowed = search([cell for cell in safe if cell not in avoid][:1]).asked
    elif allowed[:1] != found.rivals[:1]:  # the search's reason was for a cell that is avoided
        allowed.sort(key=lambda guess: guess.probability)
    if not allowed:
        return Advice((), None, found.fifty_fifties, found.dead_cells, found.is_cut_short)
    chosen, *rivals = allowed
    rivals.sort(key=lambda guess: -guess.win_estimate)
    safest = _safest([chosen, *rivals])
    shown = [chosen, *rivals][:MOST_GUESSES]
    if safest not in shown:
        shown[-1] = safest
    close = [rival for rival in rivals[:1] if _is_close(chosen, rival)]
    # The reason has the comparison with the safest.
    compared = [g for g in dict.fromkeys(close + found.asked) if g not in (chosen, safest)]
    guesses = tuple(dict.fromkeys(shown + found.asked))
    is_rough = not is_familiar(position) and any(guess.win_chance is None for guess in guesses)
    return Advice(
        guesses,
        None if safest is chosen else _reason(chosen, safest, found),
        found.fifty_fifties,
        found.dead_cells,
        found.is_cut_short,
        tuple(_comparison(chosen, other, found) for other in compared),
        UNFAMILIAR if is_rough else None,
    )


def _study(
    position: Position, effort: Effort, trust_flags: bool, deadline: Deadline, asked: list[Cell]
) -> Findings:
    try:
        return study(position, effort, trust_flags, deadline, asked)
    except NoLayoutError:
        from mines.solvers.exact.analysis import analyze

        analyze(position, trust_flags=trust_flags)  # raises, naming the conflict
        raise


def _safest(guesses: Sequence[Rival]) -> Rival:
    lowest = min(guess.probability for guess in guesses)
    return next(guess for guess in guesses if guess.probability <= lowest * (1 + TIE))


def _is_close(chosen: Rival, rival: Rival) -> bool:
    """Whether estimates leave it open that the rival is as good as the move."""
    return rival.win_chance is None and rival.win_estimate > chosen.win_estimate - ABOUT_EQUAL


def _reason(chosen: Rival, safest: Rival, found: Findings) -> str:
    name, other = cell_name(chosen.cell), cell_name(safest.cell)
    if found.reason == Reason.FIFTY_FIFTY:
        return (
            f"{other} is safer, but if {name} is a mine it is in a 50/50 that nothing can settle; "
            "that risk cannot be avoided, and taking it now may reveal something."
        ) + _why_it_stands(chosen, safest, found)
    if found.reason == Reason.SEALED:
        return (
            f"{other} is safer, but {name} lies in a sealed region, which no move elsewhere can "
            "tell anything about, and it is the best way through that region."
        ) + _why_it_stands(chosen, safest, found)
    if safest.win_chance is not None:
        return f"{other} is safer, but {_chances(chosen, safest, found)}."
    ours, theirs = percent(chosen.win_estimate), percent(safest.win_estimate)
    if _are_about_equal(chosen, safest):
        text = f"{other} is safer, but the two are about equal: {_estimates(chosen, safest)}."
    elif chosen.win_estimate > safest.win_estimate:
        text = f"{other} is safer, but {name} wins an estimated {ours} of games against {theirs}."
    else:
        text = f"{other} is safer, and wins an estimated {theirs} of games against {ours}."
    is_dead = safest.cell in found.dead_cells
    edge = f" {other} is dead: its clue is known already." if is_dead else _edge(chosen, safest)
    return text + _why_it_stands(chosen, safest, found) + edge


def _edge(chosen: Rival, other: Rival) -> str:
    """A sentence on what the move's outcomes do better, if a plain measure shows it."""
    name = cell_name(chosen.cell)
    if chosen.progress > other.progress + ABOUT_EQUAL:
        first, second = percent(chosen.progress), percent(other.progress)
        return f" {name} leads to a safe move {first} of the time, against {second}."
    ours, theirs = (sum(o.chance * o.safe_cells for o in g.outcomes) for g in (chosen, other))
    if round(ours, 1) > round(theirs, 1):
        return f" {name} proves {ours:.1f} cells safe on average, against {theirs:.1f}."
    ours, theirs = (sum(o.chance * o.fifty_fifty for o in g.outcomes) for g in (chosen, other))
    if ours < theirs - ABOUT_EQUAL:
        return f" {name} brings a 50/50 {percent(ours)} of the time, against {percent(theirs)}."
    return ""


def _comparison(chosen: Rival, other: Rival, found: Findings) -> str:
    name = cell_name(other.cell)
    if other.probability in (0, 1):
        return f"{name} is {'a certain mine' if other.probability else 'safe too'}."
    if found.reason is None:
        return f"{name} is a needless guess; {_chances(chosen, other, found)}."
    chances = _chances(chosen, other, found)
    return f"{chances[0].upper()}{chances[1:]}.{_why_it_stands(chosen, other, found)}"


def _why_it_stands(chosen: Rival, other: Rival, found: Findings) -> str:
    """A sentence, if the other cell has the higher number."""
    if found.reason is None or other.win_estimate < chosen.win_estimate + _VISIBLE:
        return ""
    if chosen is not found.rivals[0]:
        why = "it is the safest of the cells that were read without doubt"
    elif found.reason in _WHY_IT_STANDS:
        why = _WHY_IT_STANDS[found.reason]
    elif _are_about_equal(chosen, other):
        return " The move stands, since so small a gap is within the estimates' error."
    else:
        why = _SEARCH_STANDS
    return f" {cell_name(other.cell)} has the higher estimate, but the move stands: {why}."


def _chances(chosen: Rival, other: Rival, found: Findings) -> str:
    """The two chances of winning, as a clause."""
    name, rival = cell_name(chosen.cell), cell_name(other.cell)
    if chosen.win_chance is not None and other.win_chance is not None:
        layouts = found.layouts
        ours, theirs = round(chosen.win_chance * layouts), round(other.win_chance * layouts)
        against = f"{rival} wins no more" if theirs == ours else f"{rival} wins {theirs:,}"
        return f"with the best play {name} wins {ours:,} of the {layouts:,} layouts and {against}"
    if _are_about_equal(chosen, other):
        return f"{name} and {rival} are about equal: {_estimates(chosen, other)}"
    return _estimates(chosen, other)


def _estimates(chosen: Rival, other: Rival) -> str:
    name, rival = cell_name(chosen.cell), cell_name(other.cell)
    ours, theirs = percent(chosen.win_estimate), percent(other.win_estimate)
    return f"{name} wins an estimated {ours} of games and {rival} wins {theirs}"


def _are_about_equal(chosen: Rival, other: Rival) -> bool:
    return abs(chosen.win_estimate - other.win_estimate) < ABOUT_EQUAL
