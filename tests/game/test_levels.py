import pytest

from mines.game import InputError, LimitError
from mines.game.levels import Level, Rule


@pytest.mark.parametrize(
    ("text", "size", "name"),
    [
        ("beginner", "9x9x10", "beginner"),
        ("intermediate", "15x13x40", "intermediate"),
        ("intermediate16", "16x16x40", "intermediate16"),
        (" Expert ", "30x16x99", "expert"),
        ("30X16X99", "30x16x99", "expert"),
        ("4x2x7", "4x2x7", "4x2x7"),
    ],
)
def test_levels(text, size, name):
    level = Level.parse(text)
    assert (str(level), level.name) == (size, name)


@pytest.mark.parametrize("text", ["", "huge", "9x9", "0x9x0", "3x3x9", "3x3x-1"])
def test_bad_levels(text):
    with pytest.raises(InputError):
        Level.parse(text)


def test_too_large_is_a_limit():
    with pytest.raises(LimitError):
        Level.parse("1001x5x5")


def test_rules():
    expert = Level.parse("expert")
    assert [rule.default_click(expert) for rule in Rule] == [(0, 0), (3, 3), (0, 0)]
    assert Rule.OPENING.default_click(Level(5, 2, 1)) == (0, 2)
    assert [len(rule.kept_clear(expert, (0, 5))) for rule in Rule] == [1, 6, 0]
    with pytest.raises(InputError, match="safe, opening, hard"):
        Rule.parse("easy")
