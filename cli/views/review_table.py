"""Several games for the terminal and for a spreadsheet: a row each, and the player's habits."""

import csv
import io
from typing import Any

from mines.cli.output import console, printable, showable
from mines.cli.views.lines import print_line
from mines.cli.views.table import print_table
from mines.game.wording import counted, points
from mines.solvers.review import ReviewTable, Verdict
from mines.solvers.review.table import Habits

_MOST_PATTERNS = 8
_COLUMNS = {  # heading, and the key of a row with its format
    "level": ("level", ""),
    "outcome": ("outcome", ""),
    "time": ("seconds", ".2f"),
    "3BV": ("three_bv", ""),
    "3BV/s": ("three_bv_per_second", ".2f"),
    "clicks": ("clicks", ""),
    "IOE": ("ioe", ".2f"),
    "ZiNi": ("zini", ""),
    "needless": ("needless_guesses", ""),
    "mistakes": ("mistakes", ".0%"),
    "luck": ("luck", "+.0%"),
}


def print_review_table(table: ReviewTable) -> None:
    rows = [
        [showable(row["file"]), *(_as_cell(row[key], spec) for key, spec in _COLUMNS.values())]
        for row in table.rows
    ]
    print_table(["file", *_COLUMNS], rows, "<<<")
    console().print(
        "ZiNi is the greedy one. Mistakes and luck are estimated points; 100 is one win.\n",
        style="dim",
    )
    for caveat in dict.fromkeys(filter(None, (game.caveat for game in table.games.values()))):
        print_line("Note", f"in some games, {caveat}.", "yellow")
    _print_habits(table.habits)


def _as_cell(value: object, spec: str) -> str:
    if value is None:
        return "-"
    text = format(value, spec)
    return text.removesuffix("%")  # a difference of chances is in points


def _print_habits(habits: Habits) -> None:
    losses = [f"{count} lost on a {Verdict(key).label}" for key, count in habits.lost_by.items()]
    print_line("Games", ", ".join([f"{habits.won} of {habits.games} won", *losses]) + ".")
    games = counted(habits.games_with_needless_guesses, "game")
    print_line("Needless guesses", f"{habits.needless_guesses}, in {games}.")
    if habits.mistakes_per_game is not None:
        print_line("Given away", f"an estimated {points(habits.mistakes_per_game)} a game.")
    if habits.missed:
        console().print()
        rows = [list(map(str, missed)) for missed in habits.missed[:_MOST_PATTERNS]]
        print_table(["Most often missed", "times", "games lost"], rows)
    if total := sum(spent.seconds for spent in habits.time):
        console().print()
        rows = [
            [
                kind,
                str(clicks),
                f"{seconds:.1f}",
                f"{seconds / total:.0%}",
                f"{seconds / clicks:.2f}",
            ]
            for kind, clicks, seconds in habits.time
        ]
        print_table(["Where the time went", "clicks", "seconds", "share", "each"], rows)


def table_csv(table: ReviewTable) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.rows[0])
    writer.writerows(map(_as_field, row.values()) for row in table.rows)
    return text.getvalue().encode()


def _as_field(value: Any) -> Any:
    if not isinstance(value, str):
        return f"{value:.9g}" if isinstance(value, float) else value
    # A spreadsheet would run such a name as a formula.
    return printable(f"'{value}" if value.lstrip().startswith(tuple("=+-@")) else value)
