"""One small input for each way in which a reader can drop, cut, join or invent cells.

In a text that is `typed`, `/` ends a line and `_` is a space.
"""

import json
import random
import re
import warnings

import pytest
from support import shared
from support.pastes import random_rows

from mines.game import Board, InputError, Position
from mines.game.formats import request_of
from mines.game.formats.boards import write_board
from mines.game.formats.detect import find_boards, find_replay
from mines.game.formats.replays.record import Move, MoveKind, Record, write_record
from mines.game.remedies import Action
from mines.game.three_bv import three_bv
from mines.solvers import analyze
from mines.solvers.reading import read

ANALYSER = "https://mrgris.com/projects/minesweepr/demo/analyzer/"


def typed(text):
    return text.replace("/", "\n").replace("_", " ")


def rows(text, **settings):
    return "/".join(read(text, **settings).position.rows())


def board(text, **settings):
    (found,) = find_boards(text.encode(), request=request_of(**settings))
    return found


def refusal(reader, text, **settings):
    with pytest.raises(InputError) as error:
        reader(text, **settings)
    return error.value.message


def sizes(message):
    return [size for r in message.remedies if r.action is Action.CHOOSE_SIZE for size in r.choices]


@pytest.mark.parametrize("reader", [read, Position.parse])
@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("1,?,?\n1,?,?\n1,?,?\n#N/A,#N/A,#N/A", "line 4"),
        ("001??\n001??\n001??\nOOl??", "line 4"),
        ("G, G, T\n_, _, _\n1, 1, 1", "line 1"),
    ],
)
def test_a_row_of_the_grids_shape_is_not_taken_for_words(reader, text, place):
    message = refusal(reader, text, mine_count=2)
    assert message.cause.startswith(place)
    assert not sizes(message)  # which would drop the row


def test_unknown_marks_point_to_the_dialect():
    assert refusal(read, "G, G, T\n_, _, _\n1, 1, 1").offers(Action.GIVE_DIALECT)
    assert refusal(board, "n n n\n* . *").offers(Action.GIVE_DIALECT)
    assert rows("G, G, T\n_, _, _\n1, 1, 1", dialect="G=hidden,T=flag,_=hidden") == "??F/???/111"
    assert board("n n n\n* . *", dialect="n=safe") == Board([[0, 0, 0], [1, 0, 1]])


def test_a_row_is_not_taken_for_the_total():
    for separator in "\t,":
        text = ",,,1,\n,,1,1,".replace(",", separator)
        assert "5x2" in sizes(refusal(read, text, mine_count=2))
        position = read(text, mine_count=2, size=(5, 2)).position
        assert (position.rows(), analyze(position).safe) == (["???1?", "??11?"], set())
    position = read("\t\t1\n\tF\t1\n1\t1\t1").position
    assert (position.rows(), position.mine_count) == (["??1", "?F1", "111"], None)


def test_a_frame_gives_the_extent():
    position = read(typed("|__1?|/|_12?|/|_1??|"), mine_count=2).position
    assert position.rows() == ["001?", "012?", "01??"]
    assert (2, 3) in analyze(position).safe


def test_quotes_give_the_extent():
    position = read('{"board": "     \\n 11  \\n   F "}').position
    assert (position.rows(), analyze(position).safe) == (["?????", "?11??", "???F?"], set())
    assert rows('["     ", " 1 10"]') == "?????/?1?10"  # where 10 is no code


def test_an_edge_of_spaces_that_are_cells_is_never_cut():
    text = typed("_111/_1??/_1??")
    assert sizes(refusal(read, text, dialect="space=blank")) == ["3x3", "4x3"]
    position = read(text, mine_count=2, dialect="space=blank", size=(4, 3)).position
    assert analyze(position).safe == {(1, 3), (2, 2)}
    assert rows(text) == "111/1??/1??"  # where they are not cells, it is an indent
    drawn = typed("____/_**_/____/__*_")
    assert "4x4" in sizes(refusal(board, drawn))
    assert three_bv(board(drawn, size=(4, 4))) == 10


def test_a_header_settles_an_edge():
    assert rows(typed("4x3x2/_111/_1??/_1??")) == "0111/01??/01??"


def test_the_empty_edges_of_a_sheet_whose_cells_can_be_empty():
    assert "3x4" in sizes(refusal(read, ",,\n1,1,\n?,1,\n?,1,"))
    assert rows(",,\n1,1,\n?,1,\n?,1,", size=(3, 4)) == "000/110/?10/?10"


