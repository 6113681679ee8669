import json

import pytest
from support.exact import lattice, uncountable

from mines.game import Position


@pytest.fixture
def solve(mines, tmp_path):
    def run(position, *options):
        (tmp_path / "wide.mine").write_text(str(position))
        return mines("solve", str(tmp_path / "wide.mine"), *options)

    return run


def many_solutions(mine_count):
    cells = lattice(5, 41).cells.copy()
    cells[0, 0] = 0
    return Position([[*row, *[-1] * 30] for row in cells.tolist()], mine_count)


def test_a_failed_count_still_gives_the_proven_cells(solve):
    result = solve(uncountable(), "--json", "--explain")
    answer = json.loads(result.stdout)
    assert result.exit_code == 3 and "too wide" in answer["error"]
    assert answer["safe"] == [[0, 1], [1, 0]] and answer["complete"]
    assert answer["best"] == {"cell": [0, 1], "probability": 0}
    assert answer["layouts"] is None and answer["probabilities"] is None
    assert len(answer["explanations"]) == 2 and not answer["warnings"]


def test_the_text_says_what_is_missing_and_can_be_read_back(solve):
    result = solve(uncountable())
    assert result.exit_code == 3 and "too wide" in result.stderr
    for line in "Safe: (0,1) (1,0)", "Proof: complete", "Probabilities: none", "open (0,1), which":
        assert line in result.stdout
    assert Position.parse(result.stdout) == uncountable()


def test_a_hint_needs_no_count(solve):
    result = solve(uncountable(), "--hint")
    assert result.exit_code == 0 and "Open (0,1)." in result.stdout


@pytest.mark.parametrize("backend", ["cpsat", "pysat"])
def test_an_engine_proves_what_it_cannot_list(solve, backend, monkeypatch):
    answer = solve(many_solutions(None), "--backend", backend, "--json")
    assert answer.exit_code == 0 and json.loads(answer.stdout)["safe"] == [[0, 1], [1, 0]]

    def run_out_of_time(component, deadline):
        raise deadline.error()

    monkeypatch.setattr(f"mines.solvers.backends.{backend}.count", run_out_of_time)
    result = solve(many_solutions(150), "--backend", backend, "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 3 and "--backend sweep" in answer["error"]
    assert answer["safe"] == [[0, 1], [1, 0]] and answer["complete"]


def test_a_proof_that_is_cut_short_says_so(solve):
    result = solve(many_solutions(None), "--timeout", "1e-9", "--json")
    answer = json.loads(result.stdout)
    assert result.exit_code == 3 and not answer["complete"]
    assert answer["best"] is None and answer["unique"] is None
