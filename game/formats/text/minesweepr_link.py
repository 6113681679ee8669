"""Links to minesweepr's analyser: `?w=4&h=2&mines=1&board=1xxxxxxx`."""

import re

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.addresses import address_fields, number_field, only_address
from mines.game.formats.text.parsing.cells import Grid
from mines.game.formats.text.parsing.dialects import parse_dialect
from mines.game.formats.text.parsing.lines import Line
from mines.game.formats.text.parsing.symbols import interpret
from mines.game.grid import check_size

_QUERY = re.compile(r"\?((?=[\w=&;.*%]{0,200}?\bboard=)(?:w|h|mines|board|topo)=[\w=&;.*%]*)")


def read(text: str, request: Request) -> list[Reading]:
    if "board=" not in text or not (query := only_address(_QUERY, text)):
        return []
    fields = address_fields(query[1])
    width, height = number_field(fields, "w"), number_field(fields, "h")
    if width is None or height is None:
        return []
    check_size(width, height)
    if fields.get("topo", "grid") != "grid":
        raise InputError(f"the link's board is a {quoted(fields['topo'])}, not a square grid")
    cells, size = fields.get("board", ""), width * height
    if len(cells) < size or cells[size:] not in ("", "."):  # a sentence may end with it
        raise InputError(f"the link is cut short or damaged: it has {len(cells)} cells, not {size}")
    rows = [cells[start : start + width] for start in range(0, size, width)]
    line = Line(text.count("\n", 0, query.start()) + 1, "")
    grid = Grid(rows, [line] * height, total=number_field(fields, "mines"), is_sized=True)
    return interpret(grid, request, "minesweepr link", parse_dialect("minesweepr"))
