"""Where the look-ahead's values can be taken as chances of winning.

`benchmarks/calibration.py` sets them against the games that `best` wins. On other boards they
still rank the guesses, but they can be tens of points off, so they are never shown.
"""

from mines.game import Position

ABOUT_EQUAL = 0.005  # estimates closer than this are not told apart
CLOSE_ENOUGH = 0.01  # a guess that gives away less than this is not called a mistake
UNCHECKED = (
    "no chance of winning is estimated, since real games have not confirmed the estimates on a "
    "board of this size and density"
)
# The boards on which they hold: the shortest side, the longest side, and the most mines in percent.
CHECKED = (
    (6, 30, 16),
    (6, 16, 21),
    (12, 30, 21),
    (6, 12, 25),
    (12, 16, 25),
    (16, 30, 25),
    (30, 100, 5),
)


def as_chance(value: float) -> float:
    """The network can overshoot, and only a proven win is certain."""
    return value if value == 1 else min(value, 0.999)


def is_checked(position: Position) -> bool:
    """Whether the estimates hold on boards of this size and density."""
    short, long = sorted(position.cells.shape)
    percent = 100 * (position.mine_count or 0) / position.cells.size
    return any(low <= short and long <= high and percent <= most for low, high, most in CHECKED)
