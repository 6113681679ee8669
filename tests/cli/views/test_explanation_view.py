from support import position

from mines.cli.views.explanation import print_explanations, print_hint
from mines.game import Position
from mines.solvers.explanation import explain, hint


def shown_hint(capsys, given):
    print_hint(given, hint(given))
    return capsys.readouterr().out


def test_a_harder_step_has_a_close_up_with_just_its_clues_framed(capsys):
    given = position("0?????/???121", 2)
    print_explanations(given, explain(given))
    overview, steps = capsys.readouterr().out.split("1. [one clue]")
    assert "[.]" in overview and "[1][2][1]" in overview
    assert "    1  2  3  4  5\n0 | ?  S  ?  ?  M \n1 | ?  S [1][2] 1 \n" in steps


def test_nothing_to_explain_or_hint(capsys):
    given = position("??/11/00", 1)
    print_explanations(given, explain(given))
    assert "nothing to explain" in capsys.readouterr().out
    assert "No cell is provably safe" in shown_hint(capsys, given)
    assert hint(given) is None


def test_a_hint_ends_with_the_move(capsys):
    assert shown_hint(capsys, position("1?1?")).endswith("Open (0,3).\n")
    assert shown_hint(capsys, position("1???")).endswith("Flag (0,1).\n")
    assert shown_hint(capsys, position("0F")).endswith("Take the flag off and open (0,1).\n")


def test_a_hint_sums_up_many_easy_mines(capsys):
    text = shown_hint(capsys, position("1?1" * 20 + "1???", 21))
    assert "Single clues give 21 of the known mines." in text
    assert " 1. [mine total]" in text and "[one clue]" not in text


def test_a_proof_that_spans_a_large_board_is_shown_in_part(capsys):
    given = Position([[1] + [-1] * 119, *[[-1] * 120] * 119], 1)
    print_explanations(given, explain(given))
    text = capsys.readouterr().out
    assert "14392 more" in " ".join(text.split()) and len(text) < 10_000
