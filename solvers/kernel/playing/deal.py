"""The boards of `mines.game.dealing`, dealt by the thousand."""

from mines.solvers.kernel.runtime.bits import wrapping_sum
from mines.solvers.kernel.runtime.marks import entry
from mines.solvers.kernel.runtime.splitmix import STEP, draw_below, mix
from mines.solvers.kernel.runtime.workspace import Boards, CellList


@entry
def deal(
    boards: Boards,
    first_clicks: CellList,
    mine_count: int,
    clearance: int,
    seed: int,
    start: int,
) -> None:
    """Fill empty `boards`, with no mine within `clearance` of the click. A -1 clicks at random."""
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
