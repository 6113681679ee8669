"""Where the look-ahead's values can be taken as chances of winning.

`benchmarks/calibration.py` sets them against the games that `best` wins. On other boards they
still rank the guesses, but they can be far too high, so they are never shown.
"""

from mines.game import Position

ABOUT_EQUAL = 0.005  # estimates closer than this are not told apart
CLOSE_ENOUGH = 0.01  # a guess that gives away less than this is not called a mistake
UNCHECKED = (
    "no chance of winning is estimated on a board of this size and density, where estimates have "
    "not held up against real games"
)


def as_chance(value: float) -> float:
    """The network can overshoot, and only a proven win is certain."""
    return value if value == 1 else min(value, 0.999)


def is_checked(position: Position) -> bool:
    """Whether the estimates hold on boards of this size and density."""
    density = (position.mine_count or 0) / position.cells.size
    return all(8 <= side <= 30 for side in position.cells.shape) and 0.12 <= density <= 0.25
