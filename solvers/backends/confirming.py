"""A second opinion on a user's tally, since one that misses solutions would call mines safe.

A tally proves a cell that has one value in all its solutions, or in all of those whose mine count
the total allows. So PySAT looks for a counterexample among all solutions, and then among those of
each mine count. A tally that proves nothing false could still give wrong probabilities, so it must
also equal that of `sweep`.
"""

from mines.game.grid import cell_name
from mines.game.wording import counted
from mines.solvers.backends import pysat, sweep
from mines.solvers.backends.protocol import Clue, Component, Count, Table
from mines.solvers.limits import Deadline

_MANY_SOLUTIONS = 100_000  # beyond this, PySAT may take minutes over a sum of all the cells


def first_fault(component: Component, tally: Table, deadline: Deadline) -> str | None:
    """What is wrong with the tally, as the end of a sentence about its backend."""
    if fault := _false_proof(component, tally, deadline):
        return fault
    right = sweep.count(component, deadline)
    if tally == right:
        return None
    found, due = (sum(count.solutions for count in each.values()) for each in (tally, right))
    counts = f": it counts {counted(found, 'solution')}, and sweep {due}" if found != due else ""
    return f"differs from sweep on {component.place()}{counts}"


def _false_proof(component: Component, tally: Table, deadline: Deadline) -> str | None:
    if not tally:
        return _fault(component, None, "", deadline)
    cells, low, high = sum(component.sizes()), min(tally), max(tally)
    whole = Count(*tally.weighed([1] * (cells + 1), deadline))
    if fault := _fault(component, whole, "", deadline):
        return fault
    if whole.solutions > _MANY_SOLUTIONS:
        return None
    spans = [(0, low - 1), *((k, k) for k in range(low, high + 1)), (high + 1, cells)]
    for fewest, most in [(fewest, most) for fewest, most in spans if fewest <= most]:
        # One more clue bounds the mines. A made-up group takes those that the others leave.
        groups = (*component.groups, ((-1, -1),) * (most - fewest))
        bounded = Component(groups, (*component.clues, Clue(tuple(range(len(groups))), most)))
        which = f" with {f'{fewest} to ' if fewest < most else ''}{counted(most, 'mine')}"
        if fault := _fault(bounded, tally.get(most), which, deadline):
            return fault
    return None


def _fault(component: Component, count: Count | None, which: str, deadline: Deadline) -> str | None:
    if count is None:
        if any(pysat.examples(component, {}, deadline)):
            return f"finds no solution{which} for {component.place()}, but PySAT finds one"
        return None
    (solutions, mines), sizes = count, component.sizes()
    claims = {g: n // solutions for g, n in enumerate(mines) if n in (0, sizes[g] * solutions)}
    for values in pysat.examples(component, claims, deadline) if claims else ():
        for group, claimed in claims.items():
            if values[group] != claimed:
                cell = cell_name(min(component.groups[group]))
                claim = f"calls {cell} {'a mine' if claimed else 'safe'} in every solution{which}"
                return f"{claim}, but PySAT finds one in which it is not"
    return None
