"""Fit the network that `best` evaluates positions with, from nothing, by self-play.

    python benchmarks/fitting/fit_network.py FOLDER

Each round's samples and network are kept in FOLDER, and a second run goes on where the first
stopped. Copy the last network there to solvers/network.npz, and then make the opening book anew.
"""

import argparse
import pickle
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from learner import Learner
from self_play import Samples, sample_games

from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.game.storage import writing
from mines.solvers.planning import DATA_FORMAT, LAYERS, Arrays, Effort

FIRST_SEED = 1000  # reported figures use seeds below this
TEACHER = Effort((10,), (0.88,), endgame_layouts=400, endgame_visits=100_000, uses_book=False)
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
    lambdas: tuple[float, float]  # for waves and for guesses: near 1 while the network is poor
    kept: int  # the latest so many shards are fitted on
    epochs: int
    rate: float


ROUNDS = (
    Round(2, (0.95, 0.9), 2, 3, 2e-3),
    Round(4, (0.85, 0.7), 4, 3, 2e-3),
    Round(8, (0.75, 0.5), 8, 3, 1.5e-3),
)


def play_shard(number: int, network: Arrays, lambdas: tuple[float, float]) -> Samples:
    parts = []
    for name, rule, games in MIX:
        level = Level.parse(name)
        dealer = Dealer(level, rule, rule.default_click(level), FIRST_SEED + number)
        parts.append(sample_games(dealer, range(games), TEACHER, network, lambdas))
    return Samples.joined(parts).shuffled(np.random.default_rng(number))


def remembered(path: Path, make):
    """What an earlier run left at `path`, or else what `make` returns, which is then left there."""
    if not path.exists():
        made = make()
        with writing(path, force=False) as file:
            pickle.dump(made, file)
    return pickle.loads(path.read_bytes())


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
        for shard in range(played, played + plan.shards):
            play = partial(play_shard, shard, network, plan.lambdas)
            shards = [*shards, remembered(folder / f"shard-{shard}.pickle", play)][-plan.kept :]
        played += plan.shards
        print(f"{sum(len(s.target) for s in shards):,} samples at {time.process_time():.0f} s")
        fit = partial(fit_round, learner, shards, plan, number)
        learner = remembered(folder / f"learner-{number}.pickle", fit)
        network = learner.network()
        with writing(folder / f"network-{number}.npz", force=True) as file:
            np.savez(file, format=DATA_FORMAT, **network)


if __name__ == "__main__":
    main()
