"""Workspaces that grow, and the loader."""

import subprocess
import sys

import numpy as np
import pytest
from support import position
from support.games import boards_of, guess_positions
from support.kernel import in_new_thread

from mines.game import LimitError
from mines.solvers import advise, generate, probabilities, simulate
from mines.solvers.compiled import calls
from mines.solvers.kernel.playing.deal import deal


def test_best_on_expert_takes_under_40_mb_a_thread():
    boards = np.array([board.is_mine for board in boards_of("expert", 300)])

    def play():
        simulate("best", boards)
        return sum(memory._block.nbytes for memory in calls._thread.memory.values())

    assert 10**6 < in_new_thread(play) < 40 * 10**6


@pytest.mark.parametrize(
    "task",
    [
        lambda: simulate("best", [b.is_mine for b in boards_of("expert", 20)]).guesses.tolist(),
        lambda: [advise(seen) for seen in guess_positions("expert", 3)],
        lambda: [probabilities(seen).tobytes() for seen in guess_positions("expert", 3)],
        lambda: generate(difficulty="hard", method="rejection"),
        lambda: generate("20x20x130", method="repair"),
    ],
)
def test_no_answer_depends_on_the_room_that_it_started_with(task, monkeypatch):
    expected = task()
    monkeypatch.setattr(calls, "FIRST_ROOM", calls.Room(cells=0, nodes=3, layouts=0))
    found, nodes = in_new_thread(lambda: (task(), calls._thread.room.nodes))
    assert found == expected
    assert nodes > 3


def test_a_strided_array_never_reaches_the_kernel():
    boards, clicks = np.zeros((1, 4, 8), bool)[..., ::2], np.zeros((1, 2), np.int64)
    with pytest.raises(TypeError, match="contiguous"):
        calls.call(deal, boards, clicks, 1, 0, 0, 0)


def test_code_that_was_built_from_another_interface_is_not_run():
    def deal(boards: int) -> None:
        pass

    with pytest.raises(RuntimeError, match=r"tools/build_kernel\.py"):
        calls.call(deal, 1)


def test_a_guess_needs_no_numba():
    program = (
        "import sys; sys.modules['numba'] = None; "
        "from mines.game import Position; from mines.solvers import choose; "
        "print(choose(Position.parse('?2??\\n????', 3)))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (b"[(0, 3)]", b"")


def test_a_search_that_ran_out_of_time_leaves_the_next_unharmed():
    seen = position("?1???/?????/??1??/???1?/?????/?2???/?1???", 6)
    expected = advise(seen)
    with pytest.raises(LimitError, match="timeout"):
        advise(seen, "high", timeout=0.01)
    assert advise(seen) == expected
