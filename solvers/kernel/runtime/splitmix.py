"""The random numbers of `mines.game.dealing`."""

from mines.game.dealing import GAMMA, MIX_FACTORS
from mines.solvers.kernel.runtime.bits import shift_down, word, wrapping_product, wrapping_sum

STEP, _FIRST_FACTOR, _SECOND_FACTOR = map(word, (GAMMA, *MIX_FACTORS))


def mix(bits: int) -> int:
    """SplitMix64's output function."""
    bits = wrapping_product(bits ^ shift_down(bits, 30), _FIRST_FACTOR)
    bits = wrapping_product(bits ^ shift_down(bits, 27), _SECOND_FACTOR)
    return bits ^ shift_down(bits, 31)


def draw_below(state: int, size: int) -> tuple[int, int]:
    """The generator's next state, and a uniform number below `size`."""
    low_bits = size - 1
    for places in (1, 2, 4, 8, 16):
        low_bits |= low_bits >> places
    while True:
        state = wrapping_sum(state, STEP)
        number = mix(state) & low_bits
        if number < size:
            return state, number
