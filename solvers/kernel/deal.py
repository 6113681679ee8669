"""The boards of `mines.game.dealing`, dealt by the thousand."""

import numpy as np
from numpy.typing import NDArray

from mines.game.dealing import GAMMA, MIX_FACTORS, Dealer
from mines.game.levels import Rule
from mines.solvers.kernel.bits import shift_down, wrapping_product, wrapping_sum
from mines.solvers.kernel.jit import entry, kernel
from mines.solvers.kernel.record import Words

# The same 64 bits, as signed words.
STEP, _FIRST_FACTOR, _SECOND_FACTOR = (word - 2**64 for word in (GAMMA, *MIX_FACTORS))
# How far from the first click no mine may lie.
CLEARANCE = {Rule.HARD: -1, Rule.SAFE: 0, Rule.OPENING: 1}


def deal_boards(dealer: Dealer, start: int, stop: int) -> tuple[NDArray[np.bool_], Words]:
    """The boards and first clicks of the games from `start` up to `stop`."""
    level = dealer.level
    boards = np.zeros((stop - start, level.height, level.width), np.bool_)
    first_clicks = np.empty((stop - start, 2), np.int64)
    first_clicks[:] = dealer.first_click or -1
    _deal(boards, first_clicks, level.mine_count, CLEARANCE[dealer.rule], dealer.seed, start)
    return boards, first_clicks


@kernel
def mix(word: int) -> int:
    """SplitMix64's output function."""
    word = wrapping_product(word ^ shift_down(word, 30), _FIRST_FACTOR)
    word = wrapping_product(word ^ shift_down(word, 27), _SECOND_FACTOR)
    return word ^ shift_down(word, 31)


@kernel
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


@entry("the dealer")
def _deal(
    boards: NDArray[np.bool_],
    first_clicks: Words,
    mine_count: int,
    clearance: int,
    seed: int,
    start: int,
) -> None:
    """Fill empty `boards`. A first click of -1 is drawn."""
    games, height, width = boards.shape
    for game in range(games):
        state = mix(wrapping_sum(mix(wrapping_sum(seed, STEP)), start + game))
        if first_clicks[game, 0] < 0:
            state, index = draw_below(state, height * width)
            first_clicks[game, 0], first_clicks[game, 1] = divmod(index, width)
        placed = 0
        while placed < mine_count:
            state, index = draw_below(state, height * width)
            row, col = divmod(index, width)
            distance = max(abs(row - first_clicks[game, 0]), abs(col - first_clicks[game, 1]))
            if distance > clearance and not boards[game, row, col]:
                boards[game, row, col] = True
                placed += 1
