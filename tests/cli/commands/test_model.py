import json

import pytest
from support import ROOT
from support.exact import uncountable


def test_the_json_document(mines):
    result = mines("model", "-", "--mines", 2, "--matrix", "--trace", "--json", stdin="?1?1????")
    found = json.loads(result.stdout)
    assert found["variables"] == found["matrix"]["cells"] == [[0, 0], [0, 2], [0, 4]]
    assert found["constraints"][0] == {"clue": [0, 1], "cells": [[0, 0], [0, 2]], "mine_count": 1}
    assert [len(component["groups"]) for component in found["components"]] == [3]
    assert sorted(found["matrix"]["rows"]) == [[0, 1, 0], [1, 0, 1]]
    assert [row["weight"] for row in found["matrix"]["sums"]] == ["3", "1"]
    half = ["decide", "propagate", "propagate", "solution"]
    assert [step["kind"] for step in found["trace"]] == [*half, "backtrack", *half]
    assert (found["nodes"], found["backtracks"]) == (2, 1)


def test_the_text_goes_from_equations_to_probabilities(mines):
    printed = mines(
        "model", "-", "--mines", 2, "--matrix", "--trace", stdin="0?????\n???121"
    ).stdout
    for line in ("(1,3)  b + c + d + h = 1", "a=0, f=0, g=0", "(b + h) + c + d = 1"):
        assert line in printed
    assert "conflict: (1,3) cannot be met\n  2 nodes, 1 backtrack" in printed
    assert "probability 0% 0% 100% 0% 100% 0% 0% 0%" in " ".join(printed.split())


def test_long_output_is_cut_and_says_so(mines):
    printed = mines("model", ROOT / "examples" / "guess.mine", "--matrix", "--trace").stdout
    for noun in ("lines", "steps", "rows", "columns"):
        assert f" more {noun}" in printed
    assert max(map(len, printed.splitlines())) <= 100


@pytest.mark.parametrize("more", [[], ["--matrix"], ["--trace"]])
def test_a_model_with_no_solution_is_shown_before_the_error(mines, more):
    result = mines("model", "-", "--mines", 4, *more, stdin="?1?1??")
    assert result.exit_code == 1
    assert "a + b = 1" in result.stdout
    assert "no layout" in result.stderr
    result = mines("model", "-", "--mines", 4, "--json", *more, stdin="?1?1??")
    found = json.loads(result.stdout)
    assert (result.exit_code, len(found["variables"])) == (1, 3) and "no layout" in found["error"]


def test_clues_that_clash_beyond_a_single_one_are_an_error_without_a_total(mines):
    assert mines("model", "-", stdin="?1?\n?3?").exit_code == 1


def test_a_model_too_wide_to_count_is_still_an_answer(mines):
    wide = uncountable()
    result = mines("model", "-", "--mines", wide.mine_count, "--json", stdin="\n".join(wide.rows()))
    assert result.exit_code == 0 and json.loads(result.stdout)["components"]
