"""`mines compare`: the backends' times on the same positions."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from mines.cli import options
from mines.cli.ending import conclude_run
from mines.cli.inputs import OptionalFiles, Reader
from mines.cli.options import OUTPUT, PLAYING, option
from mines.cli.output import print_note, print_warnings
from mines.cli.plots import save_plot
from mines.cli.views import comparison as view
from mines.game import InputError, MinesError
from mines.game.levels import Level
from mines.game.remedies import Message
from mines.game.storage import write_file
from mines.solvers.checking import sampling
from mines.solvers.checking.comparison import Comparison, Instance
from mines.solvers.checking.runs import chosen_counters

_POSITIONS, _POSITIONS_A_STEP = 30, 5
_NOTES = 10  # of progress, in a whole run

Family = Annotated[
    Literal["size", "density"] | None,
    option(PLAYING, "--family", "Make positions that get harder in six steps."),
]
PositionCount = Annotated[
    int | None,
    option(
        PLAYING,
        "--positions",
        f"How many positions for each level. By default {_POSITIONS}, "
        f"or {_POSITIONS_A_STEP} at each step of a family.",
        "N",
    ),
]
Csv = Annotated[
    Path | None, option(OUTPUT, "--csv", "Save a row for each position and backend.", "OUT")
]


def compare(
    sources: OptionalFiles = None,
    levels: options.LevelNames = None,
    family: Family = None,
    position_count: PositionCount = None,
    seed: options.Seed = 0,
    *,
    reader: Reader,
    backends: options.Backends = None,
    timeout: options.Timeout = 1,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    csv: Csv = None,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Time the backends on the same positions, and check that their answers agree.

    The positions are those in the files, those of games played at a --level, or a --family.
    By default they are boards with scattered clues, chosen to tell the backends apart.
    """
    options.check_outputs(force, csv=csv, plot=plot)
    warnings: list[Message] = []
    if sources:
        if levels or family or position_count is not None or seed:
            raise InputError("--level, --family, --positions and --seed take the place of files")
        files, warnings = reader.read_all(sources)
        positions = [
            Instance("files", name, r.position, r.trust_flags) for name, r in files.items()
        ]
    elif reader != Reader(grid=reader.grid):
        raise InputError("--mines, --trust-flags, --dialect, --size and --crop need a FILE to read")
    else:
        positions = _seeded_positions(levels, family, position_count, seed, reader.grid)
    print_warnings(warnings)
    names = chosen_counters(backends, [each.position for each in positions])
    # Ganak's start-up alone would take nearly all of the run.
    names = [name for name in names if backends or name != "ganak"]

    comparison = Comparison(names, timeout, not no_reduce)
    finished, failure = False, None
    try:
        finished = _time_all(comparison, positions)
    except MinesError as error:  # a user's backend broke; the rows so far are still given
        failure = error
    if comparison.failures and not failure:
        failure = MinesError(comparison.failures[0])
    if not as_json:
        view.print_comparison(comparison)
        if not failure:
            print(f"\n{view.verdict(comparison)}")
    if csv:
        write_file(csv, view.comparison_csv(comparison), force)
        print_note(f"saved {csv}")
    fields = view.comparison_json(comparison) if as_json else None
    save = partial(save_plot, "comparison", plot, force, comparison) if comparison.trials else None
    conclude_run(fields, warnings, finished, save, failure)


def _seeded_positions(
    names: list[str] | None, family: str | None, count: int | None, seed: int, grid: str | None
) -> list[Instance]:
    if names and family:
        raise InputError("give --level or --family, not both")
    if count is None:
        count = _POSITIONS_A_STEP if family else _POSITIONS
    if count < 1:
        raise InputError(f"the number of positions must be at least 1, not {count}")
    if names:
        make = sampling.played_positions
    elif family:
        make, names = sampling.scattered_positions, sampling.FAMILIES[family]
    else:
        make, names = sampling.telling_positions, [sampling.DEFAULT_LEVEL]
    levels = [Level.parse(name, grid) for name in names]
    return [
        Instance(level.name, f"{level.name} {number}", position)
        for level in dict.fromkeys(levels)
        for number, position in enumerate(islice(make(level, seed), count))
    ]


def _time_all(comparison: Comparison, positions: list[Instance]) -> bool:
    """Returns false if Ctrl-C cut it short. A progress bar's thread would add to the times."""
    try:
        for done, instance in enumerate(positions):
            if done % max(1, len(positions) // _NOTES) == 0:
                print_note(f"timing position {done + 1} of {len(positions)}")
            comparison.add(instance)
    except KeyboardInterrupt:
        print_note("interrupted: these are the results so far")
        return False
    return True
