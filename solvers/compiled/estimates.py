"""How far the look-ahead's values can be taken as chances of winning.

They need no correction: `benchmarks/calibration.py` sets them against the games that `best` wins.
"""

from mines.game import Position

ABOUT_EQUAL = 0.005  # estimates closer than this are not told apart
UNFAMILIAR = (
    "the chances of winning may be far off: the estimate was fitted on boards with sides of about "
    "8 to 30 cells and 12% to 25% mines"
)


def as_chance(value: float) -> float:
    """The network can overshoot, and only a proven win is certain."""
    return value if value == 1 else min(value, 0.999)


def is_familiar(position: Position) -> bool:
    """Whether the board is like those that the network was fitted on."""
    density = (position.mine_count or 0) / position.cells.size
    return all(8 <= side <= 30 for side in position.cells.shape) and 0.12 <= density <= 0.25
