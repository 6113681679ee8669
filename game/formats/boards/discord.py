"""Spoiler boards for chat: `||:one:||` is a covered 1, and a cell without bars is the start."""

import math
import re
from itertools import pairwise

import numpy as np

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.emoji import NUMBERS
from mines.game.formats.text.parsing.lines import numbered_lines
from mines.game.game import Game
from mines.game.grid import MAX_SIDE, cell_name, cells_where

_CELL = re.compile(r"(\|\| ?)?(:\w{1,32}:|[^\s|])(?(1) ?\|\|)")
_SPOILER = re.compile(r"\|\| ?(?::\w{1,32}:|[0-8\U0001f4a3\U0001f4a5]) ?\|\|")
_COVERED_MINE = re.compile(r"\|\| ?(?::boom:|:bomb:|[\U0001f4a3\U0001f4a5]) ?\|\|")
_CLUES = {name: clue for clue in range(9) for name in (NUMBERS[clue], str(clue))}
_MOST_CHARACTERS = 2000
_MOST_SPOILERS = 99  # some users see twice as many


def is_declared(text: str) -> bool:
    return _COVERED_MINE.search(text) is not None


def read(text: str) -> list[Board]:
    if not _SPOILER.search(text):
        return []
    rows = _rows(text)
    cells = [
        ((row, col), bars, emoji)
        for row, found in enumerate(rows)
        for col, (bars, emoji) in enumerate(found)
    ]
    if len({emoji for _, _, emoji in cells} - _CLUES.keys()) > 1:
        raise InputError("a spoiler board has the numbers and one emoji for a mine, but no other")
    starts = [(emoji not in (NUMBERS[0], "0"), cell) for cell, bars, emoji in cells if not bars]
    is_mine = [[emoji not in _CLUES for _, emoji in row] for row in rows]
    board = Board(is_mine, min(starts)[1] if starts else None)
    # Otherwise a table with double bars, or a board that lost a row, would be taken for a board.
    shown = np.array([[_CLUES.get(emoji, 0) for _, emoji in row] for row in rows])
    if wrong := cells_where(~board.is_mine & (shown != board.clues())):
        raise InputError(
            f"the number at {cell_name(wrong[0])} of the spoiler board does not fit its mines"
        )
    return [board]


def _rows(text: str) -> list[list[tuple[str, str]]]:
    """The bars and the emoji of each cell. A row that the first click opens whole has no bars."""
    lines = {line.number: line.text.lstrip("> ") for line in numbered_lines(text)}
    cells = {number: _CELL.findall(line[: 50 * MAX_SIDE]) for number, line in lines.items()}
    rows = {
        number: found
        for number, found in cells.items()
        if "||" in lines[number] or (found and all(emoji in _CLUES for _, emoji in found))
    }
    first, last = min(rows), max(rows)
    steps = [below - above for above, below in pairwise(rows)]
    for number in sorted(cells.keys() - rows.keys()):
        has_shape = len(cells[number]) == len(rows[first]) and not lines[number].startswith("```")
        if cells[number] and (
            first < number < last or (has_shape and first - 2 < number < last + 2)
        ):
            raise InputError(
                f"line {number} could be a row of the spoiler board, but has other cells than "
                "numbers and spoilers. Correct it, or delete it if it is no row"
            )
    if len(set(steps)) > 1:
        start = [*rows][steps.index(max(steps)) + 1]
        raise InputError(f"the rows from line {start} stand apart; give one board at a time")
    return list(rows.values())


def write(board: Board) -> bytes:
    """What the first click opens is left uncovered."""
    opened = set() if board.first_click is None else set(Game(board).open(board.first_click))
    clues = board.clues()

    def emoji(row: int, col: int) -> str:
        name = ":boom:" if board.is_mine[row, col] else NUMBERS[clues[row, col]]
        return name if (row, col) in opened else f"||{name}||"

    lines = ("".join(emoji(row, col) for col in range(board.width)) for row in range(board.height))
    return "\n".join([*lines, ""]).encode()


def warning(board: Board) -> str | None:
    text = write(board).decode().strip()
    spoilers = text.count("||") // 2
    if len(text) <= _MOST_CHARACTERS and spoilers <= _MOST_SPOILERS:
        return None
    side = math.isqrt(_MOST_SPOILERS)
    mine_count = max(1, side * side * board.mine_count // board.is_mine.size)
    return (
        f"the board is too large to post: it has {len(text):,} characters and {spoilers:,} "
        f"spoilers, and a Discord message holds {_MOST_CHARACTERS:,} characters and may drop "
        f"spoilers after {_MOST_SPOILERS}; {side}x{side}x{mine_count} fits"
    )
