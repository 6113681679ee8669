"""Fit the network that `best` evaluates positions with, by self-play.

    python tools/best/fit_network.py FOLDER [--afresh]

It goes on from the shipped network, or after a change of the inputs starts afresh. Each round is
kept in FOLDER, and a second run resumes there. Copy the last network to
solvers/compiled/network.npz, and make the book anew.
"""

import argparse
import pickle
import time
from functools import partial
from pathlib import Path

import numpy as np
from learner import Learner, unfitted
from self_play import Samples, Targets, sample_games

from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.game.storage import writing
from mines.solvers.compiled.planning import DATA_FORMAT, NETWORK_FILE, Arrays, Effort, shipped

FIRST_SEED = 2000  # reported figures use seeds below 1000
TEACHER = Effort((5,), (0.93,), 600, 60_000, uses_book=False)
# The games in one shard of samples.
MIX = (
    ("expert", Rule.SAFE, 14_000),
    ("expert", Rule.OPENING, 2400),
    ("intermediate", Rule.SAFE, 1600),
    ("intermediate16", Rule.SAFE, 800),
    ("beginner", Rule.SAFE, 900),
    ("8x8x16", Rule.SAFE, 150),
    ("30x20x130", Rule.SAFE, 115),
    ("20x20x100", Rule.OPENING, 25),
    ("50x50x500", Rule.SAFE, 10),
)
# Each round plays a shard, and learns from it and from a few of the latest. The last does not play.
ROUNDS, REPLAYED, KEPT = 60, 2, 20
# What a shape costs shows many moves later, so the first targets look far. The last are less noisy.
FIRST_TARGETS, LAST_TARGETS = Targets(0.9, 0.9, 1), Targets(0.65, 0.6, 4)
FIRST_RATE, LAST_RATE = 7e-4, 2e-4


def play_shard(number: int, network: Arrays) -> Samples:
    share = number / (ROUNDS - 1)
    wave, cell, sides = np.add(FIRST_TARGETS, share * np.subtract(LAST_TARGETS, FIRST_TARGETS))
    targets, parts = Targets(wave, cell, round(sides)), []
    for name, rule, games in MIX:
        level = Level.parse(name)
        dealer = Dealer(level, rule, rule.default_click(level), FIRST_SEED + number)
        parts.append(sample_games(dealer, range(games), TEACHER, network, targets))
    return Samples.joined(parts)


def remembered(path: Path, make):
    """What an earlier run left at `path`, or else what `make` returns, which is then left there."""
    if not path.exists():
        made = make()
        with writing(path, force=False) as file:
            pickle.dump(made, file)
    return pickle.loads(path.read_bytes())


def fit_round(learner: Learner, shards: list[Samples], number: int) -> Learner:
    random = np.random.default_rng(number)
    if number < ROUNDS:
        replayed = random.integers(len(shards) // 2, len(shards), REPLAYED)
        shards = [shards[-1], *(shards[index] for index in replayed)]
    learner.fit(shards, np.interp(number, (0, ROUNDS), (FIRST_RATE, LAST_RATE)), random)
    print(f"round {number} done at {time.process_time():.0f} s", flush=True)
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--afresh", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.folder
    if arguments.afresh and (folder / "shard-0.pickle").exists():
        parser.error(f"{folder} holds a run; resume it without --afresh, or name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    network = unfitted(np.random.default_rng(0)) if arguments.afresh else shipped(NETWORK_FILE)
    learner, shards = None, []
    for number in range(ROUNDS + 1):
        if number < ROUNDS:
            play = partial(play_shard, number, network)
            shards = [*shards, remembered(folder / f"shard-{number}.pickle", play)][-KEPT:]
        fit = partial(fit_round, learner or Learner(network, shards[0].rows), shards, number)
        learner = remembered(folder / f"learner-{number}.pickle", fit)
        network = learner.network()
        with writing(folder / f"network-{number}.npz", force=True) as file:
            np.savez_compressed(file, format=DATA_FORMAT, **network)


if __name__ == "__main__":
    main()
