"""A file that holds a run's settings and every finished batch, so that the run can resume.

It is an SQLite database. Its transactions make a kill at any moment safe, and its lock keeps a
second run out. Version 2 added other grids and the mistakes of an outside strategy. Version 3 added
no-guess boards, boards from a file, and several backends.
"""

import io
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from mines.game import InputError, LimitError
from mines.game.formats.base.source import check_version
from mines.game.storage import check_writable
from mines.solvers.release import RELEASE
from mines.solvers.simulation.batch import Endings

VERSION = 3
_APPLICATION_ID = int.from_bytes(b"MINE")
_ARRAYS = (
    "first_clicks",
    "won",
    "guesses",
    "cpu_seconds",
    "fallbacks",
    "mistakes",
    "first_illegal",
)
_KEY = "--{}"  # how version 1 spells the name of a setting
_USUAL = {"no-guess": "False", "boards": "dealt"}  # what a setting is where it is left out
_RELEASE = "the release of Mines"  # kept among the settings, but allowed to change
_SAVE_SECONDS = 0.5  # a busy cluster ends batches faster than a disk confirms them


class Checkpoint:
    def __init__(self, path: Path, database: sqlite3.Connection, begun_by: str) -> None:
        self.begun_by = begun_by  # a release of Mines
        self._path = path
        self._database = database
        self._next_save = 0.0

    def batches(self, lengths: Sequence[int]) -> Iterator[tuple[int, Endings]]:
        """The finished batches of runs of these lengths, in order, each with its run's index."""
        finished: dict[int, int] = {}
        rows = self._database.execute("SELECT run, start, data FROM batches ORDER BY run, start")
        for run, start, data in rows:
            try:
                with np.load(io.BytesIO(data)) as arrays:
                    stored = {name: arrays[name] for name in _ARRAYS if name in arrays}
                # The files of 0.1.0 lack this one: there a fallback ended the run.
                stored.setdefault("fallbacks", np.zeros(len(stored["won"]), np.int64))
                endings = Endings(start, **stored)
            except MemoryError:
                raise
            except Exception:  # zipfile, zlib and NumPy have many kinds for damaged data
                raise self._damaged() from None
            if start != finished.get(run, 0) or run > len(finished):
                raise self._damaged()
            finished[run] = start + endings.games
            if run >= len(lengths) or finished[run] > lengths[run]:
                raise InputError(f"the checkpoint {self._path} has more games than its run")
            yield run, endings

    def add(self, run: int, endings: Endings) -> None:
        data = io.BytesIO()
        arrays = {name: getattr(endings, name) for name in _ARRAYS}
        np.savez_compressed(data, **{name: a for name, a in arrays.items() if a is not None})
        row = run, endings.start, data.getvalue()
        self._database.execute("INSERT INTO batches VALUES (?, ?, ?)", row)
        if time.monotonic() >= self._next_save:
            self._database.commit()
            self._next_save = time.monotonic() + _SAVE_SECONDS

    def _damaged(self) -> InputError:
        return InputError(f"the checkpoint {self._path} is damaged; name a new file to start again")


@contextmanager
def open_checkpoint(path: Path, settings: Mapping[str, str]) -> Iterator[Checkpoint]:
    """Start a checkpoint, or take up one with the same settings. Any other file is left alone."""
    check_writable(path, force=True)
    try:
        # An absolute path, since SQLite gives some names a meaning of their own.
        with closing(sqlite3.connect(path.absolute(), timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            is_new = database.execute("PRAGMA page_count").fetchone() == (0,)
            if is_new and path.stat().st_size:  # SQLite takes a file of one byte for an empty one
                raise InputError(f"{path} is not a checkpoint; name a new file")
            database.execute("BEGIN EXCLUSIVE")
            if is_new:
                _create(database, settings)
            begun_by = _check(database, path, settings)
            database.commit()
            try:
                yield Checkpoint(path, database, begun_by)
            finally:
                database.commit()
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        if code == sqlite3.SQLITE_BUSY:
            raise InputError(f"the checkpoint {path} is in use by another run") from None
        if code == sqlite3.SQLITE_NOTADB:
            raise InputError(f"{path} is not a checkpoint; name a new file") from None
        # SQLite calls a spent quota a failed write.
        kind = (
            LimitError if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE) else InputError
        )
        raise kind(f"cannot use the checkpoint {path}: {error}") from None


def _create(database: sqlite3.Connection, settings: Mapping[str, str]) -> None:
    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)")
    database.execute(
        "CREATE TABLE batches (run INT, start INT, data BLOB, PRIMARY KEY (run, start))"
    )
    rows = [(_KEY.format(name), value) for name, value in settings.items()]
    rows.append((_RELEASE, RELEASE))
    database.executemany("INSERT INTO settings VALUES (?, ?)", rows)


def _check(database: sqlite3.Connection, path: Path, settings: Mapping[str, str]) -> str:
    """Raise unless the checkpoint is for `settings`. Returns the release that began it."""
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise InputError(f"{path} is not a checkpoint; name a new file")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    check_version(version, VERSION, f"the checkpoint {path}")
    saved = dict(database.execute("SELECT name, value FROM settings"))
    # Any other setting that the file lacks is one that its release did not keep.
    changes = [
        f"{name} was {was or 'unset'}, not {value or 'unset'}"
        for name, value in {**_USUAL, **settings}.items()
        if (was := saved.get(_KEY.format(name), _USUAL.get(name, value))) != value
    ]
    if changes:
        raise InputError(
            f"the checkpoint {path} is for other settings: {'; '.join(changes)}. "
            "Repeat those, or name a new file"
        )
    database.execute(f"PRAGMA user_version = {VERSION}")  # of the batches to come
    return str(saved.get(_RELEASE))
