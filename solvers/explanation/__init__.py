"""Why each proven cell is safe or a mine, in steps that a person can follow.

A *step* is one argument. It reads a minimal set of clues, may use cells that earlier steps
proved, and proves one or more cells. Counting says which cells are proven; this package only
looks for the easiest way to show it.
"""

from collections.abc import Iterator
from dataclasses import replace

from mines.game import FLAG, InputError, Position
from mines.game.grid import Cell, cells_where, check_cell
from mines.game.remedies import Action, Message
from mines.solvers.exact.analysis import Analysis, analyze
from mines.solvers.explanation.knowledge import Knowledge
from mines.solvers.explanation.proof import Explanation, Hint, Kind
from mines.solvers.explanation.steps import Reasoner
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, OutOfTimeError

__all__ = ["Explanation", "Hint", "Kind", "explain", "hint"]

_CHAINS_COMPARED = 40


def explain(
    position: Position,
    trust_flags: bool = False,
    timeout: float | Deadline = DEFAULT_TIMEOUT,
    *,
    analysis: Analysis | None = None,
) -> list[Explanation]:
    """A minimal proof of each proven cell. Each step is the easiest that the earlier ones allow.

    `analysis` saves a count, if one was made of this position. Raises as `analyze` does.

    >>> explain(Position.parse("1?"))[0].text
    'The 1 at (0,0) touches only 1 hidden cell, so (0,1) is a mine.'
    """
    deadline = Deadline(timeout)
    analysis = _analysis_of(position, trust_flags, deadline, analysis)
    return list(_explanations(analysis, trust_flags, deadline))


def hint(
    position: Position,
    trust_flags: bool = False,
    timeout: float | Deadline = DEFAULT_TIMEOUT,
    *,
    analysis: Analysis | None = None,
    cell: Cell | None = None,
) -> Hint | None:
    """The easiest next step that is of use, or None if only a guess is left.

    That is a safe cell. It is a mine without a flag only if no cell is safe, or if the player
    does use flags and the mine has an easier kind of proof. With `cell`, the hint is for that
    cell, and None if it is not proven.
    """
    deadline = Deadline(timeout)
    analysis = _analysis_of(position, trust_flags, deadline, analysis)
    if cell is not None:
        cell = check_cell(cell, position.width, position.height)
        is_proven = cell in analysis.safe or cell in analysis.certain_mines
        return easiest(analysis, frozenset([cell] * is_proven), trust_flags, deadline)
    to_open = easiest(analysis, analysis.safe, trust_flags, deadline)
    if to_open and (to_open.kind <= Kind.ONE_CLUE or FLAG not in position.cells):
        return to_open
    unflagged = frozenset(c for c in analysis.certain_mines if position.cells[c] != FLAG)
    to_flag = easiest(analysis, unflagged, trust_flags, deadline)
    return min(filter(None, [to_open, to_flag]), key=lambda found: found.kind, default=None)


def easiest(
    analysis: Analysis, wanted: frozenset[Cell], trust_flags: bool, deadline: Deadline
) -> Hint | None:
    """A hint for whichever of the proven cells `wanted` is reached most easily."""
    if not wanted:
        return None
    explained: dict[Cell, Explanation] = {}
    goals: dict[int, Explanation] = {}  # one for each step
    for explanation in _explanations(analysis, trust_flags, deadline, wanted):
        if len(goals) == _CHAINS_COMPARED and explanation.step not in goals:
            break
        explained[explanation.cell] = explanation
        if explanation.cell in wanted:
            goals.setdefault(explanation.step, explanation)
    chains = [_chain(goal, explained) for goal in goals.values()]
    return min(chains, key=lambda chain: (chain.kind, chain.next.step))


def _chain(goal: Explanation, explained: dict[Cell, Explanation]) -> Hint:
    """`goal`, after the explanations that it rests on, with their steps numbered afresh."""
    needed, waiting = {goal.cell}, [goal]
    while waiting:
        fresh = set(waiting.pop().uses) - needed
        needed |= fresh
        waiting += [explained[cell] for cell in fresh]
    numbers: dict[int, int] = {}
    chain = {
        cell: replace(explanation, step=numbers.setdefault(explanation.step, len(numbers) + 1))
        for cell, explanation in explained.items()
        if cell in needed or explanation.step == goal.step
    }
    return Hint(chain[goal.cell], tuple(chain.values()))


def _analysis_of(
    position: Position, trust_flags: bool, timeout: Deadline, given: Analysis | None
) -> Analysis:
    if given is not None:
        if given.position != position:
            raise InputError("the analysis is of another position")
        # An analysis does not say whether it trusted the flags. Only this makes it sure to agree.
        flags = cells_where(position.cells == FLAG)
        if not flags or given.certain_mines.issuperset(flags) == trust_flags:
            return given
    return analyze(position, timeout=timeout, trust_flags=trust_flags)


def _explanations(
    analysis: Analysis, trust_flags: bool, deadline: Deadline, until: frozenset[Cell] = frozenset()
) -> Iterator[Explanation]:
    proven = dict.fromkeys(sorted(analysis.safe), False)
    proven.update(dict.fromkeys(sorted(analysis.certain_mines), True))
    reasoner = Reasoner(Knowledge(analysis.position, trust_flags), proven, deadline)
    try:
        for number, step in enumerate(reasoner.steps(until), start=1):
            kind, proves, clues, uses, text, pattern = step
            for cell in sorted(proves):
                yield Explanation(cell, proves[cell], clues, uses, text, kind, pattern, number)
    except OutOfTimeError:
        cause = f"{deadline.error()}: the cells are proven, but not yet explained"
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME)) from None
