"""A solved position as JSON fields, which `mines solve --json` and the page share."""

from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from mines.game import Position
from mines.game.formats.base.documents import grid_fields
from mines.game.formats.base.reading import Reading
from mines.game.grid import Cell
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.safest import safest_cell
from mines.solvers.integers import decimal_string

if TYPE_CHECKING:
    from mines.solvers.strategies.advice import Advice


class Recommendation(NamedTuple):
    cell: Cell  # to open
    probability: float  # of a mine there, which is 0 only if the cell is proven safe


def safest_move(analysis: Analysis, avoid: Collection[Cell] = ()) -> Recommendation | None:
    """A safe cell, or else the safest, in row order. None if the analysis names no such cell.

    A cell in `avoid` may be open already. If only such cells are safe, a guess is no answer either.
    """
    if analysis.safe:
        safe = analysis.safe.difference(avoid)
        return Recommendation(min(safe - analysis.wrong_flags or safe), 0.0) if safe else None
    if not analysis.has_probabilities:
        return None
    cell = safest_cell(analysis, avoid)
    return cell and Recommendation(cell, float(analysis.probabilities[cell]))


def advised_move(analysis: Analysis, advice: "Advice") -> Recommendation:
    cell = advice.guesses[0].cell
    return Recommendation(cell, float(analysis.probabilities[cell]))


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


def analysis_fields(
    analysis: Analysis, backend: str, move: Recommendation | None
) -> dict[str, object]:
    best = None if move is None else {"cell": list(move.cell), "probability": move.probability}
    return {
        "backend": backend,
        "density": None if analysis.density is None else float(analysis.density),
        "layouts": None if analysis.layouts is None else decimal_string(analysis.layouts),
        "safe": cell_list(analysis.safe),
        "certain_mines": cell_list(analysis.certain_mines),
        "wrong_flags": cell_list(analysis.wrong_flags),
        "probabilities": _probability_rows(analysis) if analysis.has_probabilities else None,
        "best": best,
    }


def advice_fields(analysis: Analysis, advice: "Advice | None") -> dict[str, object]:
    if advice is None:
        lists = ("guesses", "fifty_fifties", "dead_cells", "comparisons")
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
