"""Expert boards with three several-clue steps and no use of the total: time, and a second opinion.

The second opinion is `explain`, which shares no code with the compiled generator.
"""

import sys
from collections import Counter
from statistics import mean
from time import process_time

from mines.game import Board, Game
from mines.solvers import explain, generate
from mines.solvers.explanation import Kind
from mines.solvers.generation import generate_boards

SEED, BOARDS, HARD_STEPS = 2024, 100, 3


def explained_steps(board: Board) -> Counter[Kind] | None:
    """How often each kind is the easiest proof on offer; None if a guess is needed."""
    game, taken = Game(board), Counter[Kind]()
    game.open(board.first_click)
    while not game.won:
        found = [e for e in explain(game.position, trust_flags=True) if e.kind != Kind.FLAG]
        if not found or game.lost:
            return None
        taken[found[0].kind] += 1
        for explanation in found:
            if explanation.kind > max(found[0].kind, Kind.TWO_CLUES):
                break
            (game.flag if explanation.mine else game.open)(explanation.cell)
    return taken


def main() -> int:
    generate(method="repair", hard_steps=1)  # loads the kernel
    boards = generate_boards(seed=SEED, count=BOARDS, hard_steps=HARD_STEPS, no_mine_total=True)
    seconds, methods, confirmed = [], Counter[str](), 0
    for _ in range(BOARDS):
        start = process_time()
        made = next(boards)
        seconds.append(process_time() - start)
        methods[made.method.value] += 1
        if (taken := explained_steps(made.board)) and not taken[Kind.TOTAL]:
            steps = taken[Kind.SEVERAL_CLUES]
            confirmed += steps == made.rating.steps["several-clues"] >= HARD_STEPS
    print(f"a board: mean {mean(seconds):.2f} s, at most {max(seconds):.2f} s; {dict(methods)}")
    print(f"explain confirmed {confirmed} of {BOARDS}")
    return int(confirmed < BOARDS)


if __name__ == "__main__":
    sys.exit(main())
