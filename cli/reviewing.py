"""Reviewing the games that a command is given: files, folders of them, or standard input."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from mines.cli.inputs import load_source
from mines.cli.output import print_warnings, progress
from mines.cli.remedies import worded
from mines.game import InputError, LimitError
from mines.game.formats.detect import find_replay
from mines.game.grid import require_square
from mines.solvers.limits import Deadline
from mines.solvers.review import Review, ReviewTable, review_game


def is_one_game(sources: list[str]) -> bool:
    return len(sources) == 1 and not _is_folder(sources[0])


def review_files(
    sources: list[str], timeout: float, for_drills: bool = False
) -> tuple[ReviewTable, list[str]]:
    """The games, and the warnings, which are printed too."""

    def review(source: str) -> Review:
        replay = find_replay(load_source(source), source)
        if for_drills:
            require_square(replay.board.grid, "a drill")
        return review_game(replay, timeout)

    Deadline(timeout)  # refuses a bad one now, since that is no fault of any file
    if not is_one_game(sources):
        return _review_all(sources, review)
    game = review(sources[0])
    print_warnings(game.warnings)
    return ReviewTable({sources[0]: game}), list(game.warnings)


def _review_all(
    sources: list[str], review: Callable[[str], Review]
) -> tuple[ReviewTable, list[str]]:
    """A file that cannot be reviewed is named, and skipped."""
    files = list(dict.fromkeys(file for source in sources for file in _files_in(source)))
    games: dict[str, Review] = {}
    warnings: list[str] = []
    is_limited = False
    with progress("reviewing", len(files)) as advance:
        for file in files:
            name = Path(file).name if len(sources) == 1 else file
            try:
                games[name] = review(file)
                warnings += [f"{name}: {warning}" for warning in games[name].warnings]
            except (InputError, LimitError) as error:
                is_limited |= isinstance(error, LimitError)
                warnings.append(f"skipped {name}: {worded(error.message)}")
            advance(1)
    print_warnings(warnings)
    if not games:
        cause = f"no game could be reviewed in {', '.join(sources)}"
        raise LimitError(cause) if is_limited else InputError(cause)
    return ReviewTable(games), warnings


def _is_folder(source: str) -> bool:
    return source != "-" and os.path.isdir(source)  # noqa: PTH112, as Path raises on a bad name


def _files_in(source: str) -> list[str]:
    """A folder's own files but the hidden ones, by name: game9 comes before game10."""
    if not _is_folder(source):
        return [source]
    try:
        paths = [p for p in Path(source).iterdir() if p.is_file() and not p.name.startswith(".")]
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    paths.sort(key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(20), path.name.lower()))
    return list(map(str, paths))