def test_a_size_or_a_row_is_the_one_that_has_a_layout():
    assert read(typed("3_3_2/?_?_?/?_2_?/?_?_?")).position == Position.parse("???/?2?/???", 2)
    assert rows(typed("2_3_2/?_?_?/?_2_?/?_?_?")) == "232/???/?2?/???"
    both = refusal(read, typed("2_2/?_?/?_?"))
    assert "2x2 or 2x3" in both.cause


def test_python_refuses_what_the_command_line_refuses():
    text = typed("_____/_11__/___F_")
    assert refusal(Position.parse, text) == refusal(read, text)
    assert Position.parse(text, size=(5, 3)).rows() == ["?????", "?11??", "???F?"]


def test_python_passes_warnings_on(tmp_path):
    (path := tmp_path / "lost.txt").write_text("-1!\n-1?")
    for call in lambda: Position.parse("-1!\n-1?"), lambda: Position.read(path):
        with pytest.warns(UserWarning, match="the game is lost") as caught:
            call()
        assert caught[0].filename == __file__


def test_whatever_python_reads_the_command_line_reads_the_same():
    """Python has no solver to choose among readings, and must not choose otherwise."""
    rng, read_by_both = random.Random(1), 0
    for _ in range(600):
        text = "\n".join("".join(rng.choices("..-112x", k=4)) for _ in range(3))
        total = rng.choice([None, 1, 2, 3, 4])
        try:
            with warnings.catch_warnings(action="ignore"):
                position = Position.parse(text, total)
        except InputError:
            continue
        read_by_both += 1
        assert read(text, total).position == position
    assert read_by_both > 30


def test_two_boards_are_not_joined():
    assert "from line 4 stand apart" in refusal(board, "*..\n...\n\n...\n..*").cause


@pytest.mark.parametrize(
    ("text", "size", "mine_count", "clicks"),
    [
        ("1 0 1 0\n0 0 0 1\n0 0 0 0", (4, 3), 3, 4),
        ("1010\n0001\n0000", (4, 3), 3, 4),
        (typed("*__*/____/_*_*"), (4, 3), 4, 8),
        ("[[0,1,0],[0,0,0]]", (3, 2), 1, 5),
        ("[[false,true,false],[false,false,false]]", (3, 2), 1, 5),
        ("[[False, True, False], [False, False, False]]", (3, 2), 1, 5),
        ("\u00b7*\u00b7\n\u00b7\u00b7\u00b7", (3, 2), 1, 5),
        ('{"board": [".*.", "..."], "mines": 1}', (3, 2), 1, 5),
    ],
)
def test_boards_are_read_as_positions_are(text, size, mine_count, clicks):
    found = board(text)
    assert ((found.width, found.height), found.mine_count) == (size, mine_count)
    assert three_bv(found) == clicks


def test_hex_of_zeros_and_ones_is_still_hex():
    assert board("10 10 00 01 00 00") == Board.from_cells(16, 16, [(0, 0)])


def test_a_field_of_ours_is_that_whatever_its_length():
    found = board("first-click 0,3\n*" + "." * 14)
    assert (found.width, found.height, found.first_click) == (15, 1, (0, 3))
    assert read("Mines: 1\n1???????\n????????").position.mine_count == 1


def test_a_game_record_in_a_fence():
    record = Record(Board([[0, 0, 1]], (0, 0)), (Move(MoveKind.OPEN, (0, 0)),))
    data = b"My game:\n```json\n" + write_record(record) + b"```\n"
    assert find_replay(data).won
    assert "is a played game" in refusal(read, data).cause


def test_emoji_labels():
    keycap, hidden = "{}\ufe0f\u20e3".format, "\u2b1c"
    lines = [
        "\u2b1b\U0001f1e6\U0001f1e7\U0001f1e8",
        keycap(1) + hidden * 3,
        "".join(map(keycap, "2121")),
    ]
    assert rows("\n".join(lines)) == "???/121"


def test_labels_that_count_down():
    assert rows("2 | ? ? ?\n1 | 1 2 1\n0 | 0 0 0") == "???/121/000"


