"""Probabilities as text. Rounding never makes a cell look certain."""


def percent(probability: float) -> str:
    """To a tenth of a percent."""
    if probability in (0, 1):
        return f"{probability:.0%}"
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{probability:.1%}"


def two_digits(probability: float) -> str:
    """The whole percent of an undecided cell. 99 stands for anything higher too."""
    return "<1" if probability < 0.01 else str(min(99, round(100 * probability)))
