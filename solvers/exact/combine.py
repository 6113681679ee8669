"""From the components' tallies to probabilities, in exact integers.

A component's solutions are not equally likely. Each has a *weight* that depends on its mine
count: the number of ways to place the other mines, on the other components and on the *free*
cells, which touch no clue. Only the ratios between one component's weights matter.
"""

import time
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import factorial, gcd, lcm
from typing import NamedTuple, TypeAlias

from mines.game.remedies import Action, Message
from mines.solvers.backends.protocol import Tally
from mines.solvers.integers import binomial, product
from mines.solvers.limits import Deadline, OutOfTimeError, check_memory

# The solutions for each mine count from the lowest up, over their common divisor.
_Profile: TypeAlias = tuple[int, ...]
Weights: TypeAlias = Sequence[int]  # for each mine count of a tally, from its lowest up

_LONG_SPAN = 1000  # mines; below this, combining takes a second or two at most


class Combination(NamedTuple):
    layouts: int
    weights: list[Weights]  # one for each tally


def fitting_totals(tallies: Sequence[Tally], free: int) -> int:
    """The mine totals that have a layout, as the set bits of an integer."""
    totals, fewest = 1, 0
    for tally in tallies:
        low = min(tally)
        fewest += low
        if len(tally) > 1:
            before = totals
            for mine_count in tally:
                totals |= before << mine_count - low
    spread = 0
    while spread < free:
        step = min(spread + 1, free - spread)
        totals |= totals << step
        spread += step
    return totals << fewest


def weigh_by_density(tally: Tally, density: Fraction) -> Weights:
    """The weights if each cell is a mine with this chance, whatever the others are."""
    mine, clear = density.numerator, density.denominator - density.numerator
    span = max(tally) - min(tally)
    return [mine**extra * clear ** (span - extra) for extra in range(span + 1)]


def weigh_by_total(
    tallies: Sequence[Tally], free: int, mine_count: int, deadline: Deadline
) -> Combination:
    """Share `mine_count` mines, a total that fits, among the components and `free` cells."""
    profiles, factors = [], []
    for tally in tallies:
        counts = [
            tally[k].solutions if k in tally else 0 for k in range(min(tally), max(tally) + 1)
        ]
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

    completions = [0] * (span + 1)
    completions[mine_count - most : mine_count - fewest + 1] = _binomial_ratios(
        free, most, fewest, deadline
    )
    try:
        if span > _LONG_SPAN:
            _check_time(completions, copies.total(), deadline)
        weights = dict(_distribute(copies.most_common(), completions, deadline))
    except OutOfTimeError as error:
        cause = (
            f"{error}: the mines must be shared among {copies.total():,} separate parts of the "
            "frontier"
        )
        raise OutOfTimeError(Message(cause, Action.ALLOW_MORE_TIME, Action.GIVE_DENSITY)) from None
    scaled = completions[0]
    if weights:
        first = next(iter(weights))
        scaled = _absorb(weights[first], first)[0]
    layouts = binomial(free, most) * scaled // completions[mine_count - most]
    return Combination(
        layouts * product(factors), [weights.get(profile, (1,)) for profile in profiles]
    )


def _binomial_ratios(free: int, most: int, fewest: int, deadline: Deadline) -> list[int]:
    """Integers in proportion to C(free, most), ..., C(free, fewest), but far shorter."""
    # Ratio k is a product of k consecutive numbers and one of n - k, so k! (n - k)! divides it.
    # The greatest common divisor of those, for all k, is nearly half its length.
    length = most - fewest + 1
    common = factorial(length) // lcm(*range(1, length + 1))
    ratios = [product(range(free - most + 1, free - fewest + 1)) // common]
    for mines in range(most, fewest, -1):
        deadline.check()
        ratios.append(ratios[-1] * mines // (free - mines + 1))
    return ratios


def _check_time(completions: list[int], components: int, deadline: Deadline) -> None:
    """Give up at once if one component shows that all of them cannot be done in time."""
    cpu, wall = time.thread_time(), time.perf_counter()
    _absorb(completions, (1, 1))
    # On Windows the CPU clock moves in ticks of 16 ms, and one may land on a far shorter step.
    at_least = min(time.thread_time() - cpu, time.perf_counter() - wall) * components / 2
    if at_least > deadline.seconds_left():
        raise OutOfTimeError(f"{deadline.error()} (it would take over {at_least:,.0f} s)")


def _distribute(
    profiles: list[tuple[_Profile, int]], weights: list[int], deadline: Deadline
) -> Iterator[tuple[_Profile, list[int]]]:
    """Each profile's own weights, given its copies and the weights of all their mines together.

    Halving the components shares the work of leaving out one component at a time.
    """
    if len(profiles) == 1:
        profile, copies = profiles[0]
        yield profile, _absorb_all(weights, [(profile, copies - 1)], deadline)
    elif profiles:
        before = list(accumulate([copies for _, copies in profiles]))
        middle = max(1, bisect(before, before[-1] // 2))
        left, right = profiles[:middle], profiles[middle:]
        yield from _distribute(left, _absorb_all(weights, right, deadline), deadline)
        yield from _distribute(right, _absorb_all(weights, left, deadline), deadline)


def _absorb_all(
    weights: list[int], profiles: list[tuple[_Profile, int]], deadline: Deadline
) -> list[int]:
    for profile, copies in profiles:
        for _ in range(copies):
            deadline.check()
            weights = _absorb(weights, profile)
    return weights


def _absorb(weights: list[int], profile: _Profile) -> list[int]:
    """The weights of the other components' mines, summed over all solutions of this one."""
    rest = weights[: len(weights) - len(profile) + 1]
    if profile[0] != 1:  # it often is, and a long integer takes as long to copy as to multiply
        rest = [profile[0] * weight for weight in rest]
    for extra, count in enumerate(profile[1:], 1):
        rest = [sum_ + count * weight for sum_, weight in zip(rest, weights[extra:], strict=False)]
    return rest
