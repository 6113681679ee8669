"""Which of a file's readings to believe. No choice among them is made silently."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.grid import cells_where, count_around
from mines.game.position import FLAG, HIDDEN, Position
from mines.game.remedies import Action, Message, Remedy
from mines.game.wording import cell_names

Fits = Callable[[Position, bool], bool]  # whether a position may have a layout, trusting its flags

_SPOKEN = {"space": "a space or an empty cell"}
_MOST_NAMED = 20
_LOCAL_ROUNDS = 20


def choose_reading(readings: Sequence[Reading], fits: Fits) -> Reading:
    """The reading to use, with a warning for whatever the user should know about it."""
    if len(readings) == 1:
        chosen = readings[0]
    elif readings[0].meanings:
        chosen = _only_dialect(readings, fits)
    else:
        chosen = _likeliest(readings, fits)
    warnings = [*chosen.warnings]
    if chosen.uncertain:
        names = cell_names(chosen.uncertain, _MOST_NAMED)
        warnings.append(Message(f"uncertain cells: {names}", Action.CHECK_CELLS))
    if _is_finished(chosen.position):
        warnings.append(Message("the game is finished: nothing but mines is left unopened"))
    return replace(chosen, warnings=tuple(warnings))


def certain_position(readings: Sequence[Reading]) -> Position:
    """The one position that `readings` allow, as far as that shows without a solver."""
    chosen = choose_reading(readings, fits_locally)
    if chosen.uncertain:
        names = cell_names(chosen.uncertain, _MOST_NAMED)
        raise InputError(f"these cells were read with doubt: {names}")
    return chosen.position


def fits_locally(position: Position, trust_flags: bool = False) -> bool:
    """False if single clues, or the total, soon lead to a contradiction."""
    cells, around = position.cells, partial(count_around, grid=position.grid)
    frame = [
        (int(before in position.cropped), int(after in position.cropped))
        for before, after in (("top", "bottom"), ("left", "right"))
    ]
    cells = np.pad(cells, frame, constant_values=HIDDEN)
    is_clue = cells >= 0
    mines = (cells == FLAG) & trust_flags
    unknown = ~is_clue & ~mines
    for _ in range(_LOCAL_ROUNDS):
        needed, room = cells - around(mines), around(unknown)
        if (is_clue & ((needed < 0) | (needed > room))).any():
            return False
        cleared = unknown & (around(is_clue & (needed == 0)) > 0)
        filled = unknown & (around(is_clue & (needed == room)) > 0)
        if not (cleared.any() or filled.any()):
            break
        mines |= filled
        unknown &= ~(cleared | filled)
    total = position.mine_count
    return total is None or bool(mines.sum() <= total <= mines.sum() + unknown.sum())


def _only_dialect(readings: Sequence[Reading], fits: Fits) -> Reading:
    def is_possible(reading: Reading, position: Position) -> bool:
        # Unless a character that is taken for a mine has to be one, that reading could never fail.
        return fits(position, any(meaning == "flag" for _, meaning in reading.meanings))

    possible = [r for r in readings if is_possible(r, r.position)]
    if not possible:  # the total may be at fault, which the solver will explain
        possible = [r for r in readings if is_possible(r, _without_total(r.position))]
    if len(possible) == 1:
        return possible[0]
    verdict = "more than one reading fits" if possible else "no reading fits"
    raise InputError(_ask_for_dialect(possible or readings, verdict))


def _ask_for_dialect(readings: Sequence[Reading], verdict: str) -> Message:
    choices = [dict(reading.meanings) for reading in readings]
    meanings = {symbol: sorted({choice[symbol] for choice in choices}) for symbol in choices[0]}
    doubtful = [symbol for symbol in meanings if len(meanings[symbol]) > 1]
    doubts = " and ".join(
        f"{_SPOKEN.get(symbol, repr(symbol))} may mean {' or '.join(meanings[symbol])}"
        for symbol in doubtful
    )
    dialects = (",".join(f"{symbol}={choice[symbol]}" for symbol in doubtful) for choice in choices)
    remedy = Remedy(Action.CHOOSE_DIALECT, tuple(dialects))
    return Message(f"{doubts}, and {verdict} the clues", remedy)


def _likeliest(readings: Sequence[Reading], fits: Fits) -> Reading:
    """The first reading of a picture that has a layout, or the very first if none has."""
    first = readings[0]
    chosen = next((reading for reading in readings if fits(reading.position, False)), first)
    if chosen.position == first.position:
        return first
    cells = chosen.position.cells
    same_size = cells.shape == first.position.cells.shape
    differing = cells != first.position.cells if same_size else np.ones(cells.shape, np.bool_)
    warning = "the likeliest reading of the picture has no layout, so this is another that has one"
    return replace(
        chosen,
        uncertain=tuple(sorted({*chosen.uncertain, *cells_where(differing)})),
        warnings=(*chosen.warnings, Message(warning)),
    )


def _without_total(position: Position) -> Position:
    return Position(position.cells, None, position.cropped, position.grid)


def _is_finished(position: Position) -> bool:
    unopened = position.cells < 0
    if position.mine_count is not None:
        all_are_mines = np.count_nonzero(unopened) == position.mine_count
    else:
        all_are_mines = not (position.cropped or unopened.all() or (position.cells == HIDDEN).any())
    are_met = count_around(unopened, position.grid) == position.cells
    return bool(all_are_mines and (unopened | are_met).all())
