"""`mines dataset`: positions from played games, for training a model."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context

from mines.cli import options
from mines.cli.options import OUTPUT, option
from mines.cli.output import print_warnings, printable, progress
from mines.cli.playing import (
    DEFAULT_LEVEL,
    DEFAULT_STRATEGY,
    conclude,
    counting_warnings,
    load_strategies,
    offering_to_lose,
    report_fallbacks,
    take_endings,
)
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.game.wording import counted

if TYPE_CHECKING:
    from mines.solvers.simulation.batch import Endings

Output = Annotated[Path, option(OUTPUT, "--output", "The file to write: .npz or .jsonl.", "OUT")]


def dataset(
    context: Context,
    output: Output,
    level: options.LevelName = DEFAULT_LEVEL,
    grid: options.GridName = None,
    strategy: options.Strategy = DEFAULT_STRATEGY,
    games: options.Games = 1000,
    rule: options.FirstClickRule = Rule.SAFE,
    first_click: options.FirstClick = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    illegal: options.Illegal = "stop",
    backend: options.Backend = "sweep",
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Save the positions of played games, with exact probabilities, moves and outcomes.

    The games are those of bench. Ctrl-C saves the games finished so far.
    """
    from mines.solvers.simulation.dataset import Dataset
    from mines.solvers.simulation.statistics import Totals
    from mines.solvers.simulation.workers import check_jobs
    from mines.solvers.strategies.player import Mistake
    from mines.solvers.strategies.table import default_strategy

    size = Level.parse(level, grid)
    dealer = Dealer(size, rule, options.parse_first_click(first_click, size, rule), seed)
    name = strategy if options.is_given(context, "strategy") else default_strategy(size.grid)
    strategies = load_strategies([name], backend, timeout, no_reduce, illegal)
    run = Dataset(dealer, strategies[0], games, output, force)
    check_jobs(jobs)
    warnings = counting_warnings(strategies)
    print_warnings(warnings)

    totals, positions, add = Totals(1), 0, None
    with offering_to_lose(), ExitStack() as stack:

        def take(_: int, endings: "Endings") -> None:
            nonlocal add, positions
            # Only now, or an early Ctrl-C would replace a file with nothing.
            add = add or stack.enter_context(run.saving(partial(progress, "Packing, MB")))
            totals.add(endings)
            for turns in endings.turns:
                add(turns)
                positions += len(turns["turn"])

        finished = take_endings(run.play(jobs), take, games)

    notes = []
    if lost := int(totals.mistakes[0, Mistake.ILLEGAL_MOVE]):
        notes.append(f"{counted(lost, 'game')} ended on an illegal move, which has no row")
    if not finished:
        notes.append(f"interrupted after {totals.games} of {counted(games, 'game')}")
    print_warnings(notes)
    warnings += notes + report_fallbacks(strategies, [totals])
    if totals.games and not as_json:
        held = f"{counted(positions, 'position')} from {counted(totals.games, 'game')}"
        print(printable(f"Saved {held} ({totals.wins(0)} won) to {output}"))
    fields: dict[str, object] = {
        "output": str(output) if totals.games else None,
        "games": totals.games,
        "wins": totals.wins(0),
        "positions": positions,
    }
    conclude(fields if as_json else None, warnings, None, finished)
