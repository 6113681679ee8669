"""Text positions: each format, saved the ways that people save files."""

import json
import subprocess
import sys

import pytest

from mines.game import InputError, LimitError, Position
from mines.game.formats import read_bytes, read_text
from mines.solvers.reading import read

ROWS = ["001F?", "0012?", "1112?", "?????", "?????"]
KEYCAPS = {digit: digit + "\ufe0f\u20e3" for digit in "012"}


def spelled(separator="", spelling=None, line="{}"):
    spelling = spelling or {}
    return "\n".join(
        line.format(separator.join(spelling.get(symbol, symbol) for symbol in row)) for row in ROWS
    )


def numbers(hidden, flag):
    return [[{"?": hidden, "F": flag}.get(s) or int(s) for s in row] for row in ROWS]


def ruled(labels, separator, first=0):
    rows = (f"{n}{separator}{row}" for n, row in enumerate(spelled(separator).split("\n"), first))
    return "\n".join([separator + separator.join(labels), *rows])


BOARD_FILE = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: 5\ncolumns: 5\nmines: 5\n[view]\n"
EMOJI_NAMES = {"0": ":zero:", "1": ":one:", "2": ":two:", "F": ":triangular_flag_on_post:"}
FORMATS = {
    "position text": spelled(),
    "hill js": "5x5x5\n" + spelled("", {"?": "H"}),
    "hill link symbols": "5x5x5\n" + spelled("", {"?": "I", "F": "O"}),
    "minesweepr": spelled("", {"?": "x", "0": ".", "F": "*"}),
    "codewars": spelled(" ", {"F": "x"}),
    "code golf": "5\n" + spelled(" ", {"?": "x", "F": "!"}),
    "codingame": spelled(" ", {"0": "."}),
    "tatham": spelled("", {"0": "-", "F": "*"}),
    "zig": spelled(" ", {"?": "#", "0": ".", "F": "*"}),
    "dots hidden": spelled("", {"?": "."}),
    "dots hidden, spaces blank": spelled("", {"?": ".", "0": " "}),
    "spaces that separate and are blank": spelled(" ", {"0": " "}),
    "csv": spelled(","),
    "csv with quotes": spelled('","', line='"{}"'),
    "csv with a header": "5x5x5,,,,\n" + spelled(","),
    "csv away from the corner": ",,,,,,\n" + spelled(",", line=",{},"),
    "csv with empty blanks": spelled(",", {"0": ""}),
    "csv with empty hidden cells": "5x5\n" + spelled(",", {"?": ""}),
    "csv with floats": spelled(",", {"0": "0.0", "1": "1.0", "?": "-1.0", "F": "-2.0"}),
    "csv with letters on top": "A,B,C,D,E\n" + spelled(","),
    "csv from pandas": ruled("01234", ","),
    "semicolons": "sep=;\n" + spelled(";"),
    "tsv": spelled("\t"),
    "bars": spelled("|", line="|{}|"),
    "side bars": spelled(line="|{}|"),
    "boxed": spelled(" | ", line="+---+---+---+---+---+\n| {} |"),
    "markdown": spelled(" | ", line="| {} |").replace("\n", "\n|---|---|---|---|---|\n", 1),
    "rulers": ruled("12345", " ", first=1),
    "emoji": spelled("", KEYCAPS | {"?": "\u2b1c", "F": "\U0001f6a9"}),
    "emoji names": spelled(" ", EMOJI_NAMES | {"?": ":white_large_square:"}),
    "toollib array": json.dumps(numbers(10, 11)),
    "our array": json.dumps(numbers(-1, -2), indent=1),
    "numpy": "array([" + spelled(", ", {"?": "-1", "F": "-2"}, "[{}],") + "], dtype=int8)",
    "numpy printed": "[" + spelled(" ", {"?": "-1", "F": "-2"}, "[{}]") + "]",
    "python rows": "board = " + repr([list(row.replace("?", " ")) for row in ROWS]),
    "json strings": json.dumps(ROWS),
    "json object": json.dumps({"board": numbers(10, 11), "mines": 5}),
    "minesweepr request": json.dumps(
        {"board": spelled("", {"?": "x", "0": ".", "F": "*"}), "total_mines": 5}
    ),
    "toollib .board": BOARD_FILE + spelled("", {"?": "U"}),
}
SAVINGS = {
    "as it is": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: ("\n\n" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "lower case": lambda text: text.lower().encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n") + "\n\n").encode(),
    "trailing spaces": lambda text: (text.replace("\n", "  \n") + " ").encode(),
    "title": lambda text: f"Stuck on game 12, help!\n\n{text}".encode(),
    "comment": lambda text: f"# my game\n{text}\nThanks in advance".encode(),
    "fence": lambda text: f"```text\n{text}\n```\n".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
}
# Where a space is a cell, these add what could be more cells.
MORE_SPACES = {
    "utf-16 without a mark",
    "indented",
    "empty lines",
    "trailing spaces",
    "title",
    "comment",
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_way_of_saving_gives_the_same_position(name):
    for saving, save in SAVINGS.items():
        data = save(FORMATS[name])
        if "spaces" in name and saving in MORE_SPACES:
            with pytest.raises(InputError, match=r"(line|column) \d"):
                read(data)
        else:
            assert read(data).position.rows() == ROWS, saving


@pytest.mark.parametrize("name", FORMATS)
def test_only_a_stated_total_is_taken(name):
    stated = ("hill", "code golf", "csv with a header", "json object", "minesweepr r", "toollib .")
    expected = 5 if name.startswith(stated) else None
    assert Position.parse(FORMATS[name]).mine_count == expected
    assert Position.parse(FORMATS[name], 7).mine_count == 7


@pytest.mark.parametrize(
    ("text", "rows", "total"),
    [
        ("3x2x1\r\nM1h\r\n11m\r\nGame created by somebody\r\n12345\r\n", ["F1?", "11?"], 1),
        ("https://example.org/index.html?analysis=adacaaab2bScS", ["F1?", "11?"], 1),
        ("adacaaab2bScS", ["F1?", "11?"], 1),
        ("?board=30x16x99&analysis=aEaqaabLVZR", ["?" * 30] * 16, 99),
        ("?analysis=adabaaacOb9", ["?1F"], 2),
        ("?analysis=adabaaacOl9", ["?2F"], 2),
        ('[["B","1","E"],["B","1","M"]]', ["01?", "01?"], 1),
        (".1x .1x", ["01?", "01?"], None),
        ("1x2x1\nxxxxx\nxxxxx", ["1?2?1", "?????", "?????"], None),
        ("5x1x2\nxxxxx", ["?????"], 2),
        ("> `1?`\n> `??`", ["1?", "??"], None),
        ("?\n1\n?", ["?", "1", "?"], None),
        ("4x2x1\n,,1,?\n,,1,?", ["001?", "001?"], 1),
        ("1?\n\f\n??", ["1?", "??"], None),
        ("3 2 1\n1??\n???", ["1??", "???"], 1),
        ("2 3\n1??\n???", ["1??", "???"], None),
        ("Level 1 - 2\n-----\n2026-12-25\n1?\n??", ["1?", "??"], None),
        ("Title\n--\n--\n11\n??", ["00", "00", "11", "??"], None),
        ("\t1?\n\t??", ["1?", "??"], None),
        ("1..\n..1", ["1??", "??1"], None),
        ("..1*\n..1*\n..1*", ["001?"] * 3, None),
    ],
)
def test_formats_of_their_own(text, rows, total):
    position = Position.parse(text)
    assert (position.rows(), position.mine_count) == (rows, total)


def test_spaces_stripped_from_line_ends_come_back():
    assert read(".1\n11\n  111\n  1.1").position.rows() == ["?1000", "11000", "00111", "001?1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01?\n02\n01?", "line 2: this row has 2 cells, but line 1 has 3"),
        ("?1\n???\n???", "line 1: this row has 2 cells, but line 2 has 3"),
        ("???\n  ?1??\n0??", "line 2: this row has 4 cells"),
        ("1,?,?\n?,?\n?,?,?", "line 2: this row has 2 cells"),
        ("[[1,10],\n [10]]", "line 2: this row has 1 cell"),
        ("title\n\n01?\n  0Z?", "line 4, column 4: unexpected 'Z'"),
        ("19?\n???", "line 1, column 2: unexpected '9'"),
        ("1 ? ?\n? ?? ?", "line 2, column 3: '??' is not a cell"),
        ("[[1, 10],\n [10, 13]]", "line 2, column 7: '13' is not a cell"),
        ("[[1, 10], [10, 10]", "line 1, column 19: expected a row"),
        ("1?\n?\x1b", r"line 2, column 2: unexpected '\x1b'"),
        ("3x2x1\n1??", "the size says 3 wide and 2 high"),
        ("3x1x1\n1??\n???", "is 3 wide and 2 high"),
        ("2x3x1\n1??\n???", "the width comes first"),
        ("3x2x1", "no rows follow"),
        ("2x1x9\n1?", "the mine total must be from 0 to the 2 cells, not 9"),
        ("1?\nand then\n??", "line 3 could be a row, but is cut off"),
        ("1,1,,\n1,1,,", "column 3 could be cells, or an empty margin"),
        ("3x2\n#DIV/0!,1,?\n0,1,?", "line 2, column 1: the line has the shape of a row"),
        ("just words", "no grid was found"),
        (" \n\t\n", "empty"),
        ("..*\n*..", "is a board"),
        ("3x2n1:u80", "is a board"),
        ("?analysis=aEaqaabLVZ", "cut short"),
        ("?analysis=adacaaabVZR", "damaged"),
        ('{"format": 3, "position": ["?"]}', "version 3"),
        ('{"position": ["1?"], "width": 3}', '"width" and "height"'),
        ('{"position": ["1?",', "line 1, column 20: not valid JSON"),
        ('{"rules": []}', "rules"),
        ('{"rules": [{"cells": ["a"]}]}', 'with "num_mines" and "cells", but item 1 is not'),
        ('{"rows": ["1?"], "mines": true}', '"mine_count" must be a whole number'),
        ('{"rows": ["1?"], "uncertain": [[0]]}', "a list of [row, col], but item 1 is not"),
        ('{"rows": ["?"]}\n{"rows": ["?"]}', "several JSON documents"),
    ],
)
def test_bad_text_gets_a_message_that_names_the_cause(text, message):
    with pytest.raises(InputError) as error:
        Position.parse(text)
    assert message in str(error.value)


