"""`mines review`: a played game, click by click; or several, side by side."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from mines.cli import options
from mines.cli.inputs import load_source
from mines.cli.output import print_json, print_warnings, progress
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.remedies import worded
from mines.game import InputError, LimitError
from mines.game.storage import check_writable, write_file

if TYPE_CHECKING:
    from mines.solvers.review import Review, ReviewTable

_REPLAY_HELP = (
    "Replays (AVF, RMV, EVF, MVF, RAWVF), game records, folders of them, or - for standard input."
)


def review(
    replays: Annotated[list[str], Argument(metavar="REPLAY...", help=_REPLAY_HELP)],
    timeout: options.Timeout = 60,
    as_json: options.Json = False,
    csv: options.Csv = None,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Judge each click of a played game, or find the habits in many."""
    from mines.cli.plots.review import plot_review
    from mines.cli.plots.trends import plot_trends
    from mines.cli.views.review import print_review
    from mines.cli.views.review_table import print_review_table, table_csv
    from mines.solvers.limits import Deadline
    from mines.solvers.review import ReviewTable

    Deadline(timeout)  # a bad one is no fault of any file
    check_plot_path(plot, force)
    if csv:
        check_writable(csv, force)
    if csv and plot and csv.resolve() == plot.resolve():
        raise InputError("--csv and --plot must each name a file of its own")
    game = None
    if len(replays) == 1 and not _is_folder(replays[0]):
        game = _review(replays[0], timeout)
        table, warnings = ReviewTable({replays[0]: game}), list(game.warnings)
        print_warnings(warnings)
    else:
        table, warnings = _review_all(replays, timeout)
    if csv:
        write_file(csv, table_csv(table), force)
    if plot:
        save_figure(plot_review(game) if game else plot_trends(table), plot, force)
    if as_json:
        print_json((game or table).to_json(), warnings)
    elif game:
        print_review(game)
    else:
        print_review_table(table)


def _review(source: str, timeout: float) -> "Review":
    from mines.game.formats.detect import find_replay
    from mines.solvers import review_game

    return review_game(find_replay(load_source(source), source), timeout)


def _review_all(sources: list[str], timeout: float) -> "tuple[ReviewTable, list[str]]":
    """The games and the warnings. A file that cannot be reviewed is named, and skipped."""
    from mines.solvers.review import ReviewTable

    files = list(dict.fromkeys(file for source in sources for file in _files_in(source)))
    games: dict[str, Review] = {}
    warnings: list[str] = []
    is_limited = False
    with progress("reviewing", len(files)) as advance:
        for file in files:
            name = Path(file).name if len(sources) == 1 else file
            try:
                games[name] = _review(file, timeout)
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
