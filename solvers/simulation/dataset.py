"""A file of positions from played games, as NumPy arrays or JSON lines, in flat memory."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from math import ceil
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.lib import format as npy

from mines.game import InputError, Position
from mines.game.formats.base.documents import grid_fields
from mines.game.storage import check_writable, writing
from mines.solvers.release import RELEASE
from mines.solvers.simulation.batch import Batch
from mines.solvers.simulation.games import Games
from mines.solvers.simulation.recording import Turns
from mines.solvers.simulation.study import Study
from mines.solvers.strategies.table import Strategy

VERSION = 1
_COMPRESSION = 1  # the usual level takes three times as long
_MEGABYTE = 2**20

Settings: TypeAlias = Mapping[str, Any]
AddGame: TypeAlias = Callable[[Turns], None]
# Takes the megabytes to pack, and gives the function that is told of each one.
Progress: TypeAlias = Callable[[int], AbstractContextManager[Callable[[int], None]]]


class Dataset(Study):
    """Games played by one strategy, whose endings come with `turns`. Bad settings raise at once."""

    def __init__(self, games: Games, strategy: Strategy, path: Path, force: bool) -> None:
        check_writable(path, force)
        if path.suffix.lower() not in _WRITERS:
            raise InputError(f"a dataset's name ends in {' or '.join(_WRITERS)}, not {path.name}")
        super().__init__([Batch(games, (strategy,), records_turns=True)])
        self._path, self._force = path, force
        self._settings = {
            "format": VERSION,
            "release": RELEASE,
            "width": games.level.width,
            "height": games.level.height,
            "mine_count": games.level.mine_count,
            **{name: value for name, value in games.settings().items() if name != "level"},
            "strategy": strategy.name,
            **grid_fields(games.level.grid),  # which makes it version 2, unless that is square
        }

    @contextmanager
    def saving(self, packing: Progress) -> Iterator[AddGame]:
        """Gives the function that adds a game. The file appears once the block has ended well."""
        write = _WRITERS[self._path.suffix.lower()]
        with writing(self._path, self._force) as file, write(file, self._settings, packing) as add:
            yield add


@contextmanager
def _npz(file: BinaryIO, settings: Settings, packing: Progress) -> Iterator[AddGame]:
    """A zip takes one array at a time, its length first; so each waits in a file with no name."""
    first_game: Turns = {}  # which tells each column's type and shape
    spools: dict[str, IO[bytes]] = {}
    rows = 0
    with ExitStack() as stack:

        def add(turns: Turns) -> None:
            nonlocal first_game, rows
            first_game, rows = first_game or turns, rows + len(turns["turn"])
            for name, column in turns.items():
                if name not in spools:
                    # Beside the output, since the usual folder for such files may be in memory.
                    spools[name] = stack.enter_context(TemporaryFile(dir=Path(file.name).parent))
                spools[name].write(column.tobytes())

        yield add
        megabytes = sum(ceil(spool.tell() / _MEGABYTE) for spool in spools.values())
        advance = stack.enter_context(packing(megabytes))
        archive = stack.enter_context(ZipFile(file, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION))

        def member(name: str) -> IO[bytes]:
            return archive.open(f"{name}.npy", "w", force_zip64=True)

        for name, value in settings.items():
            with member(name) as out:
                np.save(out, value)
        for name, spool in spools.items():
            spool.seek(0)
            column = first_game[name]
            header = npy.header_data_from_array_1_0(column) | {"shape": (rows, *column.shape[1:])}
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