@pytest.mark.parametrize(
    "first_row", ["01abc??", "01?????  <- here", "NaN,1,?,?,?,?,?", "0 1 ? ? ? ? ? help me"]
)
def test_a_spoilt_row_is_not_skipped_as_a_title(first_row):
    separator = first_row[1] if first_row[1] == " " else "," * ("," in first_row)
    with pytest.raises(InputError, match=r"line 1, column|empty cell"):
        Position.parse("\n".join([first_row, *[separator.join("01?????")] * 3]))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04....", "save the grid as CSV"),
        (b"%PDF-1.7", "PDF"),
        (bytes.fromhex("0302000200000201"), "is a board"),
    ],
)
def test_other_kinds_of_file_are_named(data, message):
    with pytest.raises(InputError, match=message):
        read_bytes(data)


def test_a_title_in_a_windows_code_page_is_skipped():
    assert read("D\u00e9mineur\n1?\n??".encode("cp1252")).position.rows() == ["1?", "??"]


def test_two_meanings_are_asked_about_and_each_answer_is_obeyed():
    text = ".1F\n.11"
    with pytest.raises(InputError, match=r"'\.' may mean blank or hidden.*dialect \.=blank or"):
        Position.parse(text)
    assert read(text, dialect=".=blank").position.rows() == ["01F", "011"]
    assert read(text, dialect="dots").position.rows() == ["?1F", "?11"]
    assert read("o1\noo", dialect="O=hidden").position.rows() == ["?1", "??"]
    with pytest.raises(InputError, match="unknown dialect 'klingon'; choose from hill"):
        read("1?", dialect="klingon")


