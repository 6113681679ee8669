"""The move that `best` recommends, beside its rivals and the player's own cells, with reasons."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf, isnan, nan

from mines.game import FLAG, InputError, NoLayoutError, Position
from mines.game.errors import check_choice
from mines.game.grid import Cell, cell_name, cells_where, require_square
from mines.game.json_shape import JsonShape
from mines.game.position import check_position, check_unopened
from mines.game.wording import percent
from mines.solvers.compiled.estimates import ABOUT_EQUAL, UNCHECKED
from mines.solvers.compiled.planning import EFFORTS, Effort
from mines.solvers.compiled.studying import TIE, Findings, Reason, Rival
from mines.solvers.limits import Deadline
from mines.solvers.strategies.sealed import weigh

MOST_GUESSES = 5
_VISIBLE = 0.0005  # a smaller gap may not show in a percentage
_WHY_IT_STANDS = {
    Reason.FIFTY_FIFTY: "a 50/50 that nothing can settle is never better left for later",
    Reason.SEALED: "an exact search of its region proves it best",
    Reason.BOOK: "a wider search, made in advance, chose it",
}
_SEARCH_STANDS = "the search drops a cell that trails at first, as a late lead is often just error"


@dataclass(frozen=True)
class Advice(JsonShape):
    # The recommended one first. A safest one and the cells asked about are always among them.
    guesses: tuple[Rival, ...]
    reason: str | None  # why the first is not the safest, where it is not
    fifty_fifties: tuple[tuple[Cell, ...], ...]  # no move anywhere else can settle one of these
    dead_cells: tuple[Cell, ...]  # if safe, they show a clue that is known already
    is_cut_short: bool = False  # the time ran out before all dead cells were found
    comparisons: tuple[str, ...] = ()  # of the move with each cell asked about, and a close rival
    caveat: str | None = None  # why a guess has no chance of winning, if one has none
    cell_reasons: tuple[str, ...] = ()  # all that there is to say of each cell asked about
    JSON_KEYS = "guesses reason fifty_fifties dead_cells comparisons caveat cell_reasons"

    @property
    def safest(self) -> Rival:
        return _safest(self.guesses)


NO_ADVICE = Advice((), None, (), ())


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
    check_choice("effort", effort, EFFORTS)
    search = partial(_study, position, EFFORTS[effort], trust_flags, Deadline(timeout))
    found = search(asked)
    allowed = [guess for guess in found.rivals if guess.cell not in avoid]
    if found.reason is None:
        safe = sorted(cells_where(found.is_safe), key=lambda cell: position.cells[cell] == FLAG)
        if not (safe and asked):
            cause = f"{cell_name(safe[0])} is safe" if safe else "the game is won"
            raise InputError(f"no guess is needed: {cause}")
        allowed = search([cell for cell in safe if cell not in avoid][:1]).asked
    if not allowed:
        return Advice((), None, found.fifty_fifties, found.dead_cells, found.is_cut_short)
    # If the search's own move is to be avoided, the safest of the others takes its place.
    chosen = allowed[0] if allowed[:1] == found.rivals[:1] else _safest(allowed)
    rivals = [guess for guess in allowed if guess is not chosen]
    safest = _safest([chosen, *rivals])
    shown = [chosen, *rivals][:MOST_GUESSES]
    if safest not in shown:
        shown[-1] = safest
    guesses = tuple(dict.fromkeys(shown + found.asked))
    reason = None if safest is chosen else _why_not_safest(chosen, safest, found)
    texts = {
        rival: _chances(chosen, rival, found) for rival in rivals[:1] if _is_close(chosen, rival)
    }
    texts |= {own: _why_not_own(chosen, own, found) for own in found.asked}
    # The move and the safest cell need no comparison of their own, since `reason` is that.
    comparisons = tuple(text for rival, text in texts.items() if rival not in (chosen, safest))
    texts[safest] = reason or ""
    texts[chosen] = f"This is the recommended move. {reason or ''}".strip()
    return Advice(
        guesses,
        reason,
        found.fifty_fifties,
        found.dead_cells,
        found.is_cut_short,
        comparisons,
        UNCHECKED if any(guess.win_estimate is None for guess in guesses) else None,
        tuple(texts[own] for own in found.asked),
    )


def _study(
    position: Position, effort: Effort, trust_flags: bool, deadline: Deadline, asked: list[Cell]
) -> Findings:
    try:
        return weigh(position, effort, trust_flags, deadline, asked)
    except NoLayoutError:
        from mines.solvers.exact.analysis import analyze

        analyze(position, trust_flags=trust_flags)  # raises, naming the conflict
        raise


def _safest(guesses: Sequence[Rival]) -> Rival:
    lowest = min(guess.probability for guess in guesses)
    return next(guess for guess in guesses if guess.probability <= lowest * (1 + TIE))


def _lead(chosen: Rival, other: Rival) -> float:
    """How much more often the move wins than the other cell. NaN, where that is not known."""
    if chosen.win_estimate is None or other.win_estimate is None:
        return nan
    return chosen.win_estimate - other.win_estimate


def _is_close(chosen: Rival, rival: Rival) -> bool:
    """Whether estimates leave it open that the rival is as good as the move."""
    return rival.win_chance is None and _lead(chosen, rival) < ABOUT_EQUAL


def _why_not_safest(chosen: Rival, safest: Rival, found: Findings) -> str:
    name, other = cell_name(chosen.cell), cell_name(safest.cell)
    stands = _why_it_stands(chosen, safest, found)
    if found.reason == Reason.FIFTY_FIFTY:
        return (
            f"{other} is safer, but if {name} is a mine it is in a 50/50 that nothing can settle; "
            f"that risk cannot be avoided, and taking it now may reveal something.{stands}"
        )
    if found.reason == Reason.SEALED:
        return (
            f"{other} is safer, but {name} lies in a sealed region, which no move elsewhere can "
            f"tell anything about, and it is the best way through that region.{stands}"
        )
    if safest.win_chance is not None:
        return f"{other} is safer, but {_wins(chosen, safest, found)}."
    lead = _lead(chosen, safest)
    ours, theirs = percent(chosen.win_estimate or 0), percent(safest.win_estimate or 0)
    if isnan(lead):
        text = f"{other} is safer, but looking ahead favours {name}."
    elif abs(lead) < ABOUT_EQUAL:
        text = f"{other} is safer, but the two are about equal: {_estimates(chosen, safest)}."
    elif lead > 0:
        text = f"{other} is safer, but {name} wins an estimated {ours} of games against {theirs}."
    else:
        text = f"{other} is safer, and wins an estimated {theirs} of games against {ours}."
    return " ".join([text + stands, *_advantages(chosen, safest, found)[:1]])


def _why_not_own(chosen: Rival, own: Rival, found: Findings) -> str:
    """The player's own cell against the move: the chances of winning, and what lies behind them."""
    name, risk = cell_name(own.cell), percent(own.probability)
    if own.probability in (0, 1):
        return f"{name} is {'a certain mine' if own.probability else 'safe too'}."
    if best := found.sealed.get(own.cell):
        text = f"{name} is a guess, with a risk of {risk}, that no later clue can help with."
        if _lead(chosen, own) > _VISIBLE:
            text += f" {cell_name(best)} is a better way through its sealed region."
        return f"{text} {_chances(chosen, own, found)}".strip()
    if found.reason is None:
        wins = _wins(chosen, own, found)
        return f"{name} is a needless guess, with a risk of {risk}{wins and '; '}{wins}."
    reasons = _advantages(chosen, own, found)
    if own.probability > chosen.probability + _VISIBLE:
        reasons.insert(0, f"{name} is riskier: {risk} against {percent(chosen.probability)}.")
    elif isnan(_lead(chosen, own)):
        reasons.insert(0, f"{name} is no riskier, but looking ahead does not put it first.")
    elif not reasons and _lead(chosen, own) >= ABOUT_EQUAL:
        reasons = [f"{name} is no riskier, but leaves harder guesses for later."]
    return " ".join([_chances(chosen, own, found), *reasons]).strip()


