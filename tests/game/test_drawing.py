from xml.etree import ElementTree

import numpy as np
import pytest
from support import position

from mines.game import HIDDEN, Board, Position
from mines.solvers import analyze

SHOWN = position("01F??F/02????/01????", 5)


def texts(thing):
    """The title of the picture, and its other texts without the rulers."""
    title, *others = ElementTree.fromstring(thing._repr_svg_()).findall("{*}text")
    return title.text, " ".join(text.text for text in others if text.get("fill") != "#666")


def test_a_position():
    assert repr(SHOWN) == "<Position 6x3, mine_count=5\n01F??F\n02????\n01????>"
    assert texts(SHOWN) == ("Position 6x3, mine_count=5", "1 F F 2 1")
    assert "cropped=('top',)" in repr(Position(SHOWN.cells, cropped=["top"]))


def test_a_board():
    board = Board.from_cells(3, 2, [(0, 2)], (1, 0))
    assert repr(board) == "<Board 3x2x1, first_click=(1, 0)\n01*\n011>"
    assert texts(board)[1] == "1 * 1 1"


def test_an_analysis():
    title = "Analysis of 6x3: 1 safe (S), 2 certain mines (M)"
    assert repr(analyze(SHOWN)) == f"<{title}\n01M??F\n02S???\n01M???>"
    assert texts(analyze(SHOWN))[1] == "1 M 33 33 F 2 S 33 33 33 1 M 33 33 33"
    assert texts(analyze(Position(SHOWN.cells))) == (title, "1 M F 2 S 1 M")


@pytest.mark.parametrize(("mine_count", "risk"), [(1, "<1"), (399, ">99")])
def test_rounding_proves_nothing(mine_count, risk):
    assert set(texts(analyze(Position(np.full((20, 20), HIDDEN), mine_count)))[1].split()) == {risk}


def test_a_huge_grid_is_cut_and_says_so():
    huge = Position(np.full((1000, 1000), HIDDEN), 9)
    for thing in huge, analyze(huge), Board(np.eye(1000, dtype=bool)):
        assert "only the top left 60x40" in repr(thing) and len(repr(thing)) < 3000
        assert len(thing._repr_svg_()) < 400_000
