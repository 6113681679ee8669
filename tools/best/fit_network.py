"""Fit the network that `best` evaluates positions with, from nothing, by self-play.

    python tools/best/fit_network.py FOLDER

Each round's samples and network are kept in FOLDER, and a second run goes on where the first
stopped. Copy the last network there to solvers/compiled/network.npz, and make the book anew.
"""

import argparse
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from learner import Learner
from self_play import Samples, Targets, sample_games

from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.game.storage import writing
from mines.solvers.compiled.planning import DATA_FORMAT, LAYERS, Arrays, Effort

FIRST_SEED = 1000  # reported figures use seeds below this
TEACHER = Effort((10,), (0.88,), 400, 100_000, replies=5, uses_book=False)
# The games in one shard of samples.
MIX = (
    ("expert", Rule.SAFE, 7000),
    ("expert", Rule.OPENING, 1000),
    ("intermediate", Rule.SAFE, 800),
    ("intermediate16", Rule.SAFE, 400),
    ("beginner", Rule.SAFE, 500),
    ("8x8x16", Rule.SAFE, 150),
    ("30x20x130", Rule.SAFE, 120),
    ("20x20x100", Rule.OPENING, 40),
    ("50x50x500", Rule.SAFE, 10),
)


class Round(NamedTuple):
    shards: int  # to play
    targets: Targets
    kept: int  # the latest so many shards are fitted on
    epochs: int
    rate: float


# The first rounds learn from outcomes alone. Targets that lean on the network pass its errors on,
# and an error in the overall level would take dozens of rounds to fade.
ROUNDS = (
    Round(3, Targets(1.0, 1.0, 0), 3, 3, 2e-3),
    Round(6, Targets(1.0, 1.0, 0), 6, 3, 1.5e-3),
    Round(6, Targets(0.9, 0.9, 2), 6, 4, 1.5e-3),
    Round(8, Targets(0.85, 0.8, 4), 8, 4, 1.5e-3),
    Round(16, Targets(0.8, 0.7, 5), 16, 4, 1.2e-3),
    Round(30, Targets(0.75, 0.6, 6), 46, 3, 1e-3),
    Round(26, Targets(0.7, 0.5, 6), 72, 3, 8e-4),
)


def play_shard(number: int, network: Arrays, targets: Targets) -> Samples:
    parts = []
    for name, rule, games in MIX:
        level = Level.parse(name)
        dealer = Dealer(level, rule, rule.default_click(level), FIRST_SEED + number)
        parts.append(sample_games(dealer, range(games), TEACHER, network, targets))
    return Samples.joined(parts).shuffled(np.random.default_rng(number))


def remembered(path: Path, make):
    """What an earlier run left at `path`, or else what `make` returns, which is then left there."""
    if not path.exists():
        made = make()
        with writing(path, force=False) as file:
            pickle.dump(made, file)
    return pickle.loads(path.read_bytes())


def kept_shard(folder: Path, network: Arrays, targets: Targets, number: int) -> Samples:
    play = partial(play_shard, number, network, targets)
    return remembered(folder / f"shard-{number}.pickle", play)


def fit_round(learner: Learner | None, shards: list[Samples], plan: Round, number: int) -> Learner:
    random = np.random.default_rng(number)
    learner = learner or Learner(shards[0].rows, random)
    before = learner.error(shards[-1])
    learner.fit(shards, plan.epochs, plan.rate, random)
    print(f"round {number}: error {before:.5f} before, {learner.error(shards[-1]):.5f} after")
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    network = dict.fromkeys(LAYERS, np.float32(0))
    learner, shards, played = None, [], 0
    for number, plan in enumerate(ROUNDS):
        play = partial(kept_shard, folder, network, plan.targets)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            shards = [*shards, *pool.map(play, range(played, played + plan.shards))][-plan.kept :]
        played += plan.shards
        print(f"{sum(len(s.target) for s in shards):,} samples at {time.process_time():.0f} s")
        fit = partial(fit_round, learner, shards, plan, number)
        learner = remembered(folder / f"learner-{number}.pickle", fit)
        network = learner.network()
        with writing(folder / f"network-{number}.npz", force=True) as file:
            np.savez(file, format=DATA_FORMAT, **network)


if __name__ == "__main__":
    main()