def test_the_description_says_how_it_was_read():
    assert read("My game\n. 1 x\n. 1 x").description == (
        "text grid, separated by spaces; '.' is blank, 'x' is hidden; 1 line of words skipped"
    )


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("-1!\n-1?", "the game is lost: it shows a mine at (0,2)"),
        ("[[1, 15], [10, 16]]", "the game is lost: it shows a mine at (0,1)"),
        ("01F\n011", "the game is finished"),
        ("3x2x1\n01?\n011", "the game is finished"),
    ],
)
def test_warnings(text, warning):
    (given,) = read(text).warnings
    assert warning in str(given)


def test_the_largest_board_is_read():
    row = "1" + "?" * 999
    assert Position.parse("\n".join([row] * 1000)).rows() == [row] * 1000


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("?" * 1001, id="wide"),
        pytest.param("?\n" * 1001, id="high"),
        pytest.param("? " * 1001, id="spaced"),
        pytest.param("5000x5000x1\n?", id="header"),
        pytest.param(json.dumps([[10]] * 1001), id="array"),
        pytest.param("?" * 20_000_001, id="over 20 MB"),
    ],
)
def test_larger_ones_reach_a_limit(text):
    with pytest.raises(LimitError):
        read_text(text)


def test_marks_in_a_windows_code_page_are_cells():
    assert read("\u00b7\u00a01\u00a0?\n\u00b7 1 ?".encode("cp1252")).position.rows() == ["01?"] * 2


def test_only_json_needs_pydantic():
    code = (
        "import sys; from mines.game import Position; Position.parse('1?')\n"
        "assert 'pydantic' not in sys.modules\n"
        "Position.parse('{\"rows\": [\"1?\"]}'); assert 'pydantic' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
