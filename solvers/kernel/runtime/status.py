"""How a kernel ended."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    NO_LAYOUT = 1
    TOO_WIDE = 2  # the frontier has more states than the workspace holds
    OUT_OF_RANGE = 3  # the mine total is so unlikely that floating point would underflow
    STOPPED = 4  # the caller's time is up
