"""Operations on words, which are signed and have 64 bits. The builder makes each one instruction.

An overflow in + or * is undefined, and the compiler may drop the code around it. Arithmetic that is
meant to wrap needs `wrapping_sum` or `wrapping_product`.
"""

from typing import Any


def word(number: Any) -> int:
    """Any integer as a word. With `int`, an unsigned number would stay unsigned."""
    return (int(number) + 2**63) % 2**64 - 2**63


def count_ones(bits: int) -> int:
    return (bits % 2**64).bit_count()


def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set, or 64 if none is."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def shift_down(bits: int, places: int) -> int:
    """Shift right and fill with zeros, where `>>` would repeat the sign."""
    return word(bits % 2**64 >> places)


def wrapping_sum(first: int, second: int) -> int:
    return word(first + second)


def wrapping_product(first: int, second: int) -> int:
    return word(first * second)
