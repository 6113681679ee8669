"""A board with rulers. It is all ASCII, and colour only repeats what its symbols say.

`game/formats/text/view.py` reads this view back, so the two change together.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from mines.cli.output import PAGE_WIDTH, console
from mines.game import FLAG, HIDDEN, Position
from mines.game.grid import HEX, SQUARE, Cell, with_grid
from mines.game.wording import counted

MAX_CELLS_SHOWN = 10_000
_WINDOW_ROWS, _WINDOW_COLS = 24, 22  # the part that is shown of a larger board

SAFE_STYLE = "bold black on green"
MINE_STYLE = "bold white on red"
WRONG_FLAG_STYLE = "bold black on yellow"
_CLUE_STYLES = [
    "dim",
    "bright_blue",
    "green",
    "bright_red",
    "blue",
    "red",
    "cyan",
    "magenta",
    "bold",
]


class Tile(NamedTuple):
    """How one cell is drawn."""

    text: str  # three characters
    style: str


def print_board(
    position: Position,
    *,
    safe: Collection[Cell] = (),
    mines: Collection[Cell] = (),
    highlight: Collection[Cell] = (),
    uncertain: Collection[Cell] = (),
    window: tuple[range, range] | None = None,
) -> None:
    """Print a position under a line with its size and total.

    `.` is a 0, `?` hidden and `F` a flag. A cell in `safe` is `S`, or `X` if it has a flag, and one
    in `mines` is `M` unless it has a flag. `highlight` puts a cell in [ ], and `uncertain` in ( ).
    A `window` of rows and columns gives a close-up, without the heading.
    """
    safe, mines, framed, doubted = set(safe), set(mines), set(highlight), set(uncertain)

    def tile(cell: Cell) -> Tile:
        text, style = symbol(int(position.cells[cell]), cell in safe, cell in mines)
        if cell in doubted:
            return Tile(f"({text})", "bold black on bright_magenta")
        if cell in framed:
            return Tile(f"[{text}]", "bold black on bright_cyan")
        return Tile(f" {text} ", style)

    if window:
        _print_tiles(*window, position.grid, tile)
    else:
        focus = min(framed or doubted or safe or mines, default=(0, 0))
        print_grid(position, heading(position), tile, focus)


def heading(position: Position) -> str:
    size = with_grid(f"{position.width}x{position.height}", position.grid)
    if position.cropped:
        return f"{size}, cropped: {', '.join(position.cropped)}"
    if position.mine_count is None:
        return f"{size}, no mine total"
    return f"{size}, {counted(position.mine_count, 'mine')}"


def print_grid(position: Position, title: str, tile: Callable[[Cell], Tile], focus: Cell) -> None:
    """Print a tile for each cell: in bands if they are too wide, near `focus` if too many."""
    rows, cols = range(position.height), range(position.width)
    if position.cells.size > MAX_CELLS_SHOWN:
        rows, cols = _around(focus[0], rows, _WINDOW_ROWS), _around(focus[1], cols, _WINDOW_COLS)
        title += f" (only rows {rows[0]} to {rows[-1]}, columns {cols[0]} to {cols[-1]})"
    console().print(title, style="bold")
    _print_tiles(rows, cols, position.grid, tile)


def _print_tiles(rows: range, cols: range, grid: str, tile: Callable[[Cell], Tile]) -> None:
    from rich.text import Text

    screen = console()
    margin, pitch = len(str(rows[-1])), max(3 + (grid == HEX), len(str(cols[-1])) + 1)
    room = (screen.width if screen.is_terminal else PAGE_WIDTH) - margin - len(" |")
    label = "" if grid == SQUARE else f"  {grid}"  # so that a copy without the heading keeps it
    room -= len(label)
    shift = pitch // 2 if grid == HEX else 0  # of the odd rows
    for band in _bands(cols, max(1, room // pitch)):
        text = Text()
        text.append(" " * (margin + 1) + "".join(f"{col:>{pitch}}" for col in band) + label, "dim")
        for row in rows:
            text.append(f"\n{row:>{margin}} |" + " " * (row % 2 * shift), "dim")
            for col in band:
                drawn = tile((row, col))
                text.append(drawn.text.rjust(pitch), drawn.style)
        screen.print(text)


def symbol(value: int, safe: bool = False, mine: bool = False) -> tuple[str, str]:
    """A cell's character and style."""
    if value == FLAG:
        return ("X", WRONG_FLAG_STYLE) if safe else ("F", "bold bright_red on bright_black")
    if value != HIDDEN:
        return str(value or "."), _CLUE_STYLES[value]
    if safe:
        return "S", SAFE_STYLE
    return ("M", MINE_STYLE) if mine else ("?", "white on bright_black")


def _around(centre: int, whole: range, length: int) -> range:
    start = max(0, min(centre - length // 2, len(whole) - length))
    return whole[start : start + length]


def _bands(cols: range, most: int) -> list[range]:
    """As few bands of columns as will do, about equally wide."""
    count = -(-len(cols) // most)
    width = -(-len(cols) // count)
    return [cols[start : start + width] for start in range(0, len(cols), width)]
