"""`mines review`: a played game, click by click."""

from typing import Annotated

from typer import Argument

from mines.cli import options
from mines.cli.output import print_json, print_warnings
from mines.cli.plots import check_plot_path, save_figure
from mines.cli.reading import load_source

_REPLAY_HELP = "A replay (AVF, RMV, EVF, MVF, RAWVF), a game record, or - for standard input."


def review(
    replay: Annotated[str, Argument(metavar="REPLAY", help=_REPLAY_HELP)],
    timeout: options.Timeout = 60,
    as_json: options.Json = False,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Judge each click of a played game, and say what lost it."""
    from mines.cli.views.review import print_review
    from mines.game.formats.detect import find_replay
    from mines.solvers import review_game

    check_plot_path(plot, force)
    reviewed = review_game(find_replay(load_source(replay), replay), timeout)
    print_warnings(reviewed.warnings)
    if plot:
        from mines.cli.plots.review import plot_review

        save_figure(plot_review(reviewed), plot, force)
    if as_json:
        print_json(reviewed.to_json(), reviewed.warnings)
    else:
        print_review(reviewed)
