"""A game of `mines play` as lines of text, and as JSON."""

from mines.cli.output import console
from mines.cli.views.board import print_board
from mines.game.formats.base.documents import grid_fields
from mines.game.grid import cell_name, cells_where
from mines.game.wording import counted, percent
from mines.solvers.simulation.commentary import Commentary, Played


def print_last_step(commentary: Commentary) -> None:
    step = commentary.steps[-1]
    result = f"opens {counted(step.opened, 'cell')}" if step.opened else "a mine"
    line = f"{len(commentary.steps):>4}  {cell_name(step.cell):<9} {_reason(step)}: {result}"
    if step.kind == "guess":
        console().print(line, style="bold")
    else:
        print(line)


def print_ending(commentary: Commentary) -> None:
    game = commentary.game
    exploded = [game.exploded] if game.exploded else []
    print()
    print_board(game.position, mines=cells_where(game.board.is_mine), highlight=exploded)
    ending = f"Lost at {cell_name(game.exploded)}" if game.exploded else "Won"
    moves = counted(len(commentary.steps), "move")
    guesses = counted(commentary.guesses, "guess", "guesses")
    print(f"\n{ending} after {moves}, with {guesses}. M marks the mines.")


def game_json(commentary: Commentary) -> dict[str, object]:
    game = commentary.game
    return {
        "width": game.board.width,
        "height": game.board.height,
        **grid_fields(game.board.grid),
        "mine_count": game.board.mine_count,
        "won": game.won,
        "guesses": commentary.guesses,
        "moves": [
            {"cell": step.cell, "kind": step.kind, "probability": step.risk, "opened": step.opened}
            for step in commentary.steps
        ],
        "position": game.position.rows(),
    }


def _reason(step: Played) -> str:
    if step.kind != "guess":
        return "first click" if step.kind == "first" else "safe"
    if step.risk is None:
        return "guess, with a risk too hard to count"
    if step.risk in (0, 1):
        return f"guess, {step.risk:.0%} risk (it could have been worked out)"
    return f"guess, {percent(step.risk)} risk"
