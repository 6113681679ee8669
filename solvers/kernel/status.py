"""How a kernel ended."""

from enum import IntEnum

from mines.game import LimitError


class Status(IntEnum):
    DONE = 0
    NO_LAYOUT = 1
    TOO_WIDE = 2  # the frontier has more states than the workspace holds
    OUT_OF_RANGE = 3  # the count is too lopsided for floating point


def limit_error(status: int) -> LimitError:
    cause = "wide" if status == Status.TOO_WIDE else "lopsided in its mine total"
    return LimitError(f"a position's frontier is too {cause} for the compiled counter")
