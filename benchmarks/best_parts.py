"""What each part of `best` adds on expert. Every row plays the same boards.

    python benchmarks/best_parts.py GAMES

Rows after the first use an unbiased estimate of the win rate that leaves out the luck of guesses.
"""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from mines.game.dealing import Dealer
from mines.game.levels import LEVELS, Rule
from mines.solvers.compiled.planning import EFFORTS, LAYERS, NETWORK_FILE, Arrays, Effort, shipped
from mines.solvers.compiled.playing import SAFEST, deal_boards

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "best"))
from self_play import estimate_games

DEALER = Dealer(LEVELS["expert"], Rule.SAFE, (0, 0), seed=3)
BATCH = 1000


def steps() -> list[tuple[str, Effort, Arrays]]:
    fitted, unfitted = shipped(NETWORK_FILE), dict.fromkeys(LAYERS, np.float32(0))
    whole = EFFORTS["normal"]
    no_book = replace(whole, uses_book=False)
    shallow = replace(no_book, widths=whole.widths[:1])
    bare = replace(shallow, endgame_layouts=0, plays_fifty_fifties=False)
    return [
        ("one-cell look-ahead, simple evaluation", bare, unfitted),
        ("forced 50/50s, sealed regions, exact endgame", shallow, unfitted),
        ("fitted evaluation", shallow, fitted),
        ("deeper look-ahead", no_book, fitted),
        ("opening book", whole, fitted),
    ]


def with_interval(values: np.ndarray) -> str:
    return f"{100 * values.mean():.2f} ± {196 * values.std() / np.sqrt(len(values)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int)
    games = parser.parse_args().games
    batches = [range(start, min(start + BATCH, games)) for start in range(0, games, BATCH)]
    plain = [SAFEST.play_boards(*deal_boards(DEALER, b.start, b.stop)).won for b in batches]
    before = np.concatenate(plain).astype(float)
    print(f"| `safest` | {with_interval(before)} | |", flush=True)
    for name, effort, network in steps():
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            play = partial(estimate_games, DEALER, effort=effort, network=network)
            now = np.concatenate(list(pool.map(play, batches)))
        print(f"| {name} | {with_interval(now)} | {with_interval(now - before)} |", flush=True)
        before = now


if __name__ == "__main__":
    main()
