"""A game of `mines play` as lines of text, and as JSON."""

from collections import Counter

from mines.cli.output import console
from mines.cli.views.board import print_board
from mines.game.formats.base.documents import size_fields
from mines.game.formats.replays.record import MoveKind
from mines.game.grid import cell_name, cells_where
from mines.game.three_bv import three_bv
from mines.game.wording import counted, listed, percent
from mines.solvers.strategies.referee import Move, Referee


def print_move(number: int, move: Move) -> None:
    """A guess comes after the position in which it was made."""
    result = f"opens {counted(move.opened, 'cell')}" if move.opened else "a mine"
    said = "flag" if move.action == "flag" else f"{_reason(move)}: {result}"
    line = f"{number:>4}  {cell_name(move.cell):<9} {said}"
    if move.position is None:
        print(line)
        return
    print()
    print_board(move.position, highlight=[move.cell])
    print()
    console().print(line, style="bold")


def print_ending(referee: Referee) -> None:
    game = referee.game
    exploded = [game.exploded] if game.exploded else []
    print()
    print_board(game.position, mines=cells_where(game.board.is_mine), highlight=exploded)
    ending = f"Lost at {cell_name(game.exploded)}" if game.exploded else "Won"
    moves = counted(len(referee.moves), "move")
    guesses = counted(referee.guesses, "guess", "guesses")
    print(f"\n{ending} after {moves}, with {guesses}. M marks the mines.")


def print_clicks(referee: Referee) -> None:
    """The moves by kind and, after a win, what the flags and chords saved."""
    actions = Counter(move.action for move in referee.moves)
    print(f"The clicks: {listed([counted(actions[kind], kind) for kind in MoveKind])}.")
    if referee.game.won:
        needed = three_bv(referee.game.board)
        saved = needed - len(referee.moves)
        verdict = f"{saved} fewer" if saved > 0 else f"{-saved} more" if saved else "as many"
        print(f"Without chords the board takes at least {needed}, its 3BV. This took {verdict}.")


def game_json(referee: Referee, efficient: bool) -> dict[str, object]:
    game = referee.game
    return {
        "strategy": referee.strategy.name,
        **size_fields(game.board),
        "won": game.won,
        "guesses": referee.guesses,
        "moves": [
            {"cell": move.cell, "kind": move.kind, "probability": move.risk, "opened": move.opened}
            | ({"action": move.action} if efficient else {})
            for move in referee.moves
        ],
        "position": game.position.rows(),
    }


def _reason(move: Move) -> str:
    if move.action == "chord":
        return "chord"
    if move.kind != "guess":
        return "first click" if move.kind == "first" else "safe"
    if move.risk is None:
        return "guess, with a risk too hard to count"
    if move.risk in (0, 1):
        return f"guess, {move.risk:.0%} risk (it could have been worked out)"
    return f"guess, {percent(move.risk)} risk"
