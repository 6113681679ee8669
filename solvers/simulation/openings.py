"""Which first click is best: the chance of a 0, the cells that open, and the games won."""

from dataclasses import dataclass
from fractions import Fraction
from math import perm

from mines.game.dealing import Dealer
from mines.game.grid import Cell, neighbours, require_square
from mines.game.json_shape import JsonShape
from mines.game.levels import Level, Rule
from mines.solvers.simulation.batch import Batch
from mines.solvers.simulation.games import DealtGames, first_games
from mines.solvers.simulation.statistics import Estimate, Totals, win_rate
from mines.solvers.simulation.study import Study
from mines.solvers.strategies.table import Strategy

PLACES = ("corner", "edge", "centre")  # the centre is every cell off the border
_USUAL_GAMES = 1000  # from each cell
_USUAL_WORK = 200 * 120 * 480  # the cells of all the boards played: on expert, 200 games a click


@dataclass(frozen=True)
class Opening(JsonShape):
    """The games from one first click, or from all those of one place."""

    place: str
    cells: tuple[Cell, ...]
    zero_chance: Fraction
    mean_opened: float
    games: int
    wins: int
    win_rate: Estimate
    JSON_KEYS = """
        place zero_chance mean_opened games wins win_rate=win_rate.value
        interval=win_rate.interval"""


class Openings(Study):
    """`games` games from each first click that differs, and their totals so far.

    Each click has its own range of game numbers, so that the games of a place can be pooled as
    independent trials. With None for `games`, a larger level gets fewer.
    """

    def __init__(
        self, level: Level, rule: Rule, seed: int, strategy: Strategy, games: int | None
    ) -> None:
        require_square(level.grid, "comparing first clicks")
        self.level, self.rule, self.seed = level, rule, seed
        self.strategy = strategy
        quarter = range((level.height + 1) // 2), range((level.width + 1) // 2)
        self.cells = sorted({mirrored(level, (r, c)) for r in quarter[0] for c in quarter[1]})
        affordable = _USUAL_WORK // (len(self.cells) * level.size)
        self.games = max(1, min(_USUAL_GAMES, affordable)) if games is None else games
        each = len(first_games(self.games))
        runs = [
            DealtGames(Dealer(level, rule, cell, seed), range(index * each, (index + 1) * each))
            for index, cell in enumerate(self.cells)
        ]
        super().__init__([Batch(games, (strategy,), counts_opened=True) for games in runs])

    def by_cell(self) -> list[Opening]:
        return [self._pooled({cell: totals}) for cell, totals in self._begun().items()]

    def by_place(self) -> list[Opening]:
        places: dict[str, dict[Cell, Totals]] = {place: {} for place in PLACES}
        for cell, totals in self._begun().items():
            places[place_of(self.level, cell)][cell] = totals
        return [self._pooled(cells) for cells in places.values() if cells]

    def _begun(self) -> dict[Cell, Totals]:
        pairs = zip(self.cells, self.totals, strict=True)
        return {cell: totals for cell, totals in pairs if totals.games}

    def _pooled(self, cells: dict[Cell, Totals]) -> Opening:
        games = sum(totals.games for totals in cells.values())
        wins = sum(totals.wins(0) for totals in cells.values())
        first = min(cells)  # the cells of a place have equally many neighbours
        return Opening(
            place_of(self.level, first),
            tuple(cells),
            zero_chance(self.level, self.rule, first),
            sum(totals.opened for totals in cells.values()) / games,
            games,
            wins,
            win_rate(wins, games),
        )


def mirrored(level: Level, cell: Cell) -> Cell:
    """The first cell, in row order, that a symmetry of the board takes `cell` to."""
    row, col = min(cell[0], level.height - 1 - cell[0]), min(cell[1], level.width - 1 - cell[1])
    return (col, row) if level.width == level.height and col < row else (row, col)


def place_of(level: Level, cell: Cell) -> str:
    row, col = cell
    return PLACES[(0 < row < level.height - 1) + (0 < col < level.width - 1)]


def zero_chance(level: Level, rule: Rule, cell: Cell) -> Fraction:
    """The exact chance that a first click on `cell` shows a 0."""
    clear = len(rule.kept_clear(level, cell))
    to_luck = 1 + len(neighbours(cell, level.width, level.height)) - clear
    room = level.size - clear
    return Fraction(perm(room - level.mine_count, to_luck), perm(room, to_luck))