def test_a_digit_as_a_mark():
    position = read("2, 0, 0\n0, 0, 0\n0, 3, 1", dialect="0=hidden").position
    assert position.rows() == ["2??", "???", "?31"]
    assert {(1, 0), (2, 0)} <= analyze(position).certain_mines


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("?w=4&h=2&mines=2&board=1xxx:xxxx", Position.parse("1???/????", 2)),
        ("?W=4&H=2&MINES=2&BOARD=1XXX%3AXXXX", Position.parse("1???/????", 2)),
        ("?w=4&h=2&mines=3&board=.1fo:02!m", Position.parse("01F?/02FF", 3)),
        ("?w=3&h=2&mines=1&board=1x,xx,!x", Position.parse("1??/?F?", 1)),  # from a user script
        (
            "?topo=torus&w=3&h=3&mines=1&board=1xx:xxx:xxx",
            Position.parse("1??/???/???", 1, "torus"),
        ),
    ],
)
def test_minesweeprs_links(query, expected):
    assert read(ANALYSER + query).position == expected


def test_a_minesweepr_link_may_give_a_density():
    reading = read(ANALYSER + "?w=2&h=1&mines=0.2&board=1x")
    assert (reading.position.mine_count, reading.density) == (None, 0.2)


def test_a_puzzle_with_other_rules_is_refused():
    assert "other rules" in refusal(read, "https://puzz.link/p?mines/v:/3/2/i121").cause
    assert rows("https://puzz.link/p?type=editor&mines/3/2/i121") == "???/121"


def test_a_stated_time_that_the_events_outlast():
    data = shared("files/replays/won_8x30.avf").read_bytes()
    assert b"T22.54" in data
    assert find_replay(data.replace(b"T22.54", b"T03.54")).seconds == 21.54


@pytest.mark.parametrize("marker", [rb"Events:\s*\n", rb"Board:\s*\n"])
def test_rawvf_without_a_marker(marker):
    data = shared("files/replays/marks_8x8.rawvf").read_bytes()
    bare, count = re.subn(marker, b"", data)
    assert count == 1
    assert find_replay(bare) == find_replay(data)


def test_nothing_that_we_write_is_refused():
    rng = random.Random(2)
    for _ in range(150):
        cells, total = random_rows(rng)
        position = Position.parse(json.dumps({"rows": cells}), rng.choice([total, None]))
        assert read(str(position)).position == position
        assert read(str(position.cells.tolist()), position.mine_count).position == position
        mines = Board([[rng.random() < 0.2 for _ in row] for row in cells])
        for name in "text", "mbf", "hex", "tatham":
            assert find_boards(write_board(mines, name)) == [mines]


@pytest.mark.parametrize("gap", ["  ", "   "])
def test_spaced_grids_side_by_side_are_not_joined(gap):
    text = f"0 1 ?{gap}0 1 ?\n0 1 ?{gap}0 1 ?"
    assert "stand apart" in refusal(read, text).cause
    assert rows(text, size=(6, 2)) == "01?01?/01?01?"
    assert "stand apart" in refusal(board, f"* . .{gap}. . .\n. . .{gap}. . *").cause


def test_two_arrays_without_outer_brackets_are_not_joined():
    text = "[0,1,-1]\n[0,1,-1]\n\n[0,1,-1]\n[0,1,-1]"
    assert "from line 4 stand apart" in refusal(read, text).cause
    assert rows(text, size=(3, 4)) == "01?/01?/01?/01?"


def test_an_item_that_an_array_leaves_out_is_an_empty_cell():
    assert rows("[[,1,-1],[,1,-1]]") == "01?/01?"
    assert rows("[[0,1,-1,],[0,1,-1,],]") == "01?/01?"


def test_the_spaces_that_may_pad_a_frame_are_not_made_blanks():
    text = typed("|_???F_|/|_F?21_|/|_?1_?_|")
    assert sizes(refusal(read, text)) == ["4x3", "6x3"]
    assert rows(text, size=(4, 3)) == "???F/F?21/?10?"
    text = typed("|_______|/|__111__|/|__1?1__|/|__1??__|")
    assert sizes(refusal(read, text)) == ["3x3", "5x4", "7x4"]
    assert rows(text, size=(5, 4)) == "00000/01110/01?10/01??0"
    assert rows(typed("|_____|/|_11__|/|___F_|")) == "?????/?11??/???F?"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("0,1,?\n0,1,?\nNaN,NaN,NaN", "line 3"),
        ("null null null\n0 1 ?\n0 1 ?", "line 1"),
        ("0,1,?,?\n0,1,?,?\n,#REF!,#REF!,#REF!", "line 3"),
        ("01--\n01--\n#NAME?", "line 3"),  # what a sheet makes of ----
        ("1. ???\n2. 121\n3. oops", "line 3"),
        ("0: TODO\n1: ? ? ?\n2: 1 2 1", "line 1"),
        # The edge is in doubt too, and the size that settles it would drop the row.
        ("1,?,\n?,?,\n#N/A,#N/A,#N/A", "line 3"),
        ("\t1\t\n\t1\t\n#N/A\t#N/A\t#N/A", "line 3"),
    ],
)
def test_a_spoilt_row_is_neither_dropped_nor_left_out_of_an_offered_size(text, place):
    message = refusal(read, text)
    assert message.cause.startswith(place)
    assert not sizes(message)


