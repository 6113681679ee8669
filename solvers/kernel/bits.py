"""Operations on words. Words are signed, because Numba turns mixed signs to float."""

from collections.abc import Callable
from typing import Any

from numba import int64, uint64
from numba.core import cgutils
from numba.extending import intrinsic


def _count_ones(context: Any, word: Any) -> Any:
    return int64(int64), lambda context, builder, signature, values: builder.ctpop(values[0])


def _lowest_bit(context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return int64(int64), emit


def _shift_down(context: Any, word: Any, places: Any) -> Any:
    return int64(int64, int64), lambda context, builder, signature, values: builder.lshr(*values)


def _wrapping_sum(context: Any, first: Any, second: Any) -> Any:
    return int64(int64, int64), lambda context, builder, signature, values: builder.add(*values)


def _wrapping_product(context: Any, first: Any, second: Any) -> Any:
    return int64(int64, int64), lambda context, builder, signature, values: builder.mul(*values)


count_ones: Callable[[Any], int] = intrinsic(_count_ones)
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)  # its place; 64 if there is none
shift_down: Callable[[Any, int], int] = intrinsic(_shift_down)  # fills with zeros
# Modulo 2^64. An overflow in + or * is undefined, and the compiler may drop the code around it.
wrapping_sum: Callable[[Any, Any], int] = intrinsic(_wrapping_sum)
wrapping_product: Callable[[Any, Any], int] = intrinsic(_wrapping_product)
# Numba's `int` leaves an unsigned integer unsigned, and a difference of two then wraps.
word: Callable[[Any], int] = int64
# For an index: Numba then leaves out its check for a negative one, and loops can be vectorised.
unsigned: Callable[[Any], int] = uint64
