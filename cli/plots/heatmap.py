"""A position as a heat map of each cell's chance of a mine."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from mines.cli.views.board import heading
from mines.cli.views.chances import two_digits
from mines.game import FLAG
from mines.game.drawing import HEXAGON
from mines.game.grid import HEX, Cell, cell_name, cells_where
from mines.solvers.exact.analysis import Analysis

_HEAT = ("#FFF7BC", "#FEC44F", "#F2792B", "#D7301F")
_OPEN, _UNKNOWN, _SAFE, _MINE, _MOVE = "#F4F4F4", "#B8B8B8", "#8FD0F5", "#4A1010", "#0050C8"
_SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_MOST_LABELLED = 60  # cells a side; beyond that the numbers could not be read
_INCHES_A_CELL, _MOST_INCHES = 0.36, 14


def draw_heatmap(analysis: Analysis, move: Cell | None) -> Figure:
    """Without probabilities it shows what is proven, and the other cells in grey."""
    position = analysis.position
    side = max(position.width, position.height)
    inches = min(max(_INCHES_A_CELL, 3 / side), 0.8, _MOST_INCHES / side)
    size = max(6, position.width * inches + 1.8), max(3, position.height * inches + 1.5)
    figure = Figure(size, layout="constrained")
    axes = figure.add_subplot()

    chances = analysis.risks()
    heat = LinearSegmentedColormap.from_list("heat", _HEAT)
    colours = heat(chances)
    for colour, where in (
        (_UNKNOWN, np.isnan(chances)),
        (_OPEN, position.cells >= 0),
        (_SAFE, chances == 0),
        (_MINE, chances == 1),
    ):
        colours[where] = to_rgba(colour)
    is_hex = position.grid == HEX
    (_draw_hexagons if is_hex else _draw_squares)(axes, colours, side <= _MOST_LABELLED)
    if side <= _MOST_LABELLED:
        _label_cells(axes, position.cells, chances, is_hex, points=min(12, 26 * inches))
    if analysis.has_probabilities:
        scale = ScalarMappable(Normalize(0, 1), heat)
        figure.colorbar(
            scale,
            ax=axes,
            label="chance of a mine",
            format=PercentFormatter(1),
            shrink=0.8,
            pad=0.02,
        )

    axes.set(title=heading(position), xlabel="column", ylabel="row")
    for axis, length in ((axes.xaxis, position.width), (axes.yaxis, position.height)):
        axis.set_major_locator(
            MaxNLocator(min(length + is_hex, 32 if side < 100 else 10), integer=True, min_n_ticks=1)
        )
    _add_key(figure, axes, move, analysis.has_probabilities, side, is_hex)
    return figure


def _draw_squares(axes: Axes, colours: NDArray[np.float64], has_lines: bool) -> None:
    height, width, _ = colours.shape
    axes.imshow(colours, interpolation="nearest")
    if has_lines:
        axes.hlines(np.arange(0.5, height - 1), -0.5, width - 0.5, "white", linewidth=0.8)
        axes.vlines(np.arange(0.5, width - 1), -0.5, height - 0.5, "white", linewidth=0.8)


def _draw_hexagons(axes: Axes, colours: NDArray[np.float64], has_lines: bool) -> None:
    height, width, _ = colours.shape
    rows, cols = np.indices((height, width)).reshape(2, -1)
    corners = np.transpose(_middle((rows, cols), is_hex=True))[:, None] + HEXAGON
    hexagons = PolyCollection(
        corners, facecolors=colours.reshape(-1, 4), linewidths=0.8 * has_lines
    )
    hexagons.set(edgecolor="white", antialiased=has_lines, rasterized=not has_lines)
    axes.add_collection(hexagons, autolim=False)
    axes.set(xlim=(-0.5, width - 0.01), ylim=(height - 1 / 3, -2 / 3), aspect=3**0.5 / 2)


def _middle(cell: tuple[Any, Any], is_hex: bool) -> tuple[Any, Any]:
    row, col = cell
    return col + is_hex * (row % 2) / 2, row


def _label_cells(
    axes: Axes, cells: NDArray[np.int8], chances: NDArray[np.float64], is_hex: bool, points: float
) -> None:
    def label(cell: Cell, text: str, **style: object) -> None:
        axes.text(
            *_middle(cell, is_hex), text, {"ha": "center", "va": "center", **style}, in_layout=False
        )

    for cell in cells_where(cells > 0):
        label(cell, str(cells[cell]), size=points, weight="bold", color="#555555")
    for cell in cells_where(cells < 0):
        chance, has_flag = float(chances[cell]), cells[cell] == FLAG
        if chance == 0:
            label(cell, "X" if has_flag else "S", size=points)
        elif chance == 1:
            label(cell, "F" if has_flag else "M", size=points, color="white")
        else:
            parts = ["F" * bool(has_flag), "" if np.isnan(chance) else two_digits(chance)]
            label(cell, "\n".join(filter(None, parts)), size=0.85 * points, linespacing=0.9)


def _add_key(
    figure: Figure, axes: Axes, move: Cell | None, has_heat: bool, side: int, is_hex: bool
) -> None:
    meanings = {"S safe, X wrong flag": _SAFE, "M, F certain mine": _MINE, "open": _OPEN}
    if not has_heat:
        meanings["not proven"] = _UNKNOWN
    key = [Patch(facecolor=c, edgecolor="#888888", label=text) for text, c in meanings.items()]
    if move is not None:
        size = max(1, side / 100)  # on a large board, one cell is too small to see
        corners = np.array(HEXAGON if is_hex else _SQUARE) * size + _middle(move, is_hex)
        frame = Polygon(corners, fill=False, color=_MOVE, linewidth=2.5, zorder=3)
        frame.set(label=f"open {cell_name(move)}", clip_on=False)
        key.append(axes.add_patch(frame))
    figure.legend(
        handles=key, loc="outside lower center", ncols=len(key), frameon=False, fontsize=8
    )
