"""PySAT, which lists every assignment by ruling out each one that it finds.

Each cell is a variable, and each clue a cardinality constraint. MiniCard takes those as they are;
most solvers need an *encoding* into clauses, which adds auxiliary variables. These cannot inflate a
count, since an assignment is ruled out by its cells alone.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

from mines.game import InputError
from mines.solvers.backends.protocol import Component, Table, Work, tally_of
from mines.solvers.backends.sat import cell_variables, is_satisfiable
from mines.solvers.limits import Deadline, check_memory

# All of these can be stopped at a timeout, which CaDiCaL, Kissat and Lingeling cannot.
_NATIVE = ("minicard", "gluecard3", "gluecard4")
_GLUCOSE = ("glucose3", "glucose4", "glucose42")
_CLAUSAL = (*_GLUCOSE, "minisat22", "mergesat3", "maplesat", "maplechrono", "maplecm")
_ENCODINGS = ("seqcounter", "totalizer", "mtotalizer", "kmtotalizer", "sortnetwrk", "cardnetwrk")
OPTIONS = {"solver": _NATIVE + _CLAUSAL, "encoding": ("native", *_ENCODINGS)}

_LITERAL_BYTES = 12  # the solver's clause arena, which is copied when it grows


def check_options(solver: str = "minicard", encoding: str | None = None) -> None:
    if encoding == "native" and solver not in _NATIVE:
        raise InputError(
            f"{solver} has no native encoding; choose from {', '.join(_ENCODINGS)}, "
            f"or a solver from {', '.join(_NATIVE)}"
        )


def count(component: Component, deadline: Deadline, **options: str) -> Table:
    groups = cell_variables(component.sizes())
    with _solver_with_clues(component, groups, deadline, **options) as solver:
        tally = tally_of(component, _assignments(solver, groups, deadline))
        work = solver.accum_stats()
    return Table(tally, Work(work["decisions"], work["conflicts"]))


def examples(
    component: Component, claims: Mapping[int, int], deadline: Deadline, **options: str
) -> Iterator[list[int]]:
    """Solutions that break claims, as `Prover` describes."""
    groups = cell_variables(component.sizes())
    # For each claim, the literal that breaks it.
    against = {g: -groups[g][-1] if mines else groups[g][0] for g, mines in claims.items()}
    with _solver_with_clues(component, groups, deadline, **options) as solver:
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


def _assignments(solver: Any, groups: list[range], deadline: Deadline) -> Iterator[list[int]]:
    """The mines in each group, once for each way to meet the clues that `solver` holds."""
    literals = 0
    while is_satisfiable(solver, deadline):
        values, differs = _read(solver.get_model(), groups)
        yield values
        solver.add_clause(differs)
        literals += len(differs)
        check_memory(literals * _LITERAL_BYTES, "there are too many solutions for PySAT")


@contextmanager
def _solver_with_clues(
    component: Component,
    groups: list[range],
    deadline: Deadline,
    solver: str = "minicard",
    encoding: str | None = None,
) -> Iterator[Any]:
    encoding = encoding or ("native" if solver in _NATIVE else "seqcounter")
    with Solver(name=solver) as formula:
        top = groups[-1].stop - 1  # the highest variable so far
        for clue in component.clues:
            deadline.check()
            cells = [cell for group in clue.groups for cell in groups[group]]
            if not 0 <= clue.mine_count <= len(cells):
                formula.add_clause([])
            elif encoding == "native":
                formula.add_atmost(cells, clue.mine_count)
                formula.add_atmost([-cell for cell in cells], len(cells) - clue.mine_count)
            elif cells:
                kind = getattr(EncType, encoding)
                encoded = CardEnc.equals(cells, clue.mine_count, top_id=top, encoding=kind)
                formula.append_formula(encoded.clauses)
                top = max(top, encoded.nv)
        # A group fills up from its first cell, so that j mines in it are one model, not C(n, j).
        for group in groups:
            for cell in range(group.start + 1, group.stop):
                formula.add_clause([cell - 1, -cell])
        yield formula


def _read(model: list[int], groups: list[range]) -> tuple[list[int], list[int]]:
    """The mines in each group, and the clause that says that some group differs."""
    values, differs = [], []
    for group in groups:
        cell = first = group.start
        stop = group.stop
        while cell < stop and model[cell - 1] > 0:
            cell += 1
        values.append(cell - first)
        if cell > first:
            differs.append(1 - cell)  # fewer mines
        if cell < stop:
            differs.append(cell)  # more mines
    return values, differs
