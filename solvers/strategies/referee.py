"""One game between a board and a strategy. Only the referee sees the mines."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from mines.game import Board, Game, LimitError, MinesError, Position
from mines.game.grid import Cell
from mines.solvers.strategies.player import Click, IllegalMoveError, Mistake
from mines.solvers.strategies.table import Strategy

LOST_ON_SAFE = "the strategy lost on a cell that it called safe, which is a fault in Mines"


class Move(NamedTuple):
    cell: Cell
    kind: Literal["first", "safe", "guess"]
    opened: int  # cells; none by a flag, or if it was a mine
    risk: float | None = None  # None for the first click, and where it is too hard to count
    position: Position | None = None  # the one in which a guess was made
    action: str = "open"  # or flag or chord


class Referee:
    """Makes the board's first click. Whatever is random follows from `seed` and `number`.

    With `keeps_moves` it notes every move, and counts the exact risk of each guess.
    """

    def __init__(
        self, strategy: Strategy, board: Board, seed: int, number: int, keeps_moves: bool = False
    ) -> None:
        assert board.first_click is not None
        self.strategy, self.game = strategy, Game(board)
        self.player = strategy.player(self.game.position, random.Random(seed << 64 | number))
        self.guesses = 0  # the first click is not one
        self.mistakes = [0] * len(Mistake)
        self.illegal_move = ""  # what was wrong with the one that lost the game
        self._keeps_moves = keeps_moves
        self._opened = dict.fromkeys(self.game.open(board.first_click))  # in this turn, in order
        self.moves = [Move(board.first_click, "first", len(self._opened))]

    def turns(self) -> Iterator[list[Click]]:
        """Play to the end. Yields the clicks that the player named, once they have been made."""
        game, player = self.game, self.player
        if not self.strategy.is_built_in:  # so that a user's game can be repeated
            random.seed(player.random.getrandbits(64))
            np.random.seed(player.random.getrandbits(32))
        while not (game.won or game.lost):
            player.see(game.with_clues(self._opened))
            try:
                clicks = player.next_clicks()
            except IllegalMoveError as error:
                if not self.strategy.loses_on_illegal:
                    raise
                self.mistakes[Mistake.ILLEGAL_MOVE] += 1
                self.illegal_move = error.message.cause
                return
            self._make(clicks)
            yield clicks

    def play(self) -> None:
        for _ in self.turns():
            pass

    def _make(self, clicks: list[Click]) -> None:
        game, self._opened = self.game, {}
        for cell, is_guess, mistake, action in clicks:
            if cell in self._opened:  # by the flood from an earlier click
                continue
            guessed_in = game.position if self._keeps_moves and is_guess else None
            opened = getattr(game, action)(cell) or []
            for each in opened:
                self._opened[each] = None
            self.guesses += is_guess
            if mistake is not None:
                self.mistakes[mistake] += 1
            if self._keeps_moves:
                self._keep_move(cell, action, len(opened), guessed_in)
            if action == "flag":
                continue
            if not opened and not is_guess:
                raise MinesError(LOST_ON_SAFE)
            if not opened or game.won:
                return

    def _keep_move(self, cell: Cell, action: str, opened: int, guessed_in: Position | None) -> None:
        from mines.solvers.exact.analysis import analyze

        if guessed_in is None:
            self.moves.append(Move(cell, "safe", opened, float(action == "flag"), action=action))
            return
        risk, timeout = None, self.strategy.counting.timeout
        with suppress(LimitError):
            risk = float(analyze(guessed_in, timeout=timeout).probabilities[cell])
        self.moves.append(Move(cell, "guess", opened, risk, guessed_in))
