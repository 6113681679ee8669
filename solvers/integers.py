"""Integers of up to a million bits, where Python's own routines are quadratic or refuse."""

import decimal
from collections.abc import Iterable
from math import comb, isqrt
from typing import Any

import numpy as np

_SMALL_BITS = 2000  # about 600 digits, which is below the lowest limit that str() can be given


def product(factors: Iterable[Any]) -> Any:
    """Multiply in pairs, so that the large multiplications are few and balanced."""
    level = list(factors) or [1]
    while len(level) > 1:
        odd_one = level[-1:] if len(level) % 2 else []
        level = [a * b for a, b in zip(level[::2], level[1::2], strict=False)] + odd_one
    return level[0]


def binomial(n: int, k: int) -> int:
    """C(n, k) for 0 <= k <= n. A large one is built from its prime factors (Legendre's formula)."""
    if min(k, n - k) < 2000:
        return comb(n, k)
    is_prime = np.ones(n + 1, np.bool_)
    is_prime[:2] = False
    for factor in range(2, isqrt(n) + 1):
        if is_prime[factor]:
            is_prime[factor * factor :: factor] = False
    primes = np.flatnonzero(is_prime)
    exponents = np.zeros_like(primes)
    quotients = np.array([[n], [k], [n - k]]) // primes
    while quotients.any():
        exponents += quotients[0] - quotients[1] - quotients[2]
        quotients //= primes
    return int(product(map(pow, primes.tolist(), exponents.tolist())))


def unpack(number: int, bits: int) -> list[int]:
    """The digits of `number` in base 2^bits, lowest first."""
    mask = (1 << bits) - 1
    return [number >> shift & mask for shift in range(0, number.bit_length(), bits)]


def decimal_string(number: int) -> str:
    """`str(number)` for a count of any length; `str` itself refuses more than 4,300 digits."""
    if number.bit_length() <= _SMALL_BITS:
        return str(number)
    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    def convert(part: int) -> decimal.Decimal:
        if part.bit_length() <= _SMALL_BITS:
            return decimal.Decimal(part)
        half = part.bit_length() // 2
        high, low = convert(part >> half), convert(part & (1 << half) - 1)
        return exact.fma(high, exact.power(2, half), low)

    return str(convert(number))
