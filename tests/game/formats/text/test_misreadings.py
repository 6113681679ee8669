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
