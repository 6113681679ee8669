"""PySAT, which lists every assignment by ruling out each one that it finds.

The solver is MiniCard, whose cardinality constraints are native. That is the quickest choice in
benchmarks/pysat_encodings.py, and it leaves no auxiliary variables to inflate a count.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from pysat.solvers import Solver

from mines.solvers.backends.protocol import Component, Tally, tally_of
from mines.solvers.backends.sat import cell_variables, is_satisfiable
from mines.solvers.limits import Deadline, check_memory

_LITERAL_BYTES = 12  # the solver's clause arena, which is copied when it grows


def count(component: Component, deadline: Deadline) -> Tally:
    groups = cell_variables(component.sizes())
    with Solver(name="minicard") as solver:
        _add_clues(solver, component, groups, deadline)
        return tally_of(component, assignments(solver, groups, deadline))


def examples(
    component: Component, claims: Mapping[int, int], deadline: Deadline
) -> Iterator[list[int]]:
    groups = cell_variables(component.sizes())
    # For each claim, the literal that breaks it.
    against = {g: -groups[g][-1] if mines else groups[g][0] for g, mines in claims.items()}
    with Solver(name="minicard") as solver:
        _add_clues(solver, component, groups, deadline)
        _fill_in_order(solver, groups)
        if not is_satisfiable(solver, deadline):
            return
        yield _read(solver.get_model(), groups)[0]
        for group, literal in against.items():
            if group not in claims:
                continue
            solver.set_phases([against[other] for other in claims])  # to break many at once
            if is_satisfiable(solver, deadline, [literal]):
                yield _read(solver.get_model(), groups)[0]
            else:
                solver.add_clause([-literal])


def assignments(solver: Any, groups: list[range], deadline: Deadline) -> Iterator[list[int]]:
    """The mines in each group, once for each way to meet the clues that `solver` holds."""
    _fill_in_order(solver, groups)
    literals = 0
    while is_satisfiable(solver, deadline):
        values, differs = _read(solver.get_model(), groups)
        yield values
        solver.add_clause(differs)
        literals += len(differs)
        check_memory(literals * _LITERAL_BYTES, "there are too many solutions for PySAT")


def _add_clues(solver: Any, component: Component, groups: list[range], deadline: Deadline) -> None:
    for clue in component.clues:
        deadline.check()
        cells = [cell for group in clue.groups for cell in groups[group]]
        solver.add_atmost(cells, clue.mine_count)
        solver.add_atmost([-cell for cell in cells], len(cells) - clue.mine_count)


def _fill_in_order(solver: Any, groups: list[range]) -> None:
    """A group fills up from its first cell, so that j mines in it are one model, not C(n, j)."""
    for group in groups:
        for cell in range(group.start + 1, group.stop):
            solver.add_clause([cell - 1, -cell])


def _read(model: list[int], groups: list[range]) -> tuple[list[int], list[int]]:
    """The mines in each group, and the clause that says that some group differs."""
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
    return values, differs
