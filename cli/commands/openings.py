"""`mines openings`: which first click is best."""

from functools import partial
from typing import Annotated

from mines.cli import options
from mines.cli.ending import conclude_run
from mines.cli.options import PLAYING, option
from mines.cli.output import print_warnings
from mines.cli.playing import play_study
from mines.cli.plots import save_plot
from mines.cli.strategies import load_strategy
from mines.cli.views.openings import openings_json, print_openings
from mines.game.levels import Level, Rule
from mines.solvers.simulation.openings import Openings

GamesACell = Annotated[
    int | None,
    option(
        PLAYING,
        "--games",
        "Games from each cell. By default 1,000, or fewer on a large board: 200 on expert.",
        "N",
    ),
]


def openings(
    level: options.LevelName = "expert",
    strategy: options.Strategy = "best",
    games: GamesACell = None,
    rule: options.FirstClickRule = Rule.SAFE,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    *,
    counting: options.Counting,
    as_json: options.Json = False,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Compare first clicks: the chance of a 0, the cells opened and the games won.

    Plays --games games from each cell, up to symmetry. On expert that is 120 cells.
    """
    player = load_strategy(strategy or "best", counting)
    study = Openings(Level.parse(level), rule, seed, player, games)
    options.check_outputs(force, plot=plot)

    finished = play_study(study, study.play(jobs), offers_to_lose=False)
    warnings, begun = study.warnings(), len(study.by_cell())
    if not finished:
        warnings.append(f"interrupted, with games from {begun} of the {len(study.cells)} cells")
    print_warnings(warnings)
    if begun and not as_json:
        print_openings(study)
    draw = partial(save_plot, "openings", plot, force, study) if begun else None
    conclude_run(openings_json(study) if as_json else None, warnings, finished, draw)
