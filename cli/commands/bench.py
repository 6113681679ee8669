"""`mines bench`: win rates and CPU times over many games."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from mines.cli import options
from mines.cli.options import PLAYING, option
from mines.cli.output import print_warnings
from mines.cli.playing import (
    DEFAULT_LEVEL,
    conclude,
    counting_warnings,
    load_strategies,
    offering_to_lose,
    report_fallbacks,
    take_endings,
)
from mines.cli.plots import check_plot_path
from mines.game import InputError
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.game.storage import check_writable, clear_drafts, writing

if TYPE_CHECKING:
    from mines.solvers.simulation.batch import Endings
    from mines.solvers.simulation.bench import Bench

Checkpoint = Annotated[
    Path | None,
    option(PLAYING, "--checkpoint", "Keep finished games here, and resume from them.", "FILE"),
]
Scheduler = Annotated[
    str | None,
    option(PLAYING, "--scheduler", "Play on the workers of this Dask scheduler.", "ADDRESS"),
]


def bench(
    level: options.LevelNames = None,
    grid: options.GridName = None,
    strategy: options.Strategies = None,
    games: options.Games = 1000,
    rule: options.FirstClickRule = Rule.SAFE,
    first_click: options.FirstClick = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    illegal: options.Illegal = "stop",
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    backend: options.Backend = "sweep",
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    csv: options.Csv = None,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Measure win rates and CPU times, with every strategy on the same boards.

    By default, best plays expert. Ctrl-C prints the games finished so far.
    """
    from mines.cli.plots.bench import plot_bench
    from mines.cli.views.bench import bench_json, print_bench
    from mines.solvers.simulation.bench import Bench
    from mines.solvers.simulation.workers import check_jobs
    from mines.solvers.strategies.table import default_strategy

    dealers = [
        Dealer(size, rule, options.parse_first_click(first_click, size, rule), seed)
        for size in dict.fromkeys(Level.parse(name, grid) for name in level or [DEFAULT_LEVEL])
    ]
    names = strategy or [default_strategy(*(dealer.level.grid for dealer in dealers))]
    strategies = load_strategies(names, backend, timeout, no_reduce, illegal)
    run = Bench(dealers, strategies, games)
    check_jobs(jobs)
    _check_outputs(csv, plot, checkpoint, force)
    warnings = counting_warnings(strategies)
    if scheduler is not None and jobs is not None:
        warnings.append("--jobs has no effect with --scheduler: every worker is used")
    print_warnings(warnings)

    finished = _play(run, jobs, scheduler, checkpoint, csv, force)
    warnings += run.warnings + report_fallbacks(run.strategies, run.totals)
    if not finished:
        played = sum(totals.games for totals in run.totals)
        warnings.append(
            f"interrupted after {played:,} of {games * len(dealers):,} boards"
            + (f"; {checkpoint} has them, to resume from" if checkpoint and played else "")
        )
        print_warnings(warnings[-1:])
    if not as_json:
        print_bench(run)
    save_plot = partial(plot_bench, run, plot, force) if plot and run.results() else None
    conclude(bench_json(run) if as_json else None, warnings, save_plot, finished)


def _check_outputs(
    csv: Path | None, plot: Path | None, checkpoint: Path | None, force: bool
) -> None:
    check_plot_path(plot, force)
    if csv:
        check_writable(csv, force)
    if checkpoint:
        check_writable(checkpoint, force=True)
    paths = [path.resolve() for path in (csv, plot, checkpoint) if path]
    if len(set(paths)) < len(paths):
        raise InputError("--csv, --plot and --checkpoint must each name a file of its own")


def _play(
    run: "Bench",
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    csv: Path | None,
    force: bool,
) -> bool:
    """Returns whether every game was played."""
    from mines.cli.views.bench import csv_header, csv_rows

    with offering_to_lose(), ExitStack() as stack:
        file = None

        def take(index: int, endings: "Endings") -> None:
            nonlocal file
            if checkpoint and not run.totals[0].games:  # its lock is held by now
                for path in filter(None, (checkpoint, csv)):
                    clear_drafts(path.resolve().parent, owner=checkpoint)
            run.totals[index].add(endings)
            if csv:
                if file is None:  # only now, or an early Ctrl-C would replace a file with nothing
                    file = stack.enter_context(writing(csv, force, owner=checkpoint))
                    file.write(csv_header(run))
                file.write(csv_rows(run, index, endings))

        batches = run.play(jobs, scheduler, checkpoint)
        return take_endings(batches, take, run.games * len(run.dealers))
