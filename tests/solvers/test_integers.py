import sys
from math import comb, prod

import pytest

from mines.solvers.integers import binomial, decimal_string, product


@pytest.mark.parametrize(("n", "k"), [(0, 0), (9, 4), (4001, 2000), (20_011, 10_001)])
def test_binomial(n, k):
    assert binomial(n, k) == comb(n, k)


@pytest.mark.parametrize("length", range(8))
def test_product(length):
    assert product(range(2, 2 + length)) == prod(range(2, 2 + length))


def test_decimal_strings_have_any_length_and_leave_the_limit_alone():
    limit = sys.get_int_max_str_digits()
    assert decimal_string(0) == "0"
    assert decimal_string(7**3000) == str(7**3000)
    assert decimal_string(10**20000) == "1" + "0" * 20000
    assert decimal_string(10**20000 // 7) == ("142857" * 4000)[:20000]
    assert sys.get_int_max_str_digits() == limit
