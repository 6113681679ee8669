import json
import re
import shutil
import subprocess
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver
from support import position
from support.exact import brute_force, small_positions

from mines.game import FLAG, InputError, Position, frontier
from mines.game.levels import Level
from mines.solvers import analyze
from mines.solvers.checking.sampling import played_positions
from mines.solvers.export import export


def dimacs_models(text):
    """Without projecting, so that a free auxiliary variable would show as a repeated model."""
    cells = {int(v): (int(r), int(c)) for v, r, c in re.findall(r"c cell (\S+) (\S+) (\S+)", text)}
    formula = CNF(from_string=text)
    assert text.startswith(f"p cnf {max(formula.nv, len(cells))} {len(formula.clauses)}\n")
    assert re.search("c p show (.*)", text)[1].split() == [*map(str, cells), "0"]
    with Solver(name="minisat22") as solver:
        solver.append_formula(formula.clauses + [[v, -v] for v in cells])
        return [{cells[v] for v in model if v in cells} for model in solver.enum_models()]


def opb_models(text):
    cells = {v: (int(r), int(c)) for v, r, c in re.findall(r"\* cell (\S+) (\S+) (\S+)", text)}
    lines = [line for line in text.splitlines() if not line.startswith("*")]
    assert f"#constraint= {len(lines)} #equal= {len(lines)} intsize= " in text.splitlines()[0]
    equations = [re.fullmatch(r"((?:\+1 x\d+ )+)= (-?\d+) ;", line).groups() for line in lines]
    equations = [(set(terms.split()), int(total)) for terms, total in equations]
    chosen = ({v for v in choice if v} for choice in product(*((None, v) for v in cells)))
    return [
        {cells[v] for v in mines}
        for mines in chosen
        if all(len(mines & terms) == total for terms, total in equations)
    ]


def cpsat_models(text):
    model = cp_model.CpModel()
    assert model.proto.parse_text_format(text) and not model.validate()
    cells = [tuple(map(int, variable.name.split()[1:])) for variable in model.proto.variables]
    found = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append({c for c, v in zip(cells, self.response_proto.solution, strict=True) if v})

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.solve(model, Collector())
    return found


def minizinc_models(text):
    if not shutil.which("minizinc"):
        pytest.skip("minizinc is not installed")
    options = "--solver gecode --all-solutions --json-stream --output-mode json --input-from-stdin"
    done = subprocess.run(
        ["minizinc", *options.split()], input=text, text=True, capture_output=True, check=True
    )
    # A message may take several lines, but only its first starts with its type.
    messages = [json.loads(part) for part in re.split(r'\n(?=\{"type")', done.stdout.strip())]
    (status,) = [message["status"] for message in messages if message["type"] == "status"]
    assert status in ("ALL_SOLUTIONS", "UNSATISFIABLE")
    solutions = [message["output"]["json"] for message in messages if message["type"] == "solution"]
    return [
        {
            tuple(map(int, name.replace("minus", "-").split("_")[1:]))
            for name, is_mine in solution.items()
            if is_mine
        }
        for solution in solutions
    ]


READERS = {
    "dimacs": dimacs_models,
    "opb": opb_models,
    "cpsat": cpsat_models,
    "minizinc": minizinc_models,
}


def assert_models_are_layouts(name, pos, trust_flags):
    cells, placements = brute_force(pos, trust_flags)
    if pos.mine_count is None:
        shown = {cell for c in frontier(pos, trust_flags) for cell in c.cells}
    else:
        shown = {cell for cell in cells if not (trust_flags and pos.cells[cell] == FLAG)}
        placements = placements[placements.sum(axis=1) == pos.mine_count]
    layouts = {
        tuple(c for c, mine in zip(cells, row, strict=True) if mine and c in shown)
        for row in placements.tolist()
    }
    models = READERS[name]("".join(export(pos, name, trust_flags)))
    assert sorted(tuple(sorted(model)) for model in models) == sorted(layouts)


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=40)
@given(pos=small_positions() | small_positions(cropped=True), trust_flags=st.booleans())
def test_the_models_are_the_layouts(name, pos, trust_flags):
    assert_models_are_layouts(name, pos, trust_flags)


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("rows", "total"), [("0", 0), ("0", 1), ("1", None), ("?", 1), ("FF?", 1), ("???????", 3)]
)
def test_degenerate_positions(name, rows, total):
    assert_models_are_layouts(name, position(rows, total), True)


def test_minizinc_counts_as_we_do():
    positions = list(islice(played_positions(Level(4, 4, 4), seed=1), 20))
    counts = [len(minizinc_models("".join(export(pos, "minizinc")))) for pos in positions]
    assert counts == [analyze(pos).layouts for pos in positions]
    assert max(counts) > 100


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="choose from dimacs"):
        export(Position([[0]]), "lp")
