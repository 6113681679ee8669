import json
import random

import pytest
from support import shared
from support.replays import as_avf, as_evf, as_rawvf, record

from mines.game import InputError, LimitError, read_replay
from mines.game.formats.replay_files import parse_replay
from mines.game.formats.replays import replay, toollib
from mines.game.formats.replays.record import write_record
from mines.game.formats.replays.replay import Replay

ROWS = "*...*/...../....*"
WON = record(ROWS, ("open", 2, 0), ("open", 1, 4))
CHORDS = record(
    "*...*/...../.*..*", ("open", 1, 0), ("flag", 0, 0), ("flag", 2, 1), ("chord", 1, 0)
)
BAD_CHORD = record(ROWS, ("open", 1, 0), ("flag", 0, 1), ("chord", 1, 0))


@pytest.fixture
def parser():
    pytest.importorskip("ms_toollib")


def test_a_record_keeps_only_the_moves_that_opened_something():
    moves = [("flag", 0, 0), ("open", 0, 0), ("open", 2, 0), ("open", 2, 0), ("chord", 0, 3)]
    game = parse_replay(write_record(record(ROWS, *moves, ("open", 0, 4), ("open", 1, 4))))
    assert [turn.cell for turn in game.turns] == [(2, 0), (0, 4)]
    assert game.turns[0].position.rows() == ["F????", "?????", "?????"]
    assert (game.lost, game.won) == (True, False)


def test_a_game_too_long_to_keep_is_refused(monkeypatch):
    monkeypatch.setattr(replay, "MAX_CELLS_KEPT", 15)
    with pytest.raises(LimitError, match="too long to review"):
        Replay.from_record(WON)


@pytest.mark.parametrize(
    ("game", "won", "lost"), [(WON, True, False), (CHORDS, False, False), (BAD_CHORD, False, True)]
)
def test_a_replay_file_gives_the_same_game_as_its_record(parser, game, won, lost):
    ours, theirs = Replay.from_record(game), parse_replay(as_evf(game), "game.evf")
    assert [turn[:3] for turn in theirs.turns] == [turn[:3] for turn in ours.turns]
    assert (theirs.board, theirs.won, theirs.lost) == (game.board, won, lost)
    assert theirs.turns[-1].seconds == len(game.moves) - 1
    assert not theirs.warnings


@pytest.mark.parametrize("name", ["", "game.avf", "GAME.EVF", "game.mvf"])
def test_the_name_does_not_decide_the_format(parser, name):
    assert parse_replay(as_evf(WON), name).won


