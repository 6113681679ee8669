"""Spoiler boards for chat: `||:one:||` is a covered 1, and a cell without bars is the start."""

import re

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.formats.base.emoji import NUMBERS
from mines.game.game import Game
from mines.game.grid import MAX_SIDE

_CELL = re.compile(r"(\|\| ?)?(:\w{1,32}:|[^\s|])(?(1) ?\|\|)")
_SPOILER = re.compile(r"\|\| ?(?::\w{1,32}:|[0-8\U0001f4a3\U0001f4a5]) ?\|\|")
_CLUES = {*NUMBERS, *"012345678"}


def read(text: str) -> list[Board]:
    if not _SPOILER.search(text):
        return []
    lines = [line for line in text.split("\n") if "||" in line or line.lstrip().startswith(NUMBERS)]
    rows = [_CELL.findall(line) for line in lines[: MAX_SIDE + 1]]
    cells = [
        ((row, col), bars, emoji)
        for row, found in enumerate(rows)
        for col, (bars, emoji) in enumerate(found)
    ]
    if len({emoji for _, _, emoji in cells} - _CLUES) > 1:
        raise InputError("a spoiler board has the numbers and one emoji for a mine, but no other")
    starts = [(emoji not in (NUMBERS[0], "0"), cell) for cell, bars, emoji in cells if not bars]
    is_mine = [[emoji not in _CLUES for _, emoji in row] for row in rows]
    return [Board(is_mine, min(starts)[1] if starts else None)]


def write(board: Board) -> bytes:
    """What the first click opens is left uncovered."""
    opened = set() if board.first_click is None else set(Game(board).open(board.first_click))
    clues = board.clues()

    def emoji(row: int, col: int) -> str:
        name = ":boom:" if board.is_mine[row, col] else NUMBERS[clues[row, col]]
        return name if (row, col) in opened else f"||{name}||"

    lines = ("".join(emoji(row, col) for col in range(board.width)) for row in range(board.height))
    return "\n".join([*lines, ""]).encode()
