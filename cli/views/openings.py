"""The results of `mines openings` as tables and JSON."""

from mines.cli.output import printable
from mines.cli.views.chances import rate_cells
from mines.cli.views.table import print_table
from mines.game.grid import cell_name
from mines.solvers.simulation.openings import Opening, Openings

_MEASURES = "is a 0", "cells opened", "games", "won", "95% interval"
_ADVICE = "More --games would narrow the intervals; --strategy safest plays them quickest."


def describe_study(study: Openings) -> str:
    return f"{study.level.label}, {study.rule} rule, seed {study.seed}, by {study.strategy.name}"


def print_openings(study: Openings) -> None:
    cells = study.by_cell()
    print(printable(describe_study(study)), end="\n\n")
    rows = [[cell_name(opening.cells[0]), opening.place, *_measures(opening)] for opening in cells]
    print_table(("first click", "place", *_MEASURES), rows, "<<")
    print()
    rows = [[opening.place, *_measures(opening)] for opening in study.by_place()]
    print_table(("place", *_MEASURES), rows)
    print(f"\n{_verdict(cells)}")


def openings_json(study: Openings) -> dict[str, object]:
    return {
        "level": study.level.name,
        "strategy": study.strategy.name,
        "rule": study.rule,
        "seed": study.seed,
        "openings": [{"cell": each.cells[0], **each.to_json()} for each in study.by_cell()],
        "summary": [each.to_json() for each in study.by_place()],
    }


def _verdict(cells: list[Opening]) -> str:
    leader = max(cells, key=lambda opening: opening.win_rate.value)
    close = sum(opening.win_rate.high >= leader.win_rate.low for opening in cells) - 1
    text = f"The most games were won from {cell_name(leader.cells[0])}"
    if not close:
        return f"{text}."
    others = "that of 1 other cell" if close == 1 else f"those of {close} other cells"
    return f"{text}, but its interval overlaps {others}.\n{_ADVICE}"


def _measures(opening: Opening) -> list[str]:
    return [
        f"{float(opening.zero_chance):.2%}",
        f"{opening.mean_opened:.1f}",
        f"{opening.games:,}",
        *rate_cells(*opening.win_rate),
    ]
