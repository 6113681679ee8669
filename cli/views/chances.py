"""Chances and counts as the cells of a grid or a table show them."""

from decimal import Decimal

from mines.solvers.integers import decimal_string


def two_digits(probability: float) -> str:
    """The whole percent of an undecided cell, which never looks certain: 99 stands for more too."""
    return "<1" if probability < 0.01 else str(min(99, round(100 * probability)))


def large_number(number: int, exact_digits: int = 6, decimals: int = 2, rounded: str = "") -> str:
    """In full if it is short, and else as 1.23e45, after the word `rounded`."""
    digits = decimal_string(number)
    if len(digits) <= exact_digits:
        return f"{number:,}"
    leading = Decimal(f"{digits[0]}.{digits[1:15]}e{len(digits) - 1}")
    return f"{rounded}{leading:.{decimals}e}".replace("+", "")


def rate_cells(value: float, low: float, high: float) -> list[str]:
    """A win rate and its interval."""
    return [f"{value:.2%}", f"{100 * low:.2f} to {100 * high:.2f}"]
