"""A host that forbids executable memory still gets all that needs no compiled code."""

import json
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT, position
from support.kernel import in_new_thread

from mines.game import LimitError
from mines.solvers import analyze, choose, generate, probabilities, rate, simulate
from mines.solvers.compiled import calls, loader
from mines.solvers.compiled.fallback import FallbackWarning

GUESS = position("?2??/????", 3)
# Linux 6.3 and later let a process give up executable memory for good, with PR_SET_MDWE.
HARDENED_SOLVE = """
import ctypes, sys
if ctypes.CDLL(None).prctl(65, 1, 0, 0, 0):
    sys.exit(77)
from mines.cli.main import app
app(["solve", sys.argv[1], "--json"])
"""


@pytest.fixture
def without_kernel(monkeypatch):
    """Run a task as if the host refused, with nothing loaded yet."""

    def run(task):
        with monkeypatch.context() as patch:
            patch.setattr(loader, "may_run", lambda: False)
            patch.setattr(calls.KERNEL, "_functions", {})
            return in_new_thread(task)

    return run


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this switch")
def test_solve_gives_the_safest_guess_and_says_why():
    command = [sys.executable, "-c", HARDENED_SOLVE, ROOT / "examples" / "guess.mine"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 77:
        pytest.skip("this Linux cannot forbid executable memory")
    assert done.returncode == 0
    assert json.loads(done.stdout)["best"]["cell"] == [7, 16]
    assert "forbids executable memory" in done.stderr


def test_probabilities_are_counted_exactly(without_kernel):
    found = without_kernel(lambda: probabilities(GUESS))
    np.testing.assert_array_equal(found, analyze(GUESS).probabilities)


def test_a_guess_of_best_is_the_safest_with_a_warning(without_kernel):
    with pytest.warns(FallbackWarning, match="forbids executable memory"):
        assert without_kernel(lambda: choose(GUESS)) == [(0, 0)]


@pytest.mark.parametrize(
    "task",
    [
        lambda: choose(GUESS, "safest"),
        lambda: generate("beginner", seed=1),
        lambda: rate(generate("beginner", seed=2, difficulty="medium")).hardest_proof,
    ],
)
def test_the_plain_twins_give_the_same_answers(task, without_kernel):
    assert without_kernel(task) == task()


def test_what_only_the_kernel_can_do_names_the_cause(without_kernel):
    boards = np.eye(4, dtype=bool)[None, ::-1]
    with pytest.raises(LimitError, match=r"^this system forbids executable memory"):
        without_kernel(lambda: simulate("best", boards))