def _advantages(chosen: Rival, other: Rival, found: Findings) -> list[str]:
    """A sentence for each plain measure by which the move does better, the weightiest first."""
    name, sentences = cell_name(chosen.cell), []
    if other.cell in found.dead_cells:
        sentences.append(f"{cell_name(other.cell)} is dead: its clue is known already.")
    ours, theirs = (sum(o.chance * o.safe_cells for o in g.outcomes) for g in (chosen, other))
    if chosen.progress > other.progress + ABOUT_EQUAL:
        first, second = percent(chosen.progress), percent(other.progress)
        sentences.append(f"{name} leads to a safe move {first} of the time, against {second}.")
    elif round(ours, 1) > round(theirs, 1):
        sentences.append(f"{name} proves {ours:.1f} cells safe on average, against {theirs:.1f}.")
    ours, theirs = (sum(o.chance * o.fifty_fifty for o in g.outcomes) for g in (chosen, other))
    if ours < theirs - ABOUT_EQUAL:
        first, second = percent(ours), percent(theirs)
        sentences.append(f"{name} brings a 50/50 {first} of the time, against {second}.")
    return sentences


def _why_it_stands(chosen: Rival, other: Rival, found: Findings) -> str:
    """A sentence to append, if the other cell has the higher chance of winning."""
    lead = _lead(chosen, other)
    if found.reason is None or isnan(lead) or lead > -_VISIBLE:
        return ""
    if chosen is not found.rivals[0]:
        why = "it is the safest of the cells that were read without doubt"
    elif found.reason in _WHY_IT_STANDS:
        why = _WHY_IT_STANDS[found.reason]
    elif lead > -ABOUT_EQUAL:
        return " The move stands, since so small a gap is within the estimates' error."
    else:
        why = _SEARCH_STANDS
    return f" {cell_name(other.cell)} has the higher estimate, but the move stands: {why}."


def _chances(chosen: Rival, other: Rival, found: Findings) -> str:
    """The two chances of winning in whole sentences, or nothing where they are not known."""
    wins = _wins(chosen, other, found)
    return wins and f"{wins[0].upper()}{wins[1:]}.{_why_it_stands(chosen, other, found)}"


def _wins(chosen: Rival, other: Rival, found: Findings) -> str:
    """The two chances of winning as a clause, or nothing where they are not known."""
    name, rival = cell_name(chosen.cell), cell_name(other.cell)
    if chosen.win_chance is not None and other.win_chance is not None:
        layouts = found.layouts
        ours, theirs = round(chosen.win_chance * layouts), round(other.win_chance * layouts)
        against = f"{rival} wins no more" if theirs == ours else f"{rival} wins {theirs:,}"
        return f"with the best play {name} wins {ours:,} of the {layouts:,} layouts and {against}"
    if abs(lead := _lead(chosen, other)) < ABOUT_EQUAL:
        return f"{name} and {rival} are about equal: {_estimates(chosen, other)}"
    return "" if isnan(lead) else _estimates(chosen, other)


def _estimates(chosen: Rival, other: Rival) -> str:
    name, rival = cell_name(chosen.cell), cell_name(other.cell)
    ours, theirs = percent(chosen.win_estimate or 0), percent(other.win_estimate or 0)
    return f"{name} wins an estimated {ours} of games and {rival} wins {theirs}"
