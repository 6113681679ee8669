"""The lines that are no part of the grid. None is skipped until it is shown to hold no row."""

import re
from collections.abc import Collection, Iterator

from mines.game.errors import InputError
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.cells import Grid
from mines.game.formats.text.parsing.dialects import CLUES, EMPTY, spare_symbols
from mines.game.formats.text.parsing.headers import stated_total
from mines.game.formats.text.parsing.lines import MARGINS, Line, has_words

_SIZE = re.compile(r"[0-9]+(?:x[0-9]+)+")
# Addresses, dates, times, odds, and the marks round a bold title or before its number.
_NO_CELLS = re.compile(
    r"https?://\S+|\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b|\b[0-9]{1,2}(?::[0-9]{2})+\b|\b50/50\b"
    r"|^\*\*(?=[A-Z][a-z]{2})|(?<=[a-z] )#(?=[0-9]+\s*$)"
)
_BEFORE_A_NUMBER = re.compile(r"(?:[^\W\d_][.,]?|\s-)\s*[#(]?$|^[#%\s]*[#%(\[]\s*$")
_BEFORE_A_ROW = re.compile(r" (?:is|was|like|this|here|row|board|grid) +$")
_PIECE = re.compile(r"[^\s,;|\"']+")
_SPELLED_CELL = r"(?<![\w.])(?:-[12]|1[0-8]|[0-8])(?:\.0)?(?!\w)"


def account_for(outside: list[Line], beside: Collection[Line] | None, grid: Grid) -> Grid:
    """`grid`, with what the lines `outside` add to it.

    Those `beside` it could be its next row. None says that no line could, as its size is known.
    """
    totals = {line: total for line in outside if (total := stated_total(line)) is not None}
    words = [line for line in outside if line not in totals]
    for line in words if beside is not None else ():
        for run, is_bare_number in _runs(line, grid, line in (beside or ())):
            said = f"{run.place(0)}: {quoted(run.text)} could be a row of the grid"
            if not is_bare_number:
                raise InputError(f"{said}; if it is, give it a line of its own; if not, delete it")
            if not line.text[run.indent - line.indent + len(run.text) :].strip(MARGINS):
                grid = grid.warned(f"{said}, but was taken for a number among words")
    if len(words) == 1:
        grid = grid.noted(f"the words on line {words[0].number} skipped")
    elif words:
        grid = grid.noted(f"{len(words)} lines of words skipped")
    return _with_total(grid, totals) if totals and grid.total is None else grid


def holds_row(line: Line, grid: Grid) -> bool:
    return any(_runs(line, grid, is_beside=True))


def _with_total(grid: Grid, totals: dict[Line, int]) -> Grid:
    (line, total), *_ = totals.items()
    if len(set(totals.values())) > 1:
        return grid.warned(
            f"line {line.number} and another give different totals, so none is taken"
        )
    if not grid.symbols.isdisjoint("FfM!*\u2691\U0001f6a9") and "total" not in line.text.lower():
        grid = grid.warned(
            f"the {total} on line {line.number} is taken as all the mines, flagged ones included; "
            "if it is a counter of the mines left, add the flags to it"
        )
    return grid.noted(f"line {line.number} is the mine total")._replace(total=total)


def _runs(line: Line, grid: Grid, is_beside: bool) -> Iterator[tuple[Line, bool]]:
    """The parts of `line` that could be a row, and whether each is just a number after a word."""
    width, own = grid.width, grid.symbols - {EMPTY}
    usable = own | spare_symbols(own)
    marks = (own - CLUES) or (usable - CLUES)
    symbol = "[" + re.escape("".join(sorted(usable))) + "]"
    # A letter or a digit is a cell only if no other touches it, bar the cells of its own run.
    cell = rf"(?:{_SPELLED_CELL}|(?:(?<!\w)|(?=\W)){symbol}(?:(?!\w)|(?<=\W)))"
    gap = r"[\s,;|\"']++" if grid.style else ""
    run = rf"{cell}(?:{gap}{cell})*+" if gap else rf"(?:(?<!\w)|(?=\W)){symbol}+(?:(?!\w)|(?<=\W))"
    text = line.text.rstrip().removesuffix("**" * line.text.startswith("**"))
    text = _NO_CELLS.sub(lambda found: "\0" * len(found[0]), text[: 20 * width + 10_000])
    for found in re.finditer(run, text):
        cells = re.findall(cell, found[0]) if gap else list(found[0])
        before, after = line.text[: found.start()][-20:], line.text[found.end() :][:1]
        part, marked = line.part(*found.span()), sum(cell in marks for cell in cells)
        if before[-1:].isalpha() or after.isalpha():  # "Help???" or "**Title**"
            if len(cells) == width > 1 and marked and own | CLUES >= set(cells):
                yield part, False
        elif found[0].isdigit():
            if len(cells) == width and is_beside:
                yield (
                    part,
                    bool(_BEFORE_A_NUMBER.search(before)) and not _BEFORE_A_ROW.search(before),
                )
        elif _SIZE.fullmatch(found[0]) and "x" not in own:
            continue
        elif gap and len(cells) >= width:
            if is_beside or marked:
                yield part, False
        elif len(cells) == width or (len(cells) >= width - 1 and marked > 1):
            yield part, False
    if is_beside and _is_spoilt_row(line._replace(text=text.replace("\0", "")), grid, marks):
        yield line.part(len(line.text) - len(line.text.lstrip())), False


def _is_spoilt_row(line: Line, grid: Grid, marks: set[str] | frozenset[str]) -> bool:
    """A row that shows no run of the full width: it has a slip in it, or gaps for cells."""
    text = line.core
    if EMPTY in grid.symbols:
        ends = re.split(r"[:=]", text)[-1], re.split(r"[^\W\d_]{2}", text)[0].rstrip(" <-(")
        if any(end.strip(MARGINS) and set(end) <= {*grid.symbols, *MARGINS} for end in ends):
            return True
    symbols = {*marks, *CLUES}
    # An F is a flag even where the other rows have none, unless it begins a title such as "Fig.1".
    word = text.rstrip("0123456789.,:!#-")
    is_title = word.isalpha() and (word.istitle() or word.isupper()) and marks.isdisjoint(text)
    is_like_one = text[:1] in symbols or (text[:1] == "F" and not is_title)
    if is_like_one and " " not in text and -2 < len(line.compact) - grid.width < 4:
        return True
    if grid.style:
        pieces = _PIECE.findall(text[: 40 * grid.width + 999])
        cells = sum(
            piece in symbols or bool(re.fullmatch(_SPELLED_CELL, piece)) for piece in pieces
        )
        is_delimited = (
            not grid.style.endswith("spaces") and text != line.compact and " " not in text
        )
        is_as_wide = len(pieces) == grid.width and (is_delimited or not has_words(text))
        return (is_as_wide and cells > 0) or 2 * cells > max(3, grid.width, len(pieces))
    if len(text) == grid.width and not has_words(text):
        return True
    return any(
        piece[0] in symbols
        and not marks.isdisjoint(piece)
        and not _SIZE.fullmatch(piece.rstrip(",.:;)"))
        for piece in text.split(maxsplit=999)
        if 2 * sum(char in symbols for char in piece) > max(3, grid.width, len(piece) - 2)
    )
