"""A file of positions from played games, as NumPy arrays or JSON lines, in flat memory."""

import json
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.lib import format as npy

from mines.game import InputError, Position
from mines.game.dealing import Dealer
from mines.game.formats.base.documents import grid_fields
from mines.game.storage import check_writable, writing
from mines.solvers.release import RELEASE
from mines.solvers.simulation.batch import Batch, Endings, Turns
from mines.solvers.simulation.games import DealtGames, check_game_count, click_text
from mines.solvers.simulation.recording import no_turns, record_batch
from mines.solvers.simulation.schedule import play_runs
from mines.solvers.simulation.workers import local_workers
from mines.solvers.strategies.table import Strategy

VERSION = 1
_COMPRESSION = 1  # the usual level takes three times as long
_MEGABYTE = 2**20

Settings: TypeAlias = Mapping[str, Any]
AddGame: TypeAlias = Callable[[Turns], None]
# Takes the megabytes to pack, and gives the function that is told of each one.
Progress: TypeAlias = Callable[[int], AbstractContextManager[Callable[[int], None]]]


class Dataset:
    """The first `games` games of a dealer, played by one strategy. Bad settings raise at once."""

    def __init__(
        self, dealer: Dealer, strategy: Strategy, games: int, path: Path, force: bool = False
    ) -> None:
        check_game_count(games)
        check_writable(path, force)
        if path.suffix.lower() not in _WRITERS:
            raise InputError(f"a dataset's name ends in {' or '.join(_WRITERS)}, not {path.name}")
        self._run = Batch(DealtGames(dealer, range(games)), (strategy,))
        self._path, self._force = path, force
        self._settings = {
            "format": VERSION,
            "release": RELEASE,
            "width": dealer.level.width,
            "height": dealer.level.height,
            "mine_count": dealer.level.mine_count,
            "rule": dealer.rule.value,
            "first_click": click_text(dealer.first_click),
            "seed": dealer.seed,
            "strategy": strategy.name,
            **grid_fields(dealer.level.grid),  # which makes it version 2, unless that is square
        }

    def play(self, jobs: int | None = None) -> Generator[tuple[int, Endings], None, None]:
        """The endings of every game, in order, with their `turns`."""
        with local_workers(self._run.strategies, jobs, record_batch) as workers:
            yield from play_runs([self._run], workers)

    @contextmanager
    def saving(self, packing: Progress) -> Iterator[AddGame]:
        """Gives the function that adds a game. The file appears once the block has ended well."""
        write = _WRITERS[self._path.suffix.lower()]
        with writing(self._path, self._force) as file, write(file, self._settings, packing) as add:
            yield add


@contextmanager
def _npz(file: BinaryIO, settings: Settings, packing: Progress) -> Iterator[AddGame]:
    """A zip takes one array at a time, its length first; so each waits in a file with no name."""
    columns, rows = no_turns((settings["height"], settings["width"])), 0
    with ExitStack() as stack:
        # Beside the output, since the usual folder for temporary files may be in memory.
        spools = [stack.enter_context(TemporaryFile(dir=Path(file.name).parent)) for _ in columns]

        def add(turns: Turns) -> None:
            nonlocal rows
            rows += len(turns["turn"])
            for spool, column in zip(spools, turns.values(), strict=True):
                spool.write(column.tobytes())

        yield add
        advance = stack.enter_context(packing(sum(-(-s.tell() // _MEGABYTE) for s in spools)))
        archive = stack.enter_context(ZipFile(file, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION))

        def member(name: str) -> IO[bytes]:
            return archive.open(f"{name}.npy", "w", force_zip64=True)

        for name, value in settings.items():
            with member(name) as out:
                np.save(out, value)
        for (name, empty), spool in zip(columns.items(), spools, strict=True):
            spool.seek(0)
            header = npy.header_data_from_array_1_0(empty) | {"shape": (rows, *empty.shape[1:])}
            with member(name) as out:
                npy.write_array_header_1_0(out, header)
                while out.write(spool.read(_MEGABYTE)):
                    advance(1)


@contextmanager
def _jsonl(file: BinaryIO, settings: Settings, _: Progress) -> Iterator[AddGame]:
    """Every line stands alone, and has a position in the shape of the JSON that we read."""

    def add(turns: Turns) -> None:
        for values in zip(*turns.values(), strict=True):
            row = dict(zip(turns, values, strict=True))
            cells, risks = row.pop("cells"), row.pop("probabilities")
            line = {
                **settings,
                **{k: (np.argwhere(v) if v.ndim else v).tolist() for k, v in row.items()},
                "position": Position(cells).rows(),
                "probabilities": np.where(cells < 0, risks, np.array(None)).tolist(),
            }
            file.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")

    yield add


_WRITERS: dict[str, Callable[[BinaryIO, Settings, Progress], AbstractContextManager[AddGame]]] = {
    ".npz": _npz,
    ".jsonl": _jsonl,
}
