"""`mines drills`: positions to practise on, by topic or from a player's own mistakes."""

from typing import Annotated

from typer import Argument, Context, Option

from mines.cli import options
from mines.cli.output import print_json
from mines.cli.reviewing import review_files
from mines.cli.views.drills import print_drills
from mines.game import InputError
from mines.game.dealing import check_number
from mines.game.errors import check_choice
from mines.solvers.training import dealing
from mines.solvers.training.drill import TOPICS

Replays = Annotated[
    list[str] | None,
    Argument(metavar="[REPLAY]...", help="Games, or folders, whose mistakes to drill."),
]
Topic = Annotated[str | None, Option("--topic", metavar="TOPIC", help=f"{', '.join(TOPICS)}.")]
Count = Annotated[
    int | None, Option("--count", metavar="N", help="How many: by default 10, or every mistake.")
]


def drills(
    context: Context,
    replays: Replays = None,
    topic: Topic = None,
    count: Count = None,
    seed: options.Seed = 0,
    level: options.LevelName = dealing.DEFAULT_LEVEL,
    timeout: options.Timeout = 60,
    as_json: options.Json = False,
) -> None:
    """Set positions to practise on, by topic or from your own mistakes."""
    warnings: list[str] = []
    if not replays:
        if topic is None:
            raise InputError(f"give replays, or a --topic: {', '.join(TOPICS)}")
        found = dealing.drills(topic, 10 if count is None else count, seed, level, timeout)
    else:
        if options.is_given(context, "seed") or options.is_given(context, "level"):
            raise InputError("drills from replays take no --seed or --level")
        topics = TOPICS if topic is None else [check_choice("topic", topic, TOPICS)]
        count = count and check_number("count", count)
        table, warnings = review_files(replays, timeout, for_drills=True)
        mistakes = [mistake for game in table.games.values() for mistake in game.mistakes]
        found = dealing.drills_from(mistakes, timeout)
        found = [drill for drill in found if drill.topic in topics][:count]
    if as_json:
        print_json({"drills": [drill.to_json() for drill in found]}, warnings)
    else:
        print_drills(found)
