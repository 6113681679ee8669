"""A probability in one cell of a grid. Rounding never makes a cell look certain."""


def two_digits(probability: float) -> str:
    """The whole percent of an undecided cell. 99 stands for anything higher too."""
    return "<1" if probability < 0.01 else str(min(99, round(100 * probability)))
