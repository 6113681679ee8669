"""Playing a whole game in few clicks."""

import numpy as np

from mines.game import FLAG, Position
from mines.solvers.efficiency import safe_clicks
from mines.solvers.strategies.player import Click, Player, Revealed


class EfficientPlayer(Player):
    """Flags and chords while any cell is safe. `guesser` must never pick a proven mine."""

    def __init__(self, guesser: Player) -> None:
        super().__init__(guesser.position, guesser.random, guesser.counting)
        self._guesser = guesser
        self._is_flagged = np.zeros(self.position.cells.shape, np.bool_)

    def see(self, revealed: Revealed) -> None:
        super().see(revealed)
        self._guesser.see(revealed)

    def next_clicks(self) -> list[Click]:
        seen = self.position
        cells = np.where(self._is_flagged, FLAG, seen.cells)
        clicks = safe_clicks(Position(cells, seen.mine_count, grid=seen.grid), self.risks)
        if not clicks:
            guess = self._guesser.next_clicks()
            self.fell_back = self._guesser.fell_back
            return guess
        for _, cell in clicks[:-1]:
            self._is_flagged[cell] = True
        return [Click(cell, False, action=action) for action, cell in clicks]
