"""How hard the `best` strategy thinks, and the fitted data that it thinks with."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mines.game import InputError
from mines.solvers.compiled.calls import thread_cache, workspace
from mines.solvers.compiled.playing import KernelStrategy
from mines.solvers.kernel.best.book import Book
from mines.solvers.kernel.best.candidates import Candidates
from mines.solvers.kernel.best.lookahead import Lookahead
from mines.solvers.kernel.best.network import Network
from mines.solvers.kernel.best.patterns import Patterns
from mines.solvers.kernel.best.planner import Planner, choose_best, play_best

# Made by the scripts in tools/best.
NETWORK_FILE, BOOK_FILE = "network.npz", "book.npz"
DATA_FORMAT = 2
LAYERS = ("weights_1", "bias_1", "weights_2", "bias_2", "weights_3", "bias_3")
TABLE = "table"  # of patterns; stored beside the layers
Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Effort:
    """Budgets for one guess. None is in seconds, so a position always gets the same move."""

    widths: tuple[int, ...]  # guesses looked at one cell ahead, two cells ahead, ...
    windows: tuple[float, ...]  # the fraction of the best score that a guess needs at each depth
    endgame_layouts: int  # the most that the exact search takes on
    endgame_visits: int  # layouts looked at, after which it gives up
    replies: int = 3  # guesses tried in each position of a deeper look
    least_reach: float = 0.02  # do not look deeper from a position less likely than this
    work_budget: int = 2_000_000  # cells looked at, after which no deeper look is begun
    plays_fifty_fifties: bool = True
    uses_book: bool = True


EFFORTS = {
    "low": Effort((8,), (0.85,), 500, 200_000),
    "normal": Effort((18, 5, 3), (0.75, 0.97, 0.99), 2000, 1_200_000, replies=2, least_reach=0.07),
    "high": Effort(
        widths=(24, 8, 4, 2),
        windows=(0.75, 0.96, 0.98, 0.99),
        endgame_layouts=100_000,
        endgame_visits=300_000_000,
        replies=5,
        least_reach=0.002,
        work_budget=20_000_000,
    ),
}


@functools.cache
def shipped(name: str) -> Arrays:
    """The arrays in one of the package's data files."""
    with files(__package__).joinpath(name).open("rb") as file, np.load(file) as stored:
        if stored["format"] != DATA_FORMAT:
            raise InputError(f"{name} has format {stored['format']}; reinstall Mines")
        return {key: stored[key] for key in stored.files if key != "format"}


def best(effort: Effort) -> KernelStrategy:
    prepare = functools.partial(set_up, effort)
    return KernelStrategy(choose_best, play_best, prepare, effort.endgame_layouts)


def set_up(effort: Effort, network: Arrays | None = None) -> None:
    """Fill this thread's workspaces for `best`; by default with the shipped network."""
    network = network or shipped(NETWORK_FILE)
    if thread_cache().get(Network) is not network:  # copy it once, as that is slow
        for name, values in network.items():
            setattr(workspace(Patterns if name == TABLE else Network), name, values)
        thread_cache()[Network] = network
    book, stored = workspace(Book), shipped(BOOK_FILE)
    count = book.entry_count = len(stored["keys"]) if effort.uses_book else 0
    book.keys[:count], book.moves[:count] = stored["keys"][:count], stored["moves"][:count]
    candidates, lookahead, planner = workspace(Candidates), workspace(Lookahead), workspace(Planner)
    candidates.width[:] = 0
    candidates.width[: len(effort.widths)] = effort.widths
    candidates.window[: len(effort.windows)] = effort.windows
    candidates.work_budget = effort.work_budget
    lookahead.replies, lookahead.least_reach = effort.replies, effort.least_reach
    planner.endgame_layouts, planner.endgame_visits = effort.endgame_layouts, effort.endgame_visits
    planner.plays_fifty_fifties = effort.plays_fifty_fifties


BEST = best(EFFORTS["normal"])  # as it plays whole games
