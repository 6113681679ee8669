"""PySAT, which lists every assignment by ruling out each one that it finds.

The solver is MiniCard, whose cardinality constraints are native. That is the quickest choice in
benchmarks/pysat_encodings.py, and it leaves no auxiliary variables to inflate a count.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pysat.solvers import Solver

from mines.solvers.backends.protocol import Component, Tally, tally_of
from mines.solvers.backends.sat import cell_variables, is_satisfiable
from mines.solvers.limits import Deadline, check_memory

_LITERAL_BYTES = 12  # the solver's clause arena, which is copied when it grows


def count(component: Component, deadline: Deadline) -> Tally:
    groups = cell_variables(component.sizes())
    with Solver(name="minicard") as solver:
        for clue in component.clues:
            deadline.check()
            cells = [cell for group in clue.groups for cell in groups[group]]
            solver.add_atmost(cells, clue.mine_count)
            solver.add_atmost([-cell for cell in cells], len(cells) - clue.mine_count)
        return tally_of(component, assignments(solver, groups, deadline))


def assignments(solver: Any, groups: list[range], deadline: Deadline) -> Iterator[list[int]]:
    """The mines in each group, once for each way to meet the clues that `solver` holds."""
    # A group fills up from its first cell, so that j mines in it are one model and not C(n, j).
    for group in groups:
        for earlier, later in pairwise(group):
            solver.add_clause([earlier, -later])
    literals = 0
    while is_satisfiable(solver, deadline):
        model = solver.get_model()
        values, differs = [], []
        for group in groups:
            cell = group.start
            while cell < group.stop and model[cell - 1] > 0:
                cell += 1
            values.append(cell - group.start)
            if cell > group.start:
                differs.append(1 - cell)  # fewer mines
            if cell < group.stop:
                differs.append(cell)  # more mines
        yield values
        solver.add_clause(differs)
        literals += len(differs)
        check_memory(literals * _LITERAL_BYTES, "there are too many solutions for PySAT")
