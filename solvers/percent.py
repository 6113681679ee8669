"""A probability as text."""

from fractions import Fraction


def percent(probability: float | Fraction) -> str:
    """To a tenth of a percent. Rounding never makes a thing look certain."""
    if probability in (0, 1):
        return f"{float(probability):.0%}"
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{float(probability):.1%}"
