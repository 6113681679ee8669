"""`mines review`: a played game, click by click; or several, side by side."""

from typing import Annotated

from typer import Argument

from mines.cli import options
from mines.cli.output import print_json
from mines.cli.plots import save_plot
from mines.cli.reviewing import is_one_game, review_files
from mines.cli.views.review import print_review
from mines.cli.views.review_table import print_review_table, table_csv
from mines.game.storage import write_file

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
    options.check_outputs(force, csv=csv, plot=plot)
    table, warnings = review_files(replays, timeout)
    game = table.games[replays[0]] if is_one_game(replays) else None
    if csv:
        write_file(csv, table_csv(table), force)
    save_plot("review" if game else "trends", plot, force, game or table)
    if as_json:
        print_json((game or table).to_json(), warnings)
    elif game:
        print_review(game)
    else:
        print_review_table(table)
