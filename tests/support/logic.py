"""Playing by logic with the exact solvers, which share no code with the compiled generator."""

from collections import Counter

from mines.game import Game
from mines.solvers import analyze, explain
from mines.solvers.explanation import Kind


def play_by_counting(board, backend="sweep"):
    """The game, once no cell is proven safe."""
    game = Game(board)
    safe = [board.first_click]
    while safe:
        for cell in safe:
            game.open(cell)
        safe = [] if game.won or game.lost else analyze(game.position, backend).safe
    return game


def hard_steps(rating):
    """The two counts that do not depend on the order of play."""
    return rating.steps["several-clues"], rating.steps["mine-total"]


def explained_hard_steps(board):
    """The same by `explain`, with what is proven flagged; None if one must guess."""
    game, taken = Game(board), Counter()
    game.open(board.first_click)
    while not game.won:
        found = [] if game.lost else explain(game.position, trust_flags=True)
        found = [explanation for explanation in found if explanation.kind != Kind.FLAG]
        if not found:
            return None
        taken[found[0].kind] += 1
        for explanation in found:
            if explanation.kind > max(found[0].kind, Kind.TWO_CLUES):
                break
            (game.flag if explanation.mine else game.open)(explanation.cell)
    return taken[Kind.SEVERAL_CLUES], taken[Kind.TOTAL]


def hardest_explanation(board):
    """The hardest kind of explanation that a player cannot do without; None if one must guess."""
    game = Game(board)
    game.open(board.first_click)
    hardest = Kind.ONE_CLUE
    while not game.won:
        needed, safe = hardest, []
        for explanation in [] if game.lost else explain(game.position):
            if safe and explanation.kind > needed:
                break
            needed = max(needed, explanation.kind)
            if not explanation.mine:
                safe.append(explanation.cell)
        if not safe:
            return None
        hardest = needed
        for cell in safe:
            game.open(cell)
    return hardest
