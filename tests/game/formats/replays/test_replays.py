import random

import pytest
from support import shared
from support.replays import as_evf, record

from mines.game import InputError, LimitError
from mines.game.formats.replay_files import parse_replay, read_replay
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
        (b'{"mines_record": 2}', "a.json", "upgrade"),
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


def test_the_parser_has_a_time_limit(parser):
    with pytest.raises(LimitError, match="not read within"):
        parse_replay(as_evf(WON), "a.evf", timeout=1e-4)


def test_only_a_foreign_replay_needs_the_extra(monkeypatch):
    monkeypatch.setattr(toollib, "find_spec", lambda name: None)
    assert parse_replay(write_record(WON)).won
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
