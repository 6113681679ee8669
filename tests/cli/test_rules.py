import json

import pytest

RULES = [{"num_mines": 1, "cells": ["a", "b"]}, {"num_mines": 1, "cells": ["b", "c"]}]


def document(rules=RULES, **more):
    return json.dumps({"rules": rules, **more})


def test_solve_reads_minesweeprs_rules(mines):
    text = document(total_cells=6, total_mines=2)
    found = json.loads(mines("solve", "-", "--json", stdin=text).stdout)
    assert (found["layouts"], found["other_probability"]) == ("4", 0.25)
    assert found["probabilities"] == {"a": 0.25, "b": 0.75, "c": 0.25}
    assert "75.0%  b" in mines("solve", "-", stdin=text).stdout
    assert "Safe: a c" in mines("solve", "-", "--mines", 1, stdin=text).stdout


def test_a_mine_probability_stands_in_for_the_totals(mines):
    found = json.loads(mines("solve", "-", "--json", stdin=document(mine_prob=0.2)).stdout)
    assert (found["layouts"], found["probabilities"]["b"]) == (None, 0.8)


def test_a_name_stays_text(mines):
    text = document([{"num_mines": 1, "cells": ["\x1b[2Jx\nSafe: y"]}])
    printed = mines("solve", "-", stdin=text).stdout
    assert "\x1b" not in printed
    assert "\nSafe: y" not in printed


@pytest.mark.parametrize(
    ("command", "text", "code", "message"),
    [
        ("solve", document(total_cells=3, total_mines=3), 1, "no layout"),
        ("solve", document(total_mines=2), 2, '"total_cells"'),
        ("solve", document(total_cells=2), 2, "name 3 cells"),
        ("solve", document([{"cells": ["a"]}]), 2, '"num_mines"'),
        ("export", document(), 2, "`mines solve` reads them"),
    ],
)
def test_what_cannot_be_answered(mines, command, text, code, message):
    result = mines(command, "-", stdin=text)
    assert (result.exit_code, message in result.stderr) == (code, True)
