"""A solved position as JSON fields, which `mines solve --json` and the page share."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from mines.game import Position
from mines.game.formats.base.documents import grid_fields
from mines.game.formats.base.reading import Reading
from mines.game.grid import Cell
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.safest import Move, NoMove
from mines.solvers.integers import decimal_string
from mines.solvers.solving import Solution

if TYPE_CHECKING:
    from mines.solvers.strategies.advice import Advice

_STATISTICS = "components", "variables", "constraints", "decisions", "conflicts", "seconds"


def solution_fields(solution: Solution) -> dict[str, object]:
    statistics = solution.analysis.statistics
    return (
        reading_fields(solution.reading)
        | analysis_fields(solution.analysis, solution.backend, solution.move)
        | advice_fields(solution.analysis, solution.advice)
        | {"rests_on_reading": solution.reading.is_disturbed, "unique": solution.is_unique}
        | {"statistics": statistics and {key: getattr(statistics, key) for key in _STATISTICS}}
    )


def reading_fields(reading: Reading) -> dict[str, object]:
    """What was read. These hold even where the position has no layout."""
    position = reading.position
    return {
        "width": position.width,
        "height": position.height,
        **grid_fields(position.grid),
        "mine_count": position.mine_count,
        "position": position.rows(),
        "read_as": reading.description,
        "uncertain": cell_list(reading.uncertain),
        "cropped": list(position.cropped),
    }


def analysis_fields(analysis: Analysis, backend: str, move: Move | NoMove) -> dict[str, object]:
    return {
        "backend": backend,
        "density": None if analysis.density is None else float(analysis.density),
        "layouts": None if analysis.layouts is None else decimal_string(analysis.layouts),
        "safe": cell_list(analysis.safe),
        "certain_mines": cell_list(analysis.certain_mines),
        "wrong_flags": cell_list(analysis.wrong_flags),
        "complete": analysis.complete,
        "probabilities": _probability_rows(analysis) if analysis.has_probabilities else None,
        "best": move._asdict() if isinstance(move, Move) else None,
        "no_move": move if isinstance(move, NoMove) else None,
    }


def advice_fields(analysis: Analysis, advice: "Advice | None") -> dict[str, object]:
    if advice is None:
        lists = ("guesses", "fifty_fifties", "dead_cells", "comparisons", "cell_reasons")
        return {key: [] for key in lists} | {"reason": None, "caveat": None}
    risks = analysis.probabilities
    guesses = [asdict(g) | {"probability": float(risks[g.cell])} for g in advice.guesses]
    return advice.to_json() | {"guesses": guesses}


def how_to_get_probabilities(position: Position) -> str:
    if position.cropped:
        return "a crop has no mine total; for probabilities give --density, such as 0.2"
    return "without the mine total, the clues alone are used; give it with --mines N"


def cell_list(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in sorted(cells)]


def _probability_rows(analysis: Analysis) -> object:
    rows = analysis.probabilities.astype(object)
    rows[analysis.position.cells >= 0] = None
    return rows.tolist()
