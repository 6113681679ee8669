"""`mines dataset`: positions from played games, for training a model."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Context

from mines.cli import options
from mines.cli.inputs import read_boards
from mines.cli.options import OUTPUT, option
from mines.cli.output import print_warnings, printable, progress
from mines.cli.playing import conclude, games_to_play, play_study
from mines.cli.strategies import load_strategies, named_backend
from mines.game.levels import Rule
from mines.game.remedies import Message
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
    grid: options.GridName = None,
    strategy: options.Strategy = None,
    games: options.Games = None,
    no_guess: options.NoGuess = False,
    boards: options.Boards = None,
    dialect: options.Dialect = None,
    size: options.Size = None,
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
    given = None if boards is None else read_boards(boards, grid, dialect, size)
    levels = [level] if options.is_given(context, "level") else []
    (chosen,) = games_to_play(levels, grid, given, no_guess, games, rule, first_click, seed)
    name = strategy or default_strategy(chosen.level.grid)
    (player,) = load_strategies([name], named_backend(backend), timeout, no_reduce, illegal)
    run = Dataset(chosen, player, output, force)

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
        warnings.append(
            Message(f"{counted(lost, 'game')} ended on an illegal move, which has no row")
        )
    if not finished:
        warnings.append(
            Message(f"interrupted after {totals.games} of {counted(run.games_in_all, 'game')}")
        )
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
    conclude(fields if as_json else None, warnings, None, finished)
