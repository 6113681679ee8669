"""Integers of up to a million bits, where Python's own routines are quadratic or refuse.

FLINT does the large cases. It is imported only then, since an ordinary position has none.
"""

from collections.abc import Iterable
from math import comb
from typing import Any

_SMALL_BINOMIAL = 10_000  # factors


def product(factors: Iterable[Any]) -> Any:
    """Multiply in pairs, so that the large multiplications are few and balanced."""
    level = list(factors) or [1]
    while len(level) > 1:
        odd_one = level[-1:] if len(level) % 2 else []
        level = [a * b for a, b in zip(level[::2], level[1::2], strict=False)] + odd_one
    return level[0]


def binomial(n: int, k: int) -> int:
    """C(n, k) for 0 <= k <= n."""
    if min(k, n - k) < _SMALL_BINOMIAL:
        return comb(n, k)
    from flint import fmpz

    return int(fmpz.bin_uiui(n, k))


def unpack(number: int, bits: int, length: int = 0) -> list[int]:
    """At least `length` digits of `number` in base 2^bits, lowest first."""
    mask = (1 << bits) - 1
    return [
        number >> shift & mask for shift in range(0, max(number.bit_length(), length * bits), bits)
    ]


def decimal_string(number: int) -> str:
    """`str(number)` for a count of any length; `str` itself refuses more than 4,300 digits."""
    try:
        return str(number)
    except ValueError:
        from flint import fmpz

        return str(fmpz(number))
