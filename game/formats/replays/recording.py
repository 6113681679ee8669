"""What every program's replay comes down to: a board, and what the mouse's buttons did on it."""

from enum import StrEnum
from typing import NamedTuple

from mines.game.board import Board
from mines.game.grid import Cell


class Button(StrEnum):
    """What happened to a button. The values are the names that RAWVF and ms_toollib use."""

    LEFT_DOWN = "lc"
    LEFT_UP = "lr"
    RIGHT_DOWN = "rc"
    RIGHT_UP = "rr"
    MIDDLE_DOWN = "mc"
    MIDDLE_UP = "mr"
    SHIFT_LEFT_DOWN = "sc"
    BOTH_DOWN = "cc"
    LEFT_CHANGED = "l"  # down if it was up, and up if it was down
    RIGHT_CHANGED = "r"
    MIDDLE_CHANGED = "m"
    EARLY_FLAG = "pf"  # placed before the recording began
    SWITCH_MARKS = "mt"


class MouseEvent(NamedTuple):
    seconds: float
    button: Button
    cell: Cell  # may be off the board


class Recording(NamedTuple):
    board: Board
    events: list[MouseEvent]
    question_marks: bool | None  # whether they were on; None if the file does not tell
    seconds: float | None  # the game's time, as the program gives it
    warnings: tuple[str, ...] = ()


def mode_warning(mode: str) -> str:
    return (
        f"this game was played in mode {mode}, which may choose or move the mines; the risks "
        "shown are those of the standard game, and may not be the ones that the player ran"
    )
