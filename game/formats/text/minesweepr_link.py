"""Links to minesweepr's analyser: `?w=4&h=2&mines=2&board=1xxx:xxxx`."""

import re
from dataclasses import replace

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import quoted
from mines.game.formats.text.addresses import address_fields, number_field, only_address
from mines.game.formats.text.positions import to_cells
from mines.game.grid import SQUARE, check_size

_QUERY = re.compile(
    r"\?((?=[\w=&;.,:!*%]{0,200}?\bboard=)(?:w|h|mines|board|topo)=[\w=&;.,:!*%]*)", re.I
)
# The link knows where the mines are: `o` hides one, and `!` is a flag on none. A player does not.
_MEANINGS = (
    dict.fromkeys(".0", "blank") | dict.fromkeys("xo", "hidden") | dict.fromkeys("f!m*", "flag")
)
_GRIDS = {"grid": SQUARE, "torus": "torus"}
_DENSITY = re.compile(r"0?\.[0-9]{0,20}[1-9]0*")


def read(text: str, request: Request) -> list[Reading]:
    if "=" not in text or not (query := only_address(_QUERY, text)):
        return []
    fields = address_fields(query[1].lower())
    width, height = number_field(fields, "w"), number_field(fields, "h")
    if width is None or height is None:
        return []
    check_size(width, height)
    if (topology := fields.get("topo", "grid")) not in _GRIDS:
        raise InputError(f"the link's board is a {quoted(topology)}, not a square grid or a torus")
    cells, size = fields.get("board", "").replace(":", "").replace(",", ""), width * height
    if len(cells) < size or cells[size:] not in ("", ".", "!"):  # a sentence may end with it
        raise InputError(f"the link is cut short or damaged: it has {len(cells)} cells, not {size}")
    if unknown := sorted(set(cells) - {*_MEANINGS, *"12345678"}):
        raise InputError(f"the link is damaged: its board has {quoted(unknown[0])}")
    rows = [cells[start : start + width] for start in range(0, size, width)]
    density = _DENSITY.fullmatch(fields.get("mines", ""))
    total = None if density else number_field(fields, "mines")
    reading = request.on(_GRIDS[topology]).reading(
        to_cells(rows, _MEANINGS), "minesweepr link", total
    )
    return [
        replace(
            reading, density=float(density[0]) if density and request.mine_count is None else None
        )
    ]
