"""What a text says about its grid: its size, its name, the mine total and the first click."""

import re
from typing import NamedTuple

from mines.game.errors import prefixing
from mines.game.formats.base.request import Size
from mines.game.formats.text.parsing.lines import Line, has_words
from mines.game.grid import GRIDS, Cell, agreed_grid

_NUMBER = r"(?!0[0-9])([0-9]{1,9})"  # 012 is a row
SIZE = re.compile(rf"{_NUMBER} ?[x\u00d7] ?{_NUMBER}(?: ?[x\u00d7/] ?([0-9]{{1,9}}))?", re.I)
_NUMBERS = re.compile(rf'[ "]*+{_NUMBER}(?:(?!   )[\s,;]+{_NUMBER}){{0,2}}[\s",;]*+')
TOTAL_NAME = r"(?:total|n|num|number)?(?:[ _-]|of)*(?:mines|bombs)|(?:mine|bomb)s?.?(?:count|total)"
_TOTAL = re.compile(rf"(?:{TOTAL_NAME})[\s\"*:=,;]++([0-9]{{1,7}})|([0-9]{{1,7}}) mines?", re.I)
_FIRST_CLICK = re.compile(r"first-click\s+([0-9]{1,9})[,;\s]+([0-9]{1,9})", re.I)
_GRID = re.compile(rf"(?i)({SIZE.pattern})?[\s,;|(]*+(?:grid\W+)?([a-z]{{3,40}})(?: grid)?\)?")
# What may follow a total in a title. Any other word there is meant for a grid.
_TITLE = re.compile(
    r"beginner|intermediate|expert|easy|medium|hard|custom|board|game|grid|level|mines?|bombs?"
    r"|minesweeper|position|puzzle"
)
_WORDED_SIZE = re.compile(
    rf"(?i)(?:board )?size:? {SIZE.pattern}|[0-9]+ ?x ?[0-9]+"
    rf"(?:,? (?:with )?[0-9]+ mines?|x[0-9]+,? \(?(?:{_TITLE.pattern})\)?)"
)


class Fields(NamedTuple):
    totals: tuple[int, ...] = ()  # every one that is given
    grid: str | None = None
    first_click: Cell | None = None
    counter: int | None = None  # the line of a total that could be the mines left


class Header(NamedTuple):
    lines: list[Line]
    size: Size | None
    total: int | None


def without_fields(lines: list[Line]) -> tuple[list[Line], Fields]:
    """Makes a wall of each line that is wholly a total, a first click or the name of a grid.

    A size in words, such as `9x9, 10 mines`, becomes a plain header.
    """
    kept, fields = [], Fields()
    for line in lines:
        text, rest = line.core.strip("#%/*. "), line.emptied("wall")
        if total := _TOTAL.fullmatch(text):
            fields = fields._replace(totals=(*fields.totals, int(total[1] or total[2])))
            fields = fields._replace(counter=None if "total" in text.lower() else line.number)
        elif click := _FIRST_CLICK.fullmatch(text):
            fields = fields._replace(first_click=(int(click[1]), int(click[2])))
        elif stated := _WORDED_SIZE.fullmatch(text):
            numbers = re.findall("[0-9]+", stated[0])
            rest = line._replace(text="x".join(numbers), role="row")
        elif (named := _GRID.fullmatch(text)) and _names_grid(named[5].lower(), named[4]):
            with prefixing(f"line {line.number}: "):
                fields = fields._replace(grid=agreed_grid(named[5], fields.grid))
            rest = line._replace(text=named[1], role="row") if named[1] else rest
        elif text.lower() != "sep=":  # which Excel reads
            rest = line
        kept.append(rest)
    return kept, fields


def _names_grid(word: str, total: str | None) -> bool:
    return word in GRIDS or bool(total and has_words(word) and not _TITLE.fullmatch(word))


def header_of(rows: list[Line]) -> Header | None:
    """The size or the total that the first of `rows` may state. Bare numbers give rows first."""
    if size := rows and SIZE.fullmatch(rows[0].core):
        return Header(rows[:1], (int(size[1]), int(size[2])), int(size[3]) if size[3] else None)
    numbers = [re.findall("[0-9]+", r.text) if _NUMBERS.fullmatch(r.text) else [] for r in rows[:2]]
    match numbers:
        case [[height, width, *total], _]:
            return Header(rows[:1], (int(width), int(height)), int(total[0]) if total else None)
        case [[height], [width]]:
            return Header(rows[:2], (int(width), int(height)), None)
        case [[mines], _] if rows[0].text.strip() == mines:  # as on Code Golf
            return Header(rows[:1], None, int(mines))
    return None