@pytest.mark.parametrize("mark", "~`=>+:")
def test_a_mark_of_the_dialect_is_never_markup(mark):
    text = "?10\n?11\n???\nMines: 2".replace("?", mark)
    assert read(text, dialect=f"{mark}=hidden").position == Position.parse("?10/?11/???", 2)


def test_nor_is_it_a_ruler_or_a_separator():
    assert rows("abc\n121", dialect="a=hidden,b=hidden,c=hidden") == "???/121"
    assert rows("0/1", dialect="/=hidden") == "0?1"
    assert "A separator or a quote" in refusal(read, "01|\n01|", dialect="|=hidden").cause


def test_labels_on_every_side_are_no_clues():
    assert rows(typed("__A_B_C/1_?_?_?/2_1_2_1/__A_B_C")) == "???/121"
    text = typed("__1_2_3/1_?_?_?_1/2_1_2_1_2/__1_2_3")
    assert sizes(refusal(read, text)) == ["3x2"]
    assert rows(text, size=(3, 2)) == "???/121"
    assert sizes(refusal(read, "0|.|.\n1|.|.", dialect="0=blank,.=hidden")) == ["2x2"]


def test_a_size_says_that_what_looks_like_a_header_is_a_row():
    assert rows("1x2x1\n11211\n00000", size=(5, 3)) == "1?2?1/11211/00000"


@pytest.mark.parametrize(
    "text",
    [
        "> [0,1,-1]\n> [0,1,-1]",
        "[[0,1,-1],\n [0,1,-1]]\n\nIs it a 50/50?",
        '? is hidden, F is a flag\n\n["01?", "01?"]',
    ],
)
def test_quoting_and_words_that_stand_apart_do_no_harm(text):
    assert rows(text) == "01?/01?"


def test_the_rule_of_a_table_does_not_make_a_legend_touch_it():
    assert rows("|0|1|?|?|\n|---|---|---|---|\n|0|1|?|?|\n\n? = hidden, F = flag") == "01??/01??"


def test_the_largest_array_may_be_on_one_line():
    assert read(json.dumps([[-1] * 1000] * 1000)).position.cells.shape == (1000, 1000)


def test_a_spoiler_board_keeps_its_open_rows():
    text = "000\n011\n01||\U0001f4a3||"
    text = re.sub("[0-9]", "\\g<0>\ufe0f\u20e3", text)  # as a chat shows them
    assert board(text) == Board([[0, 0, 0], [0, 0, 0], [0, 0, 1]], (0, 0))
    assert board("> " + text.replace("\n", "\n> ")) == board(text)
    assert refusal(board, "zzz\n" + text).cause.startswith("line 1")
    assert "stand apart" in refusal(board, text + "\n\n" + text).cause


def test_a_grid_of_hex_digits_is_not_taken_for_hex():
    assert board("  0 1 2\n0 0 0 0\n1 0 0 1") == Board([[0, 0, 0], [0, 0, 1]])
    assert refusal(board, "010\n000\n00e").cause.startswith("line 3, column 3")
    assert board("030200\n010000") == Board([[1, 0, 0], [0, 0, 0]])


def test_the_size_in_a_boards_json_is_checked():
    assert "2x2" in refusal(board, '{"width": 2, "height": 3, "board": ["*.", ".."]}').cause


def test_the_gap_beside_labels_is_not_made_cells():
    text = typed("__0123/0______0/1__221_1/2__0_1_2")
    assert rows(text, size=(4, 3), dialect="space=hidden") == "????/?221/?0?1"


def test_a_sheet_that_is_all_nan():
    assert refusal(read, "NaN,NaN\nNaN,NaN").offers(Action.CHOOSE_DIALECT)
    assert rows("NaN,NaN\nNaN,NaN", dialect="space=hidden") == "??/??"
