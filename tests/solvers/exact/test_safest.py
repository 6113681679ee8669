import pytest
from support import position

from mines.game import Position
from mines.solvers import analyze
from mines.solvers.exact.safest import Move, NoMove, safest_move


@pytest.mark.parametrize(
    ("rows", "total", "doubted", "expected"),
    [
        ("0F/??", 0, [], Move((1, 0), 0)),
        ("0???", 1, [(0, 1)], NoMove.DOUBTED),
        ("1?/??", 1, [(0, 1), (1, 0)], Move((1, 1), 1 / 3)),
        ("1?/??", 1, [(0, 1), (1, 0), (1, 1)], NoMove.DOUBTED),
        ("1?/??", None, [], NoMove.NEEDS_PROBABILITIES),
        ("1?/11", 1, [], NoMove.WON),
    ],
)
def test_the_move_or_why_there_is_none(rows, total, doubted, expected):
    assert safest_move(analyze(position(rows, total)), doubted) == expected


def test_a_crop_has_a_move_once_it_has_a_density():
    crop = Position(position("?1?1??").cells, cropped=["right"])
    assert safest_move(analyze(crop)) == NoMove.NEEDS_PROBABILITIES
    assert safest_move(analyze(crop, density=0.2)) == Move((0, 0), 0.2)
    assert safest_move(analyze(Position([[1, -1]], cropped=["right"]))) == NoMove.BEYOND_CROP
