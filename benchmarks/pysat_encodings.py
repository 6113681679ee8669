"""Which PySAT solver and cardinality encoding count real components fastest.

Prints milliseconds a position, counting only. CaDiCaL is left out, as it cannot be interrupted.
"""

from math import inf

from peer import load_positions, mean_cpu_seconds
from pysat.card import CardEnc, EncType
from pysat.formula import IDPool
from pysat.solvers import Solver

from mines.game import frontier
from mines.solvers.backends import sweep
from mines.solvers.backends.protocol import tally_of
from mines.solvers.backends.pysat import assignments
from mines.solvers.backends.sat import cell_variables, exactly
from mines.solvers.exact.reduce import reduce_constraints
from mines.solvers.limits import Deadline

NATIVE = ("minicard", "gluecard3", "gluecard4")
CLAUSAL = ("minisat22", "glucose4", "maplechrono")
ENCODINGS = ("direct", "seqcounter", "totalizer", "kmtotalizer", "cardnetwrk")
NEVER = Deadline(inf)


def count(component, solver_name, encoding):
    groups = cell_variables(component.sizes())
    auxiliaries = IDPool(start_from=groups[-1].stop)
    with Solver(name=solver_name) as solver:
        for clue in component.clues:
            cells = [cell for group in clue.groups for cell in groups[group]]
            if encoding == "native":
                solver.add_atmost(cells, clue.mine_count)
                solver.add_atmost([-cell for cell in cells], len(cells) - clue.mine_count)
            elif encoding == "direct":
                solver.append_formula(exactly(cells, clue.mine_count))
            else:
                kind = getattr(EncType, encoding)
                formula = CardEnc.equals(cells, clue.mine_count, vpool=auxiliaries, encoding=kind)
                solver.append_formula(formula.clauses)
        return tally_of(component, assignments(solver, groups, NEVER))


def main():
    sets = {}
    for name in ("expert", "dense"):
        positions = [position for position, record in load_positions(name) if record["enumerable"]]
        components = [c for p in positions for c in reduce_constraints(frontier(p)).components]
        sets[name] = len(positions), components
    choices = [(solver, "native") for solver in NATIVE]
    choices += [(solver, encoding) for solver in CLAUSAL for encoding in ENCODINGS]
    print(f"{'solver':12} {'encoding':12}", *(f"{name:>7}" for name in sets))
    for choice in choices:
        cells = []
        for positions, components in sets.values():
            assert all(count(c, *choice) == sweep.count(c, NEVER) for c in components[:20])
            seconds = mean_cpu_seconds(count, [(c, *choice) for c in components])
            cells.append(f"{seconds * len(components) / positions * 1e3:7.2f}")
        print(f"{choice[0]:12} {choice[1]:12}", *cells)


if __name__ == "__main__":
    main()
