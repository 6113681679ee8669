"""`mines bench`: win rates and CPU times over many games."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from mines.cli import options
from mines.cli.ending import conclude_run
from mines.cli.options import COUNTING, PLAYING, option
from mines.cli.output import print_warnings
from mines.cli.playing import GameOptions, play_study
from mines.cli.plots import save_plot
from mines.cli.strategies import load_strategies
from mines.cli.views.bench import bench_json, csv_header, csv_rows, print_bench
from mines.game.storage import clear_drafts, writing
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.bench import Bench
from mines.solvers.simulation.workers import check_jobs
from mines.solvers.strategies.table import default_strategy

Checkpoint = Annotated[
    Path | None,
    option(PLAYING, "--checkpoint", "Keep finished games here, and resume from them.", "FILE"),
]
Scheduler = Annotated[
    str | None,
    option(PLAYING, "--scheduler", "Play on the workers of this Dask scheduler.", "ADDRESS"),
]
Backends = Annotated[
    list[str] | None,
    option(COUNTING, "--backend", "What counts for csp, as in solve. May be repeated.", "NAME"),
]


def bench(
    level: options.LevelNames = None,
    strategy: options.Strategies = None,
    *,
    chosen: GameOptions,
    jobs: options.Jobs = None,
    illegal: options.Illegal = "stop",
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    backend: Backends = None,
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    csv: options.Csv = None,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Measure win rates and CPU times, with every strategy on the same boards.

    By default best plays expert, or csp if a backend is named. Ctrl-C prints the results so far.
    """
    levels = chosen.on_levels(level or [])
    usual = "csp" if backend else default_strategy(*(each.level.grid for each in levels))
    strategies = load_strategies(strategy or [usual], backend or [], timeout, no_reduce, illegal)
    run = Bench(levels, strategies)
    check_jobs(jobs)
    options.check_outputs(force, csv=csv, plot=plot, checkpoint=checkpoint)
    if scheduler is not None and jobs is not None:
        run.early_warnings.append("--jobs has no effect with --scheduler: every worker is used")
        print_warnings(run.early_warnings)

    with ExitStack() as stack:
        file = None

        def save(index: int, endings: Endings) -> None:
            nonlocal file
            if checkpoint and not run.games_played:  # its lock is held by now
                for path in filter(None, (checkpoint, csv)):
                    clear_drafts(path.resolve().parent, owner=checkpoint)
            if csv:
                if file is None:  # only now, or an early Ctrl-C would replace a file with nothing
                    file = stack.enter_context(writing(csv, force, owner=checkpoint))
                    file.write(csv_header(run))
                file.write(csv_rows(run, index, endings))

        play = partial(run.resume, checkpoint) if checkpoint else run.play
        finished = play_study(run, play(jobs, scheduler), save)

    warnings = run.warnings()
    if not finished:
        note = f"interrupted after {run.games_played:,} of {run.games_in_all:,} boards"
        if checkpoint and run.games_played:
            note += f"; {checkpoint} has them, to resume from"
        warnings.append(note)
    print_warnings(warnings)
    if not as_json:
        print_bench(run)
    fields = bench_json(run) if as_json else None
    draw = partial(save_plot, "bench", plot, force, run) if run.games_played else None
    conclude_run(fields, [*run.early_warnings, *warnings], finished, draw)
