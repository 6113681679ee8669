"""Positions and boards in any layout and dialect, whole or with one row spoilt.

Nothing here knows how the reader works. A case is judged by what its user meant.
"""

import json
import random
import textwrap
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

from mines.game import Board, InputError
from mines.game.formats import request_of
from mines.game.formats.detect import find_boards
from mines.solvers.reading import read
from support.pastes import random_rows

MEANINGS = {"0": "blank", "?": "hidden", "F": "flag", "*": "mine"}
JUNK = ascii_letters * 2 + "0123456789?#*.-_/@$%&!:()<>=+~'`"
WORDS = ["#N/A", "n/a", "#REF!", "oops", "TODO", "n", "G", "??", "ERR", "x1", "O", "l", "\u96f7"]
NO_CELLS = "acdgjklqrstvwyzACDGJKLQRSTVWYZ@$&\u96f7"


class Style(NamedTuple):
    marks: dict[str, str]
    separator: str
    frame: str  # a bar or a quote at both ends of each row; or "string" or "list", in JSON
    indent: str
    is_stripped: bool
    labels: str
    has_header: bool
    around: tuple[str, str]


class Case(NamedTuple):
    text: str
    rows: list[str]  # of a position; or of a board, with * for a mine
    style: Style
    is_board: bool
    spoilt: str  # the text that stands in place of a row, if any does
    dialect: str | None
    size: tuple[int, int] | None


def random_case(seed):
    rng = random.Random(seed)
    is_board = rng.random() < 0.35
    rows = _random_board(rng) if is_board else _with_hidden_edges(random_rows(rng)[0], rng)
    style = _random_style(is_board, rng)
    lines = _lines(rows, style)
    spoilt = ""
    if rng.random() < 0.5:
        index = rng.choice([0, len(rows) - 1, rng.randrange(len(rows))])
        lines[index] = spoilt = _spoilt(
            [style.marks.get(cell, cell) for cell in rows[index]], style, rng
        )
    names = {" ": "space"}
    dialect = ",".join(f"{names.get(m, m)}={MEANINGS[cell]}" for cell, m in style.marks.items())
    return Case(
        _text(lines, len(rows[0]), style),
        rows,
        style,
        is_board,
        spoilt,
        dialect if rng.random() < 0.4 else None,
        (len(rows[0]), len(rows)) if rng.random() < 0.2 else None,
    )


def outcome(case):
    """`same`, `refused`, `misread`, or `twin` if the bytes are also a clean, different grid."""
    try:
        rows = rows_read(case)
    except InputError:
        return "refused"
    if case.spoilt:
        # Only blanks that nobody can see can give it another shape, or set it apart, as a title is.
        line, separator = case.spoilt.strip(" "), case.style.separator
        width = len(line.split(separator.strip(" ") or None) if separator else line)
        rest = "\n".join(text for text in case.text.split("\n") if line not in text)
        if case.style.frame == "string":
            kept = [text for text in json.loads(case.text)["board"].split("\n") if line not in text]
            rest = json.dumps({"board": "\n".join(kept)})
        texts = [text.strip("> ") for text in case.text.split("\n")]
        pairs = [*pairwise(texts), *pairwise(texts[::-1])]
        is_apart = any(
            line in text and not beside for text, beside in pairs if case.style.is_stripped
        )
        if width == len(rows[0]) and not is_apart:
            return "misread"
        case = case._replace(text=rest)
    truth = _mines_only(case.rows) if case.is_board else case.rows
    # The same text may come from another separator, indent or last line end. A grid whose only
    # mark is a dot may also hide its cells with it.
    own = case.style
    hiding = own.marks if case.dialect else own.marks | {"?": own.marks["0"]}
    styles = (
        own._replace(separator=separator, indent=indent, around=around, marks=marks)
        for separator in (own.separator, "", " ")
        for indent in (own.indent, "")
        for around in (own.around, ("", "\n"))
        for marks in (own.marks, hiding)
    )
    if rows != truth and any(_is_twin(rows, case, style) for style in styles):
        return "twin"
    return "same" if rows == truth and not case.spoilt else "misread"


def rows_read(case):
    if not case.is_board:
        return read(case.text, dialect=case.dialect, size=case.size).position.rows()
    request = request_of(dialect=case.dialect, size=case.size)
    (board,) = find_boards(case.text.encode(), request=request)
    return ["".join("*" if mine else "0" for mine in row) for row in board.is_mine]


