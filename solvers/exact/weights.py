"""For each component and each of its mine counts, the number of ways to place the other mines.

Only the ratios between one component's weights matter, so common factors are left out. A
component's *profile* is its solutions for each mine count, from the lowest up, without their common
factor. To *absorb* a component is to sum it out: given weights by the mines on it and on some
others together, find the weights by the mines on those others alone.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import factorial, gcd, lcm
from typing import TypeAlias

from mines.game.remedies import Action, Message
from mines.solvers.integers import binomial, product
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory

_Profile: TypeAlias = tuple[int, ...]
Solutions: TypeAlias = Mapping[int, int]  # of a component, for each mine count that has any
Weights: TypeAlias = Sequence[int]  # for each mine count of a tally, from its lowest up

_MANY_PRODUCTS = 30_000  # above this many multiplications, importing FLINT pays for itself
_BLOCK = 200  # coefficients


def weigh_by_density(tally: Solutions, density: Fraction) -> Weights:
    """The weights if each cell is a mine with this chance, whatever the others are."""
    mine, clear = density.numerator, density.denominator - density.numerator
    span = max(tally) - min(tally)
    return [mine**extra * clear ** (span - extra) for extra in range(span + 1)]


def weigh_by_total(
    tallies: Sequence[Solutions], free: int, mine_count: int, deadline: Deadline
) -> tuple[int, list[Weights]]:
    """The layouts, and each component's weights, if they and `free` cells hold `mine_count` mines.

    That total must have a layout.
    """
    profiles, factors = [], []
    for tally in tallies:
        counts = [tally.get(k, 0) for k in range(min(tally), max(tally) + 1)]
        divisor = gcd(*counts)
        profiles.append(tuple([count // divisor for count in counts]))
        factors.append(divisor)
        mine_count -= min(tally)
    copies = Counter(profile for profile in profiles if len(profile) > 1)
    span = sum([(len(profile) - 1) * number for profile, number in copies.items()])
    most, fewest = min(mine_count, free), max(mine_count - span, 0)  # mines on the free cells
    bits = (most - fewest) * free.bit_length() + sum(
        [sum(profile).bit_length() * number for profile, number in copies.items()]
    )
    check_memory(span * bits / 2, "the frontier has too many separate parts")

    # For each number of mines on the components, the ways to put the rest on the free cells.
    completions = [0] * (span + 1)
    try:
        completions[mine_count - most : mine_count - fewest + 1] = _binomial_ratios(
            free, most, fewest, deadline
        )
        # Components of one profile have the same weights, so absorb all but one of them.
        others = _absorb_all(completions, {p: n - 1 for p, n in copies.items() if n > 1}, deadline)
        weights = dict(_distribute(list(copies), others, deadline))
    except OutOfTimeError as error:
        cause = (
            f"{error}: the mines must be shared among {copies.total():,} separate parts of the "
            "frontier"
        )
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME, Action.GIVE_DENSITY)) from None
    # Absorbing every component gives the layouts, but for the factors that were left out.
    scaled = completions[0]
    if weights:
        first = next(iter(weights))
        scaled = _absorb(weights[first], first)[0]
    layouts = binomial(free, most) * scaled // completions[mine_count - most]
    return layouts * product(factors), [weights.get(profile, (1,)) for profile in profiles]


def _binomial_ratios(free: int, most: int, fewest: int, deadline: Deadline) -> list[int]:
    """Integers in proportion to C(free, most), ..., C(free, fewest), but with fewer digits."""
    length = most - fewest + 1
    # Ratio k is a product of k consecutive numbers and one of n - k, so k! (n - k)! divides it.
    # What those have in common, for all k, is cheap to find and has nearly half of the digits.
    common = factorial(length) // lcm(*range(1, length + 1))
    first = product(range(free - most + 1, free - fewest + 1)) // common
    # With few free cells, the binomials themselves are shorter.
    ratios = [binomial(free, most) if free < first.bit_length() else first]
    for mines in range(most, fewest, -1):
        deadline.check()
        ratios.append(ratios[-1] * mines // (free - mines + 1))
    return ratios


def _distribute(
    profiles: list[_Profile], weights: list[int], deadline: Deadline
) -> Iterator[tuple[_Profile, list[int]]]:
    """Each profile's own weights, given the weights of all their mines together.

    Halving the components shares the work of leaving out one component at a time.
    """
    if len(profiles) == 1:
        yield profiles[0], weights
    elif profiles:
        before = list(accumulate(map(len, profiles)))
        middle = max(1, bisect(before, before[-1] // 2))
        left, right = profiles[:middle], profiles[middle:]
        for own, others in (left, right), (right, left):
            absorbed = _absorb_all(weights, dict.fromkeys(others, 1), deadline)
            yield from _distribute(own, absorbed, deadline)


def _absorb_all(
    weights: list[int], copies: Mapping[_Profile, int], deadline: Deadline
) -> list[int]:
    span = sum([(len(profile) - 1) * number for profile, number in copies.items()])
    if span * len(weights) > _MANY_PRODUCTS:
        return _absorb_at_once(weights, copies, deadline)
    for profile, number in copies.items():
        for _ in range(number):
            deadline.check()
            weights = _absorb(weights, profile)
    return weights


def _absorb_at_once(
    weights: list[int], copies: Mapping[_Profile, int], deadline: Deadline
) -> list[int]:
    """As `_absorb_all`, by products of polynomials, which FLINT makes in nearly linear time."""
    from flint import fmpz_poly

    powers = [fmpz_poly(list(profile)) ** number for profile, number in copies.items()]
    counts = product(powers).coeffs()
    length = len(weights) - len(counts) + 1
    block = max(length, _BLOCK)  # a longer block would mostly make terms that are thrown away
    rest = fmpz_poly()
    for start in range(0, len(counts), block):
        deadline.check()
        falling = counts[start : start + block][::-1]
        some = fmpz_poly(weights[start : start + len(falling) - 1 + length])
        common = some.content() or 1  # neighbouring weights share a very large factor
        whole = (some / common).mul_low(fmpz_poly(falling), len(falling) - 1 + length)
        rest += whole.right_shift(len(falling) - 1) * common
    return [int(rest[index]) for index in range(length)]


def _absorb(weights: list[int], profile: _Profile) -> list[int]:
    """The weights of the other components' mines, summed over all solutions of this one."""
    rest = weights[: len(weights) - len(profile) + 1]
    if profile[0] != 1:  # it is often 1, and multiplying by 1 would copy each long integer
        rest = [profile[0] * weight for weight in rest]
    for extra, count in enumerate(profile[1:], 1):
        rest = [sum_ + count * weight for sum_, weight in zip(rest, weights[extra:], strict=False)]
    return rest