@pytest.mark.parametrize("mode", [4, 7, 10])
def test_a_mode_that_may_move_mines_is_warned_of(parser, mode):
    [warning] = parse_replay(as_evf(WON, mode), "game.evf").warnings
    assert f"mode {mode}" in warning and "move the mines" in warning


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"", "a.avf", "is empty"),
        (b"5x1x1\n1????\n", "a.avf", "text, not a replay"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a.evf", "a picture, not a replay"),
        (b'{"mines_record": 4}', "a.json", "upgrade"),
        (b'{"mines_rec', "a.json", "not a whole one"),
        (as_evf(WON)[:-12], "a.evf", "EVF replay: it is cut short"),
        (as_evf(record(ROWS, ("flag", 0, 0))), "a.evf", "no click in it"),
        (b"*rmv\0\1\0", "a.avf", "RMV replay: it is cut short"),
        (random.Random(1).randbytes(3000), "a.bin", "not a replay"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_a_message(parser, data, name, message):
    with pytest.raises(InputError, match=message):
        parse_replay(data, name)


def test_a_bad_file_leaves_nothing_behind(parser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        parse_replay(as_evf(WON)[:-12])
    assert not list(tmp_path.iterdir())


def test_the_parser_has_a_time_limit(parser):
    with pytest.raises(LimitError, match="not read within"):
        parse_replay(as_evf(WON), "a.evf", timeout=1e-4)


def test_only_some_formats_need_the_extra(monkeypatch):
    monkeypatch.setattr(toollib, "find_spec", lambda name: None)
    for data in (write_record(WON), as_avf("*.", "L 0 1"), as_rawvf("*.", "L 0 1")):
        assert parse_replay(data).won
    with pytest.raises(InputError, match="'replays' extra"):
        parse_replay(as_evf(WON), "a.evf")


@pytest.mark.parametrize("name", ["lost_expert.avf", "won_intermediate.rmv", "won_expert.mvf"])
def test_half_a_real_replay_is_refused(parser, name):
    data = shared(f"files/replays/{name}").read_bytes()
    with pytest.raises(InputError, match="cut short"):
        parse_replay(data[: len(data) // 2], name)


def test_a_release_that_the_parser_aborts_on_is_named(parser):
    with pytest.raises(InputError, match="release of Minesweeper Clone"):
        read_replay(shared("files/replays/clone2007_aborts_toollib.mvf"))


@pytest.mark.parametrize(
    ("name", "won", "turns", "seconds", "left_right_chord"),
    [
        # All but the time of the MVF, which is from its header, agree with ms_toollib 1.5.20.
        ("lost_expert.avf", False, 15, 65.62, (46, 46, 163)),
        ("won_8x30.avf", True, 41, 21.54, (20, 13, 23)),
        ("won_expert.evf", True, 118, 69.597, (29, 98, 207)),
        ("won_expert.mvf", True, 118, 36.78, (93, 23, 66)),
        ("won_intermediate.rmv", True, 34, 9.078, (23, 8, 14)),
        ("won_preflags_v2.rmv", True, 16, 24.57, (3, 29, 13)),
        ("lost_8x8_40.evf", False, 20, 39.832, (20, 24, 0)),
        # These it cannot play.
        ("won_question_marks.avf", True, 18, 15.08, (17, 6, 4)),
        ("won_shift_click.avf", True, 13, 3.07, (2, 5, 13)),
        ("marks_8x8.rawvf", True, 12, 11.5, (12, 13, 0)),
    ],
)
def test_real_replays(parser, name, won, turns, seconds, left_right_chord):
    game = parse_replay(shared(f"files/replays/{name}").read_bytes())
    assert (game.won, game.lost, len(game.turns)) == (won, not won, turns)
    assert game.seconds == game.turns[-1].seconds == seconds
    assert tuple(game.click_counts[kind] for kind in ("open", "flag", "chord")) == left_right_chord


@pytest.mark.parametrize(
    ("name", "offset"),
    [("won_intermediate.rmv", 307), ("won_preflags_v2.rmv", 261), ("won_expert.mvf", 96)],
)
def test_question_marks_are_read_from_the_header(parser, name, offset):
    data = bytearray(shared(f"files/replays/{name}").read_bytes())
    read = {"rmv": toollib.read_rmv, "mvf": toollib.read_mvf}[name[-3:]]
    assert read(bytes(data), 20).question_marks is False
    data[offset] = 1
    assert read(bytes(data), 20).question_marks is True


def test_an_evf_shows_its_question_marks_by_how_it_ends(parser):
    marks = [("flag", 1, 4)] * 3  # flag, question mark, bare
    assert parse_replay(as_evf(record(ROWS, ("open", 2, 0), *marks, ("open", 1, 4)))).won
    # Without them, that is a flag on a mine, on which a click does nothing.
    moves = [("open", 2, 0), *[("flag", 0, 0)] * 3, ("open", 0, 0), ("flag", 0, 4)]
    assert not parse_replay(as_evf(record(ROWS, *moves))).lost


def test_an_avf_may_start_far_to_the_right():
    game = parse_replay(as_avf("*" + "." * 59, "L 0 55"))
    assert game.won and game.turns[0].cell == (0, 55)


@pytest.mark.parametrize(
    "data",
    [as_avf(ROWS, "L 2 0, L 1 4")[:-70], as_avf(ROWS, "L 2 0, unknown 0 0, L 1 4")],
    ids=["cut", "unknown event"],
)
def test_no_part_of_an_avf_is_skipped(data):
    with pytest.raises(InputError, match="AVF replay: it is cut short, damaged"):
        parse_replay(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_that_another_tool_rewrote(encoding):
    text = json.dumps(json.loads(write_record(WON)), sort_keys=True, indent=100)
    assert parse_replay((" " * 100 + text).encode(encoding)).won
