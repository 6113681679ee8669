"""What two overlapping clues prove together.

The cells near a clue are drawn as bits on an 8x8 grid, where two clues' cells can be compared.
"""

from mines.solvers.kernel.counting.field import Field, settle
from mines.solvers.kernel.counting.sweep import WINDOW
from mines.solvers.kernel.runtime.bits import count_ones, lowest_bit, word

_DIAGONAL = 9  # from a bit to the one below and to the right


def _cell_of(field: Field, clue: int, bit: int, centre: int) -> int:
    """The cell of a bit, on a grid with `clue` in row and column `centre`."""
    return clue + ((bit >> 3) - centre) * field.stride + (bit & 7) - centre


def apply_pairs(field: Field, clue: int) -> None:
    """Settle what `clue` proves with the first other clue that helps.

    Suppose that A needs n more mines than B, and has just n cells that B does not touch. Then
    those are mines, and the cells that only B touches are safe. Two clues prove nothing else.
    """
    cells = rest = WINDOW[field.unknown_mask[clue]]
    others = 0
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        others |= WINDOW[field.clue_mask[_cell_of(field, clue, bit, 1)]] << bit
    cells <<= 2 * _DIAGONAL
    need = word(field.need[clue])
    while others:
        bit = lowest_bit(others)
        others &= others - 1
        other = _cell_of(field, clue, bit, 2)
        theirs = WINDOW[field.unknown_mask[other]] << bit
        lead = need - field.need[other]
        heavy = cells if lead == count_ones(cells & ~theirs) else theirs
        if cells != theirs and (heavy == cells or -lead == count_ones(theirs & ~cells)):
            rest = cells ^ theirs
            while rest:
                bit = lowest_bit(rest)
                rest &= rest - 1
                settle(field, _cell_of(field, clue, bit, 3), heavy >> bit & 1 == 1)
            return
