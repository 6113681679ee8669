"""Which of a file's readings to believe. No choice among them is made silently."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import size_remedy
from mines.game.grid import count_around
from mines.game.position import HIDDEN, Position
from mines.game.remedies import Action, Message, Remedy
from mines.game.single_clues import fits_locally
from mines.game.wording import cell_names

Fits = Callable[[Position, bool], bool]  # whether a position may have a layout, trusting its flags

_SPOKEN = {"space": "a space or an empty cell"}
_MOST_NAMED = 20


def choose_reading(readings: Sequence[Reading], fits: Fits) -> Reading:
    """The reading to use, with a warning for whatever the user should know about it."""
    chosen = _only_reading(readings, fits) if readings[1:] else readings[0]
    if chosen.refusal:
        raise InputError(chosen.refusal)
    said = [*chosen.warnings]
    if chosen.uncertain:
        names = cell_names(chosen.uncertain, _MOST_NAMED)
        said.append(Message(f"uncertain cells: {names}", Action.CHECK_CELLS))
    if _is_finished(chosen.position):
        said.append(Message("the game is finished: nothing but mines is left unopened"))
    return replace(chosen, warnings=tuple(said))


def certain_position(readings: Sequence[Reading]) -> Position:
    """The one position that `readings` allow, as far as that shows without a solver."""
    chosen = choose_reading(readings, fits_locally)
    if chosen.uncertain:
        names = cell_names(chosen.uncertain, _MOST_NAMED)
        raise InputError(f"these cells were read with doubt: {names}")
    for warning in chosen.warnings:
        warnings.warn(str(warning), UserWarning, stacklevel=3)  # at the call of Position.parse
    return chosen.position


def _only_reading(readings: Sequence[Reading], fits: Fits) -> Reading:
    """The one reading that has a layout.

    `fits` is asked only where single clues leave several. So whatever `certain_position` reads
    without a solver, a caller who has one reads the same.
    """

    def fitting(candidates: Sequence[Reading], test: Fits) -> list[Reading]:
        # If none fits with its total, that may be at fault, which the solver will explain.
        return [r for r in candidates if test(r.position, _has_mines(r))] or [
            r for r in candidates if test(_without_total(r.position), _has_mines(r))
        ]

    possible = fitting(readings, fits_locally)
    if len(possible) > 1:
        possible = fitting(possible, fits)
    if len(possible) == 1:
        return possible[0]
    verdict = "more than one reading fits" if possible else "no reading fits"
    raise InputError(_question(possible or readings, f"{verdict} the clues"))


def _has_mines(reading: Reading) -> bool:
    """Unless a character that is taken for a mine has to be one, that reading could never fail."""
    return any(meaning == "flag" for _, meaning in reading.meanings)


def _question(readings: Sequence[Reading], verdict: str) -> Message:
    sizes = dict.fromkeys((r.position.width, r.position.height) for r in readings)
    if len(sizes) > 1:
        named = " or ".join(f"{width}x{height}" for width, height in sizes)
        cause = f"the first line of numbers may be a header or a row, so the grid may be {named}"
        return Message(f"{cause}, and {verdict}", size_remedy(sizes))
    choices = [dict(reading.meanings) for reading in readings]
    meanings = {symbol: sorted({choice[symbol] for choice in choices}) for symbol in choices[0]}
    doubtful = [symbol for symbol in meanings if len(meanings[symbol]) > 1]
    doubts = " and ".join(
        f"{_SPOKEN.get(symbol, repr(symbol))} may mean {' or '.join(meanings[symbol])}"
        for symbol in doubtful
    )
    dialects = (",".join(f"{symbol}={choice[symbol]}" for symbol in doubtful) for choice in choices)
    return Message(f"{doubts}, and {verdict}", Remedy(Action.CHOOSE_DIALECT, tuple(dialects)))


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
