"""`mines compare`: the backends' times on the same positions."""

from math import inf
from typing import TYPE_CHECKING, Annotated

from mines.cli import options
from mines.cli.inputs import OptionalFiles, naming, read_positions
from mines.cli.options import PLAYING, option
from mines.cli.output import print_json, print_note, print_warnings
from mines.cli.plots import check_plot_path, save_figure
from mines.game import InputError, NoLayoutError, Position
from mines.game.grid import SQUARE
from mines.game.levels import Level
from mines.game.remedies import Message

if TYPE_CHECKING:
    from mines.solvers.checking.timing import Comparison, Result, Times

DEFAULT_POSITIONS = 30
PositionCount = Annotated[
    int | None,
    option(
        PLAYING,
        "--positions",
        f"How many positions to take from played games. By default, {DEFAULT_POSITIONS}.",
        "N",
    ),
]


def compare(
    sources: OptionalFiles = None,
    levels: options.LevelNames = None,
    position_count: PositionCount = None,
    seed: options.Seed = 0,
    mine_count: options.MineCount = None,
    trust_flags: options.TrustFlags = False,
    dialect: options.Dialect = None,
    size: options.Size = None,
    crop: options.Crop = None,
    grid: options.GridName = None,
    backends: options.Backends = None,
    timeout: options.Timeout = 1,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    plot: options.Plot = None,
    force: options.Force = False,
) -> None:
    """Time the backends on the same positions: those in the files, or from played games."""
    from mines.cli.views.timing import print_comparison
    from mines.solvers.checking.engines import COMPILED, chosen_engines
    from mines.solvers.limits import Deadline

    check_plot_path(plot, force)
    Deadline(timeout)
    names = chosen_engines(backends)
    warnings: list[str | Message] = []
    if sources:
        if levels or position_count is not None or seed:
            raise InputError("--level, --positions and --seed choose games, in place of files")
        files, doubts = read_positions(sources, mine_count, dialect, crop, grid=grid, size=size)
        warnings += doubts
        sets = {"files": files}
        if COMPILED in names and any(position.mine_count is None for position in files.values()):
            if backends:
                raise InputError("the compiled counter needs the mine total of a whole board")
            names.remove(COMPILED)
            warnings.append("compiled is left out, since it needs the mine total of a whole board")
    elif mine_count is not None or dialect or size or crop or trust_flags:
        raise InputError("--mines, --trust-flags, --dialect, --size and --crop need a FILE to read")
    else:
        count = DEFAULT_POSITIONS if position_count is None else position_count
        sizes = [Level.parse(name, grid) for name in levels or ["expert"]]
        sets = _played_sets(sizes, count, seed)
    if COMPILED in names and any(p.grid != SQUARE for s in sets.values() for p in s.values()):
        if backends:
            raise InputError("the compiled counter is for square grids only")
        names.remove(COMPILED)
        warnings.append("compiled is left out, since it is for square grids only")
    print_warnings(warnings)

    comparison = _measure(sets, names, no_reduce, timeout, trust_flags)
    if plot:
        from mines.cli.plots.timing import draw_comparison

        save_figure(draw_comparison(comparison), plot, force)
    if as_json:
        print_json(_comparison_json(comparison), warnings)
    else:
        print_comparison(comparison)


def _played_sets(levels: list[Level], count: int, seed: int) -> dict[str, dict[str, Position]]:
    from mines.solvers.checking.sampling import played_positions

    return {
        level.name: {
            f"{level.name} {number}": position
            for number, position in enumerate(played_positions(level, count, seed))
        }
        for level in dict.fromkeys(levels)
    }


def _measure(
    sets: dict[str, dict[str, Position]],
    names: list[str],
    no_reduce: bool,
    timeout: float,
    trust_flags: bool,
) -> "Comparison":
    from mines.solvers.backends import can_prove
    from mines.solvers.checking import timing
    from mines.solvers.checking.engines import COMPILED

    def time_set(source: str, name: str, reduce: bool, proves: bool = False) -> "Result":
        manner = ", proving" if proves else "" if reduce else ", without reduction"
        print_note(f"timing {name} on {source}{manner}")
        seconds = []
        for label, position in sets[source].items():
            try:
                seconds.append(
                    timing.time_proving(name, position, timeout, trust_flags)
                    if proves
                    else timing.time_position(name, position, reduce, timeout, trust_flags)
                )
            except NoLayoutError as error:
                raise naming(label, error) from None
        return timing.Result(source, name, reduce, timing.Times(tuple(seconds)))

    startups = [timing.start_engine(name) for name in names]
    modes = [False] if no_reduce else [True, False]
    results = [
        time_set(source, name, reduce)
        for source in sets
        for name in names
        for reduce in ([True] if name == COMPILED else modes)  # it has no plain model
    ]
    provers = [name for name in names if can_prove(name)]
    proving = [time_set(source, name, True, proves=True) for source in sets for name in provers]
    print_note("timing single components")
    positions = [position for named in sets.values() for position in named.values()]
    sample = timing.sample_components(positions, timeout, trust_flags)
    growth = [
        point
        for name in names
        if name != COMPILED  # it takes only whole positions
        for point in timing.time_growth(name, sample, timeout)
    ]
    return timing.Comparison(timeout, startups, results, growth, proving)


def _comparison_json(comparison: "Comparison") -> dict[str, object]:
    return {
        "timeout": None if comparison.timeout == inf else comparison.timeout,
        "results": list(map(_result_json, comparison.results)),
        "proving": list(map(_result_json, comparison.proving)),
        "growth": [
            {"backend": g.backend, "solutions_log10": g.decade}
            | {"components": len(g.times.seconds), **_times_json(g.times)}
            for g in comparison.growth
        ],
        "startup": [
            {
                "backend": s.backend,
                "import_ms": _milliseconds(s.importing),
                "first_call_ms": _milliseconds(s.first_call),
            }
            for s in comparison.startups
        ],
    }


def _result_json(result: "Result") -> dict[str, object]:
    names = {"source": result.source, "backend": result.backend, "reduced": result.reduced}
    return names | {"positions": len(result.times.seconds), **_times_json(result.times)}


def _times_json(times: "Times") -> dict[str, object]:
    return {
        "timeouts": times.limits,
        "median_ms": _milliseconds(times.percentile(50)),
        "p95_ms": _milliseconds(times.percentile(95)),
        "worst_ms": _milliseconds(times.percentile(100)),
    }


def _milliseconds(seconds: float) -> float | None:
    return None if seconds == inf else round(seconds * 1e3, 4)
