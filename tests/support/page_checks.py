"""What the page's tests share, without needing a browser to be imported."""

import pytest

from mines.solvers import analyze
from support import ROOT, position
from support.hosting import SITE
from support.replays import record

ONE_TWO_ONE = position("?????/?121?/?000?", 2)
BOARD = record("*...*/...../...../...*./*....").board
LOST_GAME = (ROOT / "examples" / "lost_game.json").read_bytes()

needs_server = pytest.mark.skipif(bool(SITE), reason="it holds back or alters the server's answers")


def assert_overlay(page, shown, **options):
    """The board is `shown`, under the library's analysis of it."""
    page.settle()
    analysis = analyze(shown, **options)
    assert page.rows() == shown.rows()
    assert page.marked("safe") == analysis.safe
    assert page.marked("mine") == analysis.certain_mines
