"""Why each proven cell is safe or a mine, in steps that a person can follow.

A *step* is one argument. It reads a minimal set of clues, may use cells that earlier steps
proved, and proves one or more cells. `prove` says which cells are proven; this package only
looks for the easiest way to show it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from mines.game import FLAG, Constraint, InputError, Position, frontier
from mines.game.grid import Cell, cells_where, check_cell
from mines.game.position import check_position
from mines.game.remedies import Action, Message
from mines.game.single_clues import fits_locally
from mines.solvers.exact.conflict import nearest_first
from mines.solvers.exact.proving import Proven, prove, prove_from
from mines.solvers.explanation.knowledge import Knowledge
from mines.solvers.explanation.proof import Explanation, Hint, Kind
from mines.solvers.explanation.steps import Reasoner
from mines.solvers.limits import DEFAULT_TIMEOUT, Deadline, OutOfTimeError, collecting_seldom

__all__ = ["Explanation", "Hint", "Kind", "explain", "hint"]

_CHAINS_COMPARED = 40  # steps that prove a wanted cell, among which the easiest is sought
_PROVING_SHARE = 0.75  # of the time, so that what is proven can still be explained
_HUGE_FRONTIER, _LOCAL_CLUES = 10_000, 1000  # clues


def explain(
    position: Position,
    trust_flags: bool = False,
    timeout: float | Deadline = DEFAULT_TIMEOUT,
    *,
    analysis: Proven | None = None,
) -> list[Explanation]:
    """A minimal proof of each proven cell. Each step is the easiest that the earlier ones allow.

    `analysis` saves proving again, if `analyze` or `prove` has seen this position.
    Raises as `analyze` does.

    >>> explain(Position.parse("1?"))[0].text
    'The 1 at (0,0) touches only 1 hidden cell, so (0,1) is a mine.'
    """
    deadline = Deadline(timeout)
    known = _proven_in(position, trust_flags, deadline, analysis)
    if known is not analysis:
        known.check_complete()
    return list(_explanations(known, trust_flags, deadline))


def hint(
    position: Position,
    trust_flags: bool = False,
    timeout: float | Deadline = DEFAULT_TIMEOUT,
    *,
    analysis: Proven | None = None,
    cell: Cell | None = None,
    avoid: Collection[Cell] = (),
) -> Hint | None:
    """The easiest next step that is of use, or None if only a guess is left.

    That is a safe cell. It is a mine without a flag only if no cell is safe, or if the player
    does use flags and the mine has an easier kind of proof. With `cell`, the hint is for that
    cell, and None if it is not proven. Among over 10,000 clues it is sought around one place first.
    No cell in `avoid` is chosen.
    """
    deadline = Deadline(timeout)
    check_position(position)
    if cell is not None:
        cell = check_cell(cell, position.width, position.height)
    found = _local_hint(position, trust_flags, deadline, cell) if analysis is None else None
    if found and (cell or found.next.cell not in avoid):
        return found
    known = _proven_in(position, trust_flags, deadline, analysis)
    if cell is None:
        found = _most_useful(known, trust_flags, deadline, avoid)
    else:
        found = easiest(known, (known.safe | known.certain_mines) & {cell}, trust_flags, deadline)
    if found is None:
        known.check_complete()  # or there may be a hint after all
    return found


def _most_useful(
    known: Proven, trust_flags: bool, deadline: Deadline, avoid: Collection[Cell]
) -> Hint | None:
    cells = known.position.cells
    to_open = easiest(known, known.safe.difference(avoid), trust_flags, deadline)
    if to_open and (to_open.kind <= Kind.ONE_CLUE or FLAG not in cells):
        return to_open
    unflagged = frozenset(cell for cell in known.certain_mines if cells[cell] != FLAG)
    to_flag = easiest(known, unflagged.difference(avoid), trust_flags, deadline)
    return min(filter(None, [to_open, to_flag]), key=lambda found: found.kind, default=None)


def easiest(
    known: Proven,
    wanted: frozenset[Cell],
    trust_flags: bool,
    deadline: Deadline,
    clues: Sequence[Constraint] | None = None,
) -> Hint | None:
    """A hint for the easiest of the proven cells `wanted`. `clues` limits those that it reads."""
    if not wanted:
        return None
    explained: dict[Cell, Explanation] = {}
    goals: dict[int, Explanation] = {}  # one for each step
    for explanation in _explanations(known, trust_flags, deadline, wanted, clues):
        if len(goals) == _CHAINS_COMPARED and explanation.step not in goals:
            break
        explained[explanation.cell] = explanation
        if explanation.cell in wanted:
            goals.setdefault(explanation.step, explanation)
    chains = [_chain(goal, explained) for goal in goals.values()]
    return min(chains, key=lambda chain: (chain.kind, chain.next.step))


def steps_to(wanted: frozenset[Cell], known: Proven, deadline: Deadline) -> tuple[list[Cell], Hint]:
    """The way to the first cell of `wanted`, where the flags are right, split at its hard part.

    First come the mines that are flagged, or that steps easier than the hardest one prove. Then
    come the steps that are still needed with those known.
    """
    found: list[Explanation] = []
    for _, step in groupby(_explanations(known, True, deadline, wanted), lambda e: e.step):
        found += (proven := list(step))
        if any(explanation.cell in wanted for explanation in proven):
            break
    hardest = max(explanation.kind for explanation in found)
    start = next(index for index, explanation in enumerate(found) if explanation.kind == hardest)
    mines = {explanation.cell for explanation in found[:start] if explanation.mine}
    rest = {explanation.cell: explanation for explanation in found if explanation.cell not in mines}
    goal = next(explanation for explanation in rest.values() if explanation.cell in wanted)
    return list(mines), _chain(goal, rest)


def _chain(goal: Explanation, explained: dict[Cell, Explanation]) -> Hint:
    """`goal`, after the explanations that it rests on, with their steps numbered afresh."""
    needed, waiting = {goal.cell}, [goal]
    while waiting:
        fresh = (explained.keys() & waiting.pop().uses) - needed
        needed |= fresh
        waiting += [explained[cell] for cell in fresh]
    numbers: dict[int, int] = {}
    chain = {
        cell: replace(explanation, step=numbers.setdefault(explanation.step, len(numbers) + 1))
        for cell, explanation in explained.items()
        if cell in needed or explanation.step == goal.step
    }
    return Hint(chain[goal.cell], tuple(chain.values()))


def _proven_in(
    position: Position, trust_flags: bool, deadline: Deadline, given: Proven | None
) -> Proven:
    if given is not None:
        if given.position != position:
            raise InputError("the analysis is of another position")
        # An analysis does not say whether it trusted the flags, so tell that from its mines.
        flags = cells_where(position.cells == FLAG)
        if not flags or given.certain_mines.issuperset(flags) == trust_flags:
            return given
    return prove(position, timeout=deadline.share(_PROVING_SHARE), trust_flags=trust_flags)


def _local_hint(
    position: Position, trust_flags: bool, deadline: Deadline, cell: Cell | None
) -> Hint | None:
    """On a huge frontier, a hint from the clues around one place, if they give one.

    Proving that the whole frontier has a solution would take many times as long as the hint.
    """
    if position.cells.size <= _HUGE_FRONTIER:
        return None
    with collecting_seldom(position):
        clues = frontier(position, trust_flags)
        if len(clues) <= _HUGE_FRONTIER or not fits_locally(position, trust_flags):
            return None
        place = cell or min(clues, key=lambda clue: clue.mine_count).clue
        clues = sorted(nearest_first(clues, place)[:_LOCAL_CLUES])
    proven = prove_from(clues, position, deadline, trust_flags)
    wanted = (proven.safe | proven.certain_mines) & {cell} if cell else proven.safe
    return easiest(proven, wanted, trust_flags, deadline, clues)


def _explanations(
    known: Proven,
    trust_flags: bool,
    deadline: Deadline,
    until: frozenset[Cell] = frozenset(),
    clues: Sequence[Constraint] | None = None,
) -> Iterator[Explanation]:
    proven = dict.fromkeys(sorted(known.safe), False)
    proven.update(dict.fromkeys(sorted(known.certain_mines), True))
    reasoner = Reasoner(Knowledge(known.position, trust_flags, clues), proven, deadline)
    try:
        for number, step in enumerate(reasoner.steps(until), start=1):
            kind, proves, places, uses, text, pattern = step
            for cell in sorted(proves):
                yield Explanation(cell, proves[cell], places, uses, text, kind, pattern, number)
    except OutOfTimeError:
        cause = f"{deadline.error()}: the cells are proven, but not yet explained"
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME)) from None
