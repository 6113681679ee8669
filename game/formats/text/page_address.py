"""The address of our own page: `#v=2&size=5x3&mines=3&rows=01HHH.02HHH.01HHH`.

Version 1 has no size, so one that is cut at the end of a row passes for a smaller board.
Version 3 adds `unsure`, and links to boards.
"""

import re
from dataclasses import replace

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.formats.base.request import Request
from mines.game.formats.base.source import check_version
from mines.game.formats.text.addresses import address_fields, number_field, only_address
from mines.game.formats.text.objects import RESTS_ON_READING
from mines.game.formats.text.parsing.dialects import PLAIN
from mines.game.formats.text.positions import to_cells
from mines.game.grid import check_cell, check_size

VERSION = 3

_FRAGMENT = re.compile(r"#(v=[0-9]+&[\w=&;.%?-]*)(\s+[.0-8HF]*[.HF][.0-8HF]+(?!\S))?")
_ROWS = re.compile(r"[0-8HF?]+(?:\.[0-8HF?]+)*+")
_DOUBTS = re.compile(r"(?:[0-9]{1,7}(?:\.[0-9]{1,7})*+)?")
_DENSITY = re.compile(r"(?:[0-9]{1,2}(?:\.[0-9]{1,20})?)?")  # in percent


def read(text: str, request: Request) -> list[Reading]:
    if not (fragment := only_address(_FRAGMENT, text)):
        return []
    fields = address_fields(fragment[1].removesuffix("."))  # a sentence may end with it
    version = number_field(fields, "v")
    check_version(version, VERSION, "the link")
    if "rows" not in fields:
        raise InputError("the link holds no position: it has no rows=")
    rows, doubts, density = (
        fields["rows"].split("."),
        fields.get("doubt", ""),
        fields.get("density", ""),
    )
    trust, unsure = fields.get("trust", "0"), fields.get("unsure", "0")
    is_sound = (
        _ROWS.fullmatch(fields["rows"])
        and _DOUBTS.fullmatch(doubts)
        and _DENSITY.fullmatch(density)
        and {trust, unsure} <= {"0", "1"}
        and (version == 1 or fields.get("size") == f"{len(rows[0])}x{len(rows)}")
    )
    is_wrapped = fragment[2] is not None
    if is_wrapped or not is_sound or len(set(map(len, rows))) > 1:
        raise InputError("the position in this link is damaged, cut short or broken over two lines")
    width, height = len(rows[0]), len(rows)
    check_size(width, height)
    if request.cropped is None:
        request = replace(request, cropped=tuple(filter(None, fields.get("crop", "").split("."))))
    reading = request.reading(
        to_cells(rows, PLAIN), "address of the page", number_field(fields, "mines")
    )
    doubted = {divmod(int(index), width) for index in doubts.split(".") if index}
    return [
        replace(
            reading,
            uncertain=tuple(sorted(check_cell(cell, width, height) for cell in doubted)),
            warnings=(*reading.warnings, RESTS_ON_READING) if unsure == "1" else reading.warnings,
            trust_flags=trust == "1",
            density=float(f"{float(density) / 100:.12g}")
            if density and reading.position.mine_count is None
            else None,
        )
    ]
