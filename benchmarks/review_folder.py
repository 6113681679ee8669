"""Time `mines review` on folders of 200 expert games, and check that `best` gives nothing away.

    python benchmarks/review_folder.py FOLDER [REPLAY...]

One folder holds `best`'s own games, with a click for each cell, and one those of a careless player.
A third holds copies of the replays given. The folders and each result are kept in FOLDER.
"""

import json
import os
import shutil
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
from peer import peer_call_seconds

from mines.game import Game
from mines.game.dealing import Dealer
from mines.game.formats.replays.record import Move, MoveKind, Record, write_record
from mines.game.grid import cells_where
from mines.game.levels import Level, Rule
from mines.solvers import choose, probabilities

GAMES, SEED = 200, 77
CARELESSNESS = {"best": 0.0, "careless": 0.03}  # the share of turns with a guess among the safer


def play(number: int, carelessness: float) -> Record:
    board = Dealer(Level.parse("expert"), Rule.OPENING, (3, 3), SEED).deal(number)
    game, moves, cells, random = Game(board), [], [(3, 3)], np.random.default_rng(number)
    while True:
        for cell in cells:
            if game.open(cell) or game.lost:
                moves.append(Move(MoveKind.OPEN, cell))
        if game.won or game.lost:
            times = np.cumsum(random.exponential(0.4, len(moves))).round(3)
            return Record(board, tuple(moves), tuple(times.tolist()))
        cells = choose(game.position)
        if random.random() < carelessness:
            risks = probabilities(game.position)
            if guesses := cells_where((risks > 0) & (risks < 0.3)):
                cells = [guesses[random.integers(len(guesses))]]


def measure(games: Path) -> dict:
    result = games.with_suffix(".json")
    if not result.exists():
        peer, before = peer_call_seconds(), os.times()
        command = [sys.executable, "-m", "mines.cli", "review", str(games), "--json", "--force"]
        command += ["--csv", f"{games}.csv", "--plot", f"{games}.png"]
        document = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        cpu = sum(os.times()[2:4]) - sum(before[2:4])
        clicks = [click for game in document["games"] for click in game["clicks"]]
        lost = [click["win_lost"] for click in clicks if click["win_lost"] is not None]
        found = {"games": len(document["games"]), "clicks": len(clicks), "risks": len(lost)}
        found |= {"given away": sum(lost), "CPU s": round(cpu, 1), "peer calls": round(cpu / peer)}
        result.write_text(json.dumps(found))
    return json.loads(result.read_text())


def main(folder: Path, *replays: Path) -> None:
    for name in ["copies"] * bool(replays) + list(CARELESSNESS):
        (games := folder / name).mkdir(parents=True, exist_ok=True)
        if name == "copies":
            for number, replay in zip(range(GAMES), cycle(replays)):
                shutil.copyfile(replay, games / f"{number}{replay.suffix}")
        else:
            for number in range(GAMES):
                if not (path := games / f"{number}.json").exists():
                    path.write_bytes(write_record(play(number, CARELESSNESS[name])))
        print(name, measure(games), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(*map(Path, sys.argv[1:]))
