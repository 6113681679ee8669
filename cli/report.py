"""A solved position as JSON fields, which `mines solve --json` and the page share."""

from dataclasses import dataclass
from fractions import Fraction

from mines.game import Position
from mines.game.formats.base.documents import size_fields
from mines.game.formats.base.reading import Reading
from mines.game.grid import Cell
from mines.game.json_shape import as_json
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.safest import Move, NoMove
from mines.solvers.integers import decimal_string
from mines.solvers.solving import Solution

_STATISTICS = "components", "variables", "constraints", "decisions", "conflicts", "seconds"


@dataclass
class Findings:
    """What the JSON says of an analysis. The defaults are those of a position with no layout."""

    backend: str | None = None
    density: Fraction | None = None
    layouts: str | None = "0"  # a decimal of any length; None without a total
    safe: frozenset[Cell] = frozenset()
    certain_mines: frozenset[Cell] = frozenset()
    wrong_flags: frozenset[Cell] = frozenset()
    complete: bool = True  # no more cells can be proven
    probabilities: list[list[float | None]] | None = None
    best: Move | None = None
    no_move: NoMove | None = None

    @classmethod
    def of(cls, analysis: Analysis, backend: str, move: Move | NoMove) -> "Findings":
        found = cls(backend, analysis.density, None, analysis.safe, analysis.certain_mines)
        found.wrong_flags, found.complete = analysis.wrong_flags, analysis.complete
        if analysis.layouts is not None:
            found.layouts = decimal_string(analysis.layouts)
        if analysis.has_probabilities:
            rows = analysis.probabilities.astype(object)
            rows[analysis.position.cells >= 0] = None
            found.probabilities = rows.tolist()
        found.best, found.no_move = (move, None) if isinstance(move, Move) else (None, move)
        return found


def solution_fields(solution: Solution) -> dict[str, object]:
    analysis, statistics = solution.analysis, solution.analysis.statistics
    return {
        **reading_fields(solution.reading),
        **as_json(Findings.of(analysis, solution.backend, solution.move)),
        **_advice_fields(solution),
        "rests_on_reading": solution.reading.is_disturbed,
        "unique": solution.is_unique,
        "statistics": statistics and {key: getattr(statistics, key) for key in _STATISTICS},
    }


def reading_fields(reading: Reading) -> dict[str, object]:
    """What was read. These hold even where the position has no layout."""
    position = reading.position
    return {
        **size_fields(position),
        "position": position.rows(),
        "read_as": reading.description,
        "uncertain": sorted(reading.uncertain),
        "cropped": list(position.cropped),
    }


def _advice_fields(solution: Solution) -> dict[str, object]:
    if (advice := solution.advice) is None:
        lists = ("guesses", "fifty_fifties", "dead_cells", "comparisons", "cell_reasons")
        return {key: [] for key in lists} | {"reason": None, "caveat": None}
    risks = solution.analysis.probabilities
    guesses = [as_json(g) | {"probability": float(risks[g.cell])} for g in advice.guesses]
    return advice.to_json() | {"guesses": guesses}


def how_to_get_probabilities(position: Position) -> str:
    if position.cropped:
        return "a crop has no mine total; for probabilities give --density, such as 0.2"
    return "without the mine total, the clues alone are used; give it with --mines N"
