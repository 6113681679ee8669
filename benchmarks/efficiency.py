"""The clicks of `efficient_clicks` beside those of JSMinesweeper's Efficiency style.

Both play the same 200 no-guess expert boards from (3,3), and see only what a player sees. The
peer's clicks were recorded with the boards. These boards are for reporting: tune on others.
"""

import json
import time

import numpy as np
from peer import POSITIONS

from mines.game import Board, Game
from mines.solvers import efficient_clicks

BOARDS = POSITIONS.parent / "efficiency" / "boards.jsonl"


def clicks_to_win(board: Board) -> int:
    game, clicks = Game(board), 1
    game.open((3, 3))
    while not game.won:
        for action, cell in efficient_clicks(game.position):
            getattr(game, action)(cell)
            clicks += 1
        if game.lost:
            raise SystemExit("a board that needs no guess was lost")
    return clicks


def main() -> None:
    if not BOARDS.is_file():
        raise SystemExit(f"{BOARDS} is missing; set MINES_POSITIONS to the folder beside its own")
    records = [json.loads(line) for line in BOARDS.read_text().splitlines()]
    boards = [Board.from_cells(30, 16, [divmod(n, 30) for n in r["mines"]]) for r in records]
    clicks_to_win(boards[0])  # which loads the compiled counter
    started = time.process_time()
    ours = np.array([clicks_to_win(board) for board in boards])
    seconds = (time.process_time() - started) / len(boards)
    for key in ("three_bv", "zini", "peer_clicks"):
        print(f"{key:12} {np.mean([record[key] for record in records]):.1f}")
    print(f"{'ours':12} {ours.mean():.1f}, in {seconds:.3f} s a game")
    saved = [record["peer_clicks"] for record in records] - ours
    margin = 1.96 * saved.std(ddof=1) / np.sqrt(len(saved))
    print(
        f"{saved.mean():.2f} ± {margin:.2f} fewer than the peer (paired, 95%): fewer on "
        f"{np.sum(saved > 0)} boards, as many on {np.sum(saved == 0)}, more on {np.sum(saved < 0)}"
    )


if __name__ == "__main__":
    main()
