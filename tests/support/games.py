"""Games played move by move, and perfect play found by trying everything."""

from collections import defaultdict
from functools import cache

import numpy as np

from mines.game import Game
from mines.game.dealing import Dealer
from mines.game.grid import count_around
from mines.game.levels import Level, Rule
from mines.solvers import choose, probabilities
from support.exact import brute_force


def boards_of(level, games, seed=7):
    dealer = Dealer(Level.parse(level), Rule.SAFE, (0, 0), seed)
    return [dealer.deal(game) for game in range(games)]


def play_by_moves(board, strategy):
    """Whether the game was won, and each position in which a guess was made."""
    game, guessed = Game(board), []
    game.open(board.first_click)
    while not (game.won or game.lost):
        seen = game.position
        cells = choose(seen, strategy)
        risks = probabilities(seen)
        if (risks == 0).any():
            assert all(risks[cell] == 0 for cell in cells)
        else:
            assert len(cells) == 1
            guessed.append(seen)
        for cell in cells:
            game.open(cell)
    return game.won, guessed


def guess_positions(level, games, strategy="safest"):
    return [seen for board in boards_of(level, games) for seen in play_by_moves(board, strategy)[1]]


def layouts_of(position):
    """Every layout, as a grid with -1 on a mine and the clue elsewhere."""
    cells, placements = brute_force(position)
    grids = []
    for placement in placements[placements.sum(axis=1) == position.mine_count]:
        is_mine = np.zeros(position.cells.shape, bool)
        is_mine[tuple(np.transpose(cells))] = placement
        grids.append(np.where(is_mine, -1, count_around(is_mine)))
    return cells, grids


def perfect_wins(position):
    """For each cell, how many layouts are won by opening it and then playing perfectly."""
    cells, grids = layouts_of(position)
    shows = {cell: [int(grid[cell]) for grid in grids] for cell in cells}

    def parts(layouts, cell):
        by_clue = defaultdict(list)
        for layout in layouts:
            by_clue[shows[cell][layout]].append(layout)
        return [tuple(part) for clue, part in by_clue.items() if clue >= 0]

    @cache
    def wins(layouts):
        splits = [parts(layouts, cell) for cell in cells]
        return (
            max((sum(map(wins, split)) for split in splits if split != [layouts]), default=0) or 1
        )

    everything = tuple(range(len(grids)))
    return {cell: sum(map(wins, parts(everything, cell))) for cell in cells}, len(grids)
