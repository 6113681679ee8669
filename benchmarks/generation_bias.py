"""How repaired boards differ from uniform no-guess boards, and from boards dealt at random."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from mines.game.grid import count_around
from mines.solvers.generation import Generated, generate_boards

FIRST_CLICK = (3, 3)
SEED = 2024
BOARDS = 5000
# Rejection sampling finds nothing on the denser levels.
METHODS = {
    "30x16x99": (None, "rejection", "repair"),
    "30x30x240": (None, "repair"),
    "30x16x170": (None, "repair"),
}
EDGE_BANDS = {"0": (0, 0), "1": (1, 1), "2": (2, 2), "3+": (3, 999)}
CLICK_BANDS = {"2": (2, 2), "3": (3, 3), "4-9": (4, 9), "10-19": (10, 19), "20+": (20, 999)}


def mean_and_error(values: NDArray[np.float64], digits: int) -> str:
    return f"{values.mean():.{digits}f} +- {1.96 * values.std() / len(values) ** 0.5:.{digits}f}"


def print_bands(
    title: str, mines: NDArray[np.bool_], distance: NDArray[np.int64], bands: dict
) -> None:
    """The percentage of mines at each distance, among the cells that may hold one."""
    allowed = mines.any(axis=0)
    for name, (nearest, furthest) in bands.items():
        shares = mines[:, allowed & (nearest <= distance) & (distance <= furthest)].mean(axis=1)
        print(f"  % mines at {name} from {title}: {mean_and_error(100 * shares, 1)}")


def describe(made: list[Generated]) -> None:
    mines = np.array([m.board.is_mine for m in made])
    rows, cols = np.indices(mines.shape[1:])
    to_edge = np.min([rows, cols, rows[::-1], cols[:, ::-1]], axis=0)
    to_click = np.maximum(abs(rows - FIRST_CLICK[0]), abs(cols - FIRST_CLICK[1]))
    touching = np.array([count_around(board)[board].mean() for board in mines])
    print(f"  3BV: {mean_and_error(np.array([m.three_bv for m in made]), 1)}")
    print(f"  mines around a mine: {mean_and_error(touching, 2)}")
    print_bands("the edge", mines, to_edge, EDGE_BANDS)
    print_bands("the first click", mines, to_click, CLICK_BANDS)
    for difficulty, boards in Counter(m.rating.difficulty for m in made if m.rating).items():
        print(f"  {difficulty}: {boards / len(made):.1%}")


def main() -> None:
    for level, methods in METHODS.items():
        for method in methods:
            print(f"{level}, {method or 'dealt'}, {BOARDS} boards")
            made = generate_boards(level, FIRST_CLICK, seed=SEED, method=method, count=BOARDS)
            describe(list(made))


if __name__ == "__main__":
    main()
