"""Proofs from three or more clues, without the mine total."""

from collections.abc import Mapping, Sequence
from contextlib import closing

from mines.game import Constraint
from mines.game.grid import Cell
from mines.solvers.exact.conflict import SwitchedClues
from mines.solvers.explanation import wording
from mines.solvers.explanation.balance import find_balance
from mines.solvers.explanation.cores import Core, Forces, distinct_targets, minimal_for, shrink
from mines.solvers.explanation.knowledge import Knowledge, clues_by_cell, rings
from mines.solvers.explanation.proof import Kind, Step
from mines.solvers.explanation.refutation import Refutation, refute
from mines.solvers.limits import Deadline

_BALANCE_SIZES = (3, 4, 6, 9)
_CORES_TO_SHRINK = 6


def smallest_core(
    component: Sequence[Constraint], proven: Mapping[Cell, bool], deadline: Deadline
) -> Core | None:
    """The smallest proof found of any cell of `component`, or None if its clues prove nothing."""
    targets = distinct_targets(component, proven)
    if not targets:
        return None
    with closing(SwitchedClues(deadline)) as formula:
        forces = formula.forces
        targets = [cell for cell in targets if forces(component, cell, proven[cell])]
        if not targets:
            return None
        starts = _smallest_balances(component, proven, targets, deadline)
        if not starts or len(starts[0].clues) > _BALANCE_SIZES[0]:
            starts += _neighbourhoods(component, proven, targets, forces)
        best = min((shrink(start, forces) for start in starts), key=Core.effort)
        cells = clues_by_cell(best.clues).keys() & proven.keys()
        return minimal_for(best.clues, {cell: proven[cell] for cell in cells}, forces)


def several_clue_step(knowledge: Knowledge, core: Core, deadline: Deadline) -> Step:
    """Put a core into words: a plain count if there is one, or else a supposition that fails."""
    targets = sorted(distinct_targets(core.clues, core.proves), key=core.proves.__getitem__)
    balances = (find_balance(core.clues, core.proves, cell, len(core.clues)) for cell in targets)
    balance = next(filter(None, balances), None)
    if not balance or not wording.is_plain(balance):
        chains = (refute(knowledge, core, cell, None, deadline) for cell in targets)
        proves, text, has_cases = min(chains, key=Refutation.effort)
        balance = balance if has_cases else None
    if balance:
        proves = {cell: core.proves[cell] for cell in balance.weights()}
        text = wording.count(knowledge, balance)
    places = tuple(clue.clue for clue in core.clues)
    return Step(Kind.SEVERAL_CLUES, proves, places, knowledge.settled_around(core.clues), text)


def _neighbourhoods(
    component: Sequence[Constraint],
    proven: Mapping[Cell, bool],
    targets: list[Cell],
    forces: Forces,
) -> list[Core]:
    """For the targets that need the fewest, the rings of clues around them that prove them."""
    by_place = {clue.clue: clue for clue in component}
    touching = clues_by_cell(component)
    found = []
    for cell in targets:
        clues: list[Constraint] = []
        for ring in rings([cell], by_place, touching):
            clues += ring
            if forces(clues, cell, proven[cell]):
                break
        found.append(Core(tuple(clues), {cell: proven[cell]}))
    return sorted(found, key=Core.effort)[:_CORES_TO_SHRINK]


def _smallest_balances(
    component: Sequence[Constraint],
    proven: Mapping[Cell, bool],
    targets: list[Cell],
    deadline: Deadline,
) -> list[Core]:
    for size in _BALANCE_SIZES:
        found = []
        for cell in targets:
            deadline.check()
            if balance := find_balance(component, proven, cell, size):
                found.append(Core(balance.clues, {cell: proven[cell]}))
        if found:
            return sorted(found, key=Core.effort)[:_CORES_TO_SHRINK]
    return []