def _is_twin(rows, case, style):
    """Whether someone who meant `rows` could have written the same text."""
    if case.is_board and set("".join(case.rows)) - set("0*"):
        rows = _with_numbers([[cell == "*" for cell in row] for row in rows])
    text = _text(_lines(rows, style), len(rows[0]), style)
    has_spaces = any(style.marks.get(cell) == " " for cell in "".join(rows))
    if has_spaces or (case.dialect and "space" in case.dialect) or style.frame:
        return text == case.text
    # To someone whose cells are never spaces, an indent and empty lines are nothing.
    return _without_margins(text, style) == _without_margins(case.text, style)


def _without_margins(text, style):
    lines = text.removeprefix(style.around[0]).removesuffix(style.around[1]).split("\n")
    if style.labels:
        return [line.split() for line in lines]
    return textwrap.dedent("\n".join(line.lstrip(">").rstrip() for line in lines)).strip("\n")


def _random_board(rng):
    while True:
        width, height, share = rng.randint(2, 9), rng.randint(2, 9), rng.choice([0.08, 0.2, 0.3])
        is_mine = [[rng.random() < share for _ in range(width)] for _ in range(height)]
        if 0 < sum(map(sum, is_mine)) < width * height:
            rows = _with_numbers(is_mine)
            return rows if rng.random() < 0.5 else _mines_only(rows)


def _with_numbers(is_mine):
    clues = Board(is_mine).clues()
    return [
        "".join("*" if mine else str(clues[r, c]) for c, mine in enumerate(row))
        for r, row in enumerate(is_mine)
    ]


def _mines_only(rows):
    return ["".join(cell if cell == "*" else "0" for cell in row) for row in rows]


def _with_hidden_edges(rows, rng):
    """Cells can always be hidden again. Blank edges come by themselves."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        if rng.random() < 0.15 and set("".join(rows[1:])) & set("12345678"):
            rows[0] = "?" * len(rows[0])
    return rows


def _random_style(is_board, rng):
    blank = rng.choice("000..-_\u00b7    ")
    hidden = rng.choice([mark for mark in "???H#x.-\u2b1c   " if mark != blank])
    flag = "F" if "-" in (blank, hidden) else rng.choice("FF!")  # to Tatham, ! is a lost game
    marks = {"0": blank, "*": "*"} if is_board else {"0": blank, "?": hidden, "F": flag}
    separator = rng.choice(["", "", "", " ", " ", ",", ", ", ";", "\t", "|", " | "])
    frame = rng.choice(["", "", "", "", "", "|", '"', "string", "list"])
    frame = "string" if frame == "list" and separator == "\t" else frame
    is_plain = frame == ""
    return Style(
        marks,
        separator,
        frame,
        indent=rng.choice(["", "", "  ", "    ", "> "]) if frame in ("", "|") else "",
        is_stripped=is_plain and rng.random() < 0.3,
        labels=rng.choice(["", "", "", "", "side", "both"]) if is_plain else "",
        has_header=frame != "list" and rng.random() < 0.2,
        around=rng.choice([("", ""), ("", "\n"), ("```\n", "\n```"), ("My game\n", "\nThanks")])
        if frame not in ("string", "list")
        else ("", ""),
    )


def _lines(rows, style):
    return [style.separator.join(style.marks.get(cell, cell) for cell in row) for row in rows]


def _spoilt(cells, style, rng):
    """As many fields or characters as the row has, of which at least one is no cell."""
    share = rng.choice([0, 0.3, 1])
    pool = WORDS if style.separator else JUNK
    cells = [rng.choice(pool) if rng.random() < share else cell for cell in cells]
    words = [word for word in WORDS if set(word) & set(NO_CELLS + "/")]
    cells[rng.randrange(len(cells))] = rng.choice(words if style.separator else NO_CELLS)
    return style.separator.join(cells)


def _text(lines, width, style):
    height = len(lines)
    if style.labels == "both" and style.separator:
        ruler = style.separator.join([" ", *map(str, range(width))])
        lines = [ruler, *(f"{n}{style.separator}{line}" for n, line in enumerate(lines))]
    elif style.labels:
        lines = [f"{number}: {line}" for number, line in enumerate(lines, 1)]
    if style.frame == "list":
        return json.dumps(lines, ensure_ascii=False)
    if len(style.frame) == 1:
        lines = [style.frame + line + style.frame for line in lines]
    lines = [f"{width}x{height}", *lines] if style.has_header else lines
    if style.frame == "string":
        return json.dumps({"board": "\n".join(lines)})
    lines = [style.indent + line for line in lines]
    lines = [line.rstrip(" ") for line in lines] if style.is_stripped else lines
    return "\n".join(lines).join(style.around)
