"""Operations on words, which are signed and have 64 bits. The builder makes each one instruction.

An overflow in + or * is undefined, and the compiler may drop the code around it. Arithmetic that is
meant to wrap needs `wrapping_sum` or `wrapping_product`.
"""

from typing import Any


def word(number: Any) -> int:
    """Any integer as a word. `int` would leave an unsigned one so, and a difference would wrap."""
    return (int(number) + 2**63) % 2**64 - 2**63


def count_ones(bits: int) -> int:
    return (bits % 2**64).bit_count()


def lowest_bit(bits: int) -> int:
    """Its place; 64 if there is none."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def shift_down(bits: int, places: int) -> int:
    """Fills with zeros."""
    return word(bits % 2**64 >> places)


def wrapping_sum(first: int, second: int) -> int:
    return word(first + second)


def wrapping_product(first: int, second: int) -> int:
    return word(first * second)
