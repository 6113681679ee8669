import json

from support.exact import lattice

from mines.game import Position
from mines.solvers.backends import dfs, pysat
from mines.solvers.backends.protocol import Count

TWO = ("--backend", "sweep", "--backend", "dfs")


def test_agreement(mines):
    result = mines("check", "-", "--mines", 2, stdin="0?????\n???121")
    assert result.exit_code == 0
    for text in "cpsat", "pysat", "compiled", "layouts: 1", "every proven cell (8)", "All agree":
        assert text in result.stdout


def test_a_wrong_backend_is_exit_1(mines, monkeypatch):
    monkeypatch.setattr(dfs, "count", lambda component, _: {1: Count(1, [0, 1, 0])})
    result = mines("check", "-", "--mines", 2, *TWO, stdin="?1?1????")
    assert result.exit_code == 1
    assert "cell (0,0): sweep says 1/4, but dfs says 0" in result.stdout
    assert "disagree" in result.stderr and "All agree" not in result.stdout


def test_a_limit_is_exit_3_and_no_layout_outranks_it(mines, tmp_path):
    hard, impossible = tmp_path / "hard.mine", tmp_path / "impossible.mine"
    hard.write_text(str(Position(lattice(3, 61).cells, 60)))
    impossible.write_text("21\n??")
    assert mines("check", hard, *TWO, "--timeout", 0.2).exit_code == 3
    result = mines("check", hard, impossible, *TWO, "--timeout", 0.2, "--json")
    document = json.loads(result.stdout)
    assert result.exit_code == 1 and "impossible.mine: no layout" in document["error"]
    assert [each["backends"][1]["status"] for each in document["results"]] == ["limit", "no-layout"]
    assert document["results"][0]["backends"][1]["layouts"] is None


def test_a_backend_that_gave_up_is_not_said_to_disagree(mines, monkeypatch):
    def give_up(component, deadline):
        raise deadline.error()

    for engine in dfs, pysat:
        monkeypatch.setattr(engine, "count", give_up)
    engines = "--backend", "dfs", "--backend", "pysat"
    result = mines("check", "-", "--mines", 1, *engines, stdin="?1?1???")
    assert result.exit_code == 3 and "disagree" not in result.output.lower()
    assert "gave up" in result.stdout and "4 safe, 1 certain mines, but no count" in result.stdout
    assert "pysat and raw cpsat agree on all that they found" in result.stdout


def test_bad_input_names_its_file(mines, tmp_path):
    bad = tmp_path / "ragged.mine"
    bad.write_text("1??\n?")
    result = mines("check", bad)
    assert result.exit_code == 2 and result.stderr.count("ragged.mine") == 1
    assert mines("check", "-", "--backend", "z3", stdin="1?").exit_code == 2
    assert mines("check", "-", "--timeout", "nan", stdin="1?").exit_code == 2
