"""`mines dataset`: positions from played games, for training a model."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Context

from mines.cli import options
from mines.cli.ending import conclude_run
from mines.cli.options import OUTPUT, option
from mines.cli.output import print_warnings, printable, progress
from mines.cli.playing import GameOptions, play_study
from mines.cli.strategies import load_strategy
from mines.game.wording import counted
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.dataset import Dataset
from mines.solvers.strategies.player import Mistake
from mines.solvers.strategies.table import default_strategy

Output = Annotated[Path, option(OUTPUT, "--output", "The file to write: .npz or .jsonl.", "OUT")]


def dataset(
    context: Context,
    output: Output,
    level: options.LevelName = "expert",
    strategy: options.Strategy = None,
    *,
    chosen: GameOptions,
    jobs: options.Jobs = None,
    illegal: options.Illegal = "stop",
    counting: options.Counting,
    as_json: options.Json = False,
    force: options.Force = False,
) -> None:
    """Save the positions of played games, with exact probabilities, moves and outcomes.

    The games are those of bench. Ctrl-C saves the games finished so far.
    """
    (games,) = chosen.on_levels([level] if options.is_given(context, "level") else [])
    player = load_strategy(strategy or default_strategy(games.level.grid), counting, illegal)
    run = Dataset(games, player, output, force)

    positions, add = 0, None
    with ExitStack() as stack:

        def save(_: int, endings: Endings) -> None:
            nonlocal add, positions
            # Only now, or an early Ctrl-C would replace a file with nothing.
            add = add or stack.enter_context(run.saving(partial(progress, "Packing, MB")))
            for turns in endings.turns:
                add(turns)
                positions += len(turns["turn"])

        finished = play_study(run, run.play(jobs), save)

    (totals,), warnings = run.totals, run.warnings()
    if lost := int(totals.mistakes[0, Mistake.ILLEGAL_MOVE]):
        warnings.append(f"{counted(lost, 'game')} ended on an illegal move, which has no row")
    if not finished:
        warnings.append(f"interrupted after {totals.games} of {counted(run.games_in_all, 'game')}")
    print_warnings(warnings)
    if totals.games and not as_json:
        held = f"{counted(positions, 'position')} from {counted(totals.games, 'game')}"
        print(printable(f"Saved {held} ({totals.wins(0)} won) to {output}"))
    fields: dict[str, object] = {
        "output": str(output) if totals.games else None,
        "games": totals.games,
        "wins": totals.wins(0),
        "positions": positions,
    }
    conclude_run(fields if as_json else None, warnings, finished)
