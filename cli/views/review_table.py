"""Several games for the terminal and for a spreadsheet: a row each, and the player's habits."""

from dataclasses import astuple

from mines.cli.output import console, showable
from mines.cli.views.lines import print_line
from mines.cli.views.table import as_csv, print_table
from mines.solvers.review import ReviewTable
from mines.solvers.review.habits import Habits

_MOST_PATTERNS = 8
_COLUMNS = {  # heading, and the key of a row with its format
    "level": ("level", ""),
    "outcome": ("outcome", ""),
    "time": ("seconds", ".2f"),
    "3BV": ("three_bv", ""),
    "3BV/s": ("three_bv_per_second", ".2f"),
    "clicks": ("clicks", ""),
    "wasted": ("wasted_clicks", ""),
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
    for label, text in habits.lines.items():
        print_line(label, text)
    if habits.missed:
        console().print()
        rows = [[m.pattern, str(m.times), str(m.games_lost)] for m in habits.missed]
        print_table(["Most often missed", "times", "games lost"], rows[:_MOST_PATTERNS])
        print_line("To practise", f"mines drills --topic {habits.missed[0].topic}")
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
            for kind, clicks, seconds in map(astuple, habits.time)
        ]
        print_table(["Where the time went", "clicks", "seconds", "share", "each"], rows)


def table_csv(table: ReviewTable) -> bytes:
    return as_csv(table.rows[0], (row.values() for row in table.rows))
