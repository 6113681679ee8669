"""One game in progress."""

from collections.abc import Iterable

import numpy as np

from mines.game.board import Board, check_board
from mines.game.grid import Cell, check_cell, framed_steps
from mines.game.position import FLAG, HIDDEN, Position

# Cells are kept as bytes in a flat list with a frame around it, so that a neighbour is one
# addition away and the flood needs no bounds check.
_HIDDEN = HIDDEN % 256
_FLAG = FLAG % 256
_MINE = 9
_FRAME = 10


class Game:
    """A board being played. Every cell starts hidden, the board's first click too.

    As in the real game, a move that makes no sense (opening a flag, any move after the end)
    does nothing. Only a cell off the board is an error.
    """

    def __init__(self, board: Board) -> None:
        check_board(board)
        self._board = board
        self._height, self._width = board.height, board.width
        self._mine_count, self._grid = board.mine_count, board.grid
        self._stride = self._width + 2
        self._steps = framed_steps(self._width, self._height, self._grid)
        framed = np.full((self._height + 2, self._stride), _FRAME, np.uint8)
        framed[1:-1, 1:-1] = np.where(board.is_mine, _MINE, board.clues())
        self._truth = framed.tobytes()
        framed[1:-1, 1:-1] = _HIDDEN
        self._seen = bytearray(framed.tobytes())
        self._left_to_open = board.is_mine.size - self._mine_count
        self._exploded: Cell | None = None

    @property
    def board(self) -> Board:
        return self._board

    @property
    def position(self) -> Position:
        """What the player sees now. The mine that lost a game stays hidden."""
        framed = np.frombuffer(self._seen, np.int8).reshape(-1, self._stride)
        return Position(framed[1:-1, 1:-1], self._mine_count, (), self._grid)

    @property
    def won(self) -> bool:
        """Whether every safe cell is open. Flags are not needed."""
        return self._left_to_open == 0 and self._exploded is None

    @property
    def lost(self) -> bool:
        return self._exploded is not None

    @property
    def exploded(self) -> Cell | None:
        """The mine that lost the game."""
        return self._exploded

    def open(self, cell: Cell) -> list[Cell]:
        """Open a hidden cell, flooding outward from each 0. Returns the safe cells opened."""
        index = self._index(cell)
        return [] if self._over() else self._open([index])

    def flag(self, cell: Cell) -> None:
        """Put a flag on a hidden cell, or take one off."""
        index = self._index(cell)
        if not self._over() and self._seen[index] in (_HIDDEN, _FLAG):
            self._seen[index] = _FLAG if self._seen[index] == _HIDDEN else _HIDDEN

    def chord(self, cell: Cell) -> list[Cell]:
        """Open the other neighbours of a clue with as many flags as it shows. Returns as `open`."""
        index = self._index(cell)
        around = [index + step for step in self._steps[index]]
        if self._over() or self._seen[index] != sum(self._seen[i] == _FLAG for i in around):
            return []
        return self._open(around)

    def with_clues(self, opened: Iterable[Cell]) -> list[tuple[Cell, int]]:
        """Each of these cells, which must be open, with the clue that it shows."""
        seen, stride = self._seen, self._stride
        return [(cell, seen[(cell[0] + 1) * stride + cell[1] + 1]) for cell in opened]

    def _over(self) -> bool:
        return self._left_to_open == 0 or self._exploded is not None

    def _index(self, cell: Cell) -> int:
        row, col = check_cell(cell, self._width, self._height)
        return (row + 1) * self._stride + col + 1

    def _cell(self, index: int) -> Cell:
        return index // self._stride - 1, index % self._stride - 1

    def _open(self, clicked: list[int]) -> list[Cell]:
        seen, truth, steps = self._seen, self._truth, self._steps
        opened = []
        for index in clicked:
            if seen[index] == _HIDDEN and truth[index] == _MINE:
                self._exploded = self._exploded or self._cell(index)
            elif seen[index] == _HIDDEN:
                seen[index] = truth[index]
                opened.append(index)
        for index in opened:  # the list grows as the flood spreads
            if truth[index] == 0:
                for step in steps[index]:
                    if seen[index + step] == _HIDDEN:
                        seen[index + step] = truth[index + step]
                        opened.append(index + step)
        self._left_to_open -= len(opened)
        stride = self._stride
        return [divmod(index - stride - 1, stride) for index in opened]  # as `_cell`, but quicker
