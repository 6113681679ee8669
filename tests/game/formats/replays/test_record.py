import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.replays import played

from mines.game import Board, InputError, LimitError
from mines.game.formats.replays.record import (
    Move,
    MoveKind,
    Record,
    is_record,
    parse_record,
    write_record,
)

VERSION_1 = {
    "mines_record": 1,
    "width": 3,
    "height": 2,
    "mine_cells": [[0, 1]],
    "first_click": [0, 0],
    "moves": [["open", 0, 0], ["flag", 0, 1], ["chord", 0, 0], ["chord", 1, 1]],
}


def timed(*times):
    return changed(mines_record=3, moves=[["flag", 0, 0]] * 2, times=times)


def changed(**fields):
    return json.dumps(VERSION_1 | fields).encode()


@st.composite
def records(draw):
    width, height = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    cells = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    mines = draw(st.sets(cells, max_size=width * height - 1))
    board = Board.from_cells(width, height, mines, draw(st.none() | cells))
    return Record(board, tuple(draw(st.lists(st.builds(Move, st.sampled_from(MoveKind), cells)))))


def test_version_1_is_read_and_replayed():
    record = parse_record(changed())
    assert record.board == Board.from_cells(3, 2, [(0, 1)], (0, 0))
    assert played(record).won
    assert json.loads(write_record(record)) == VERSION_1


@given(records())
def test_what_is_written_is_read_back(record):
    assert is_record(write_record(record))
    assert parse_record(write_record(record)) == record


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a game record"),
        (changed()[:-9], "not a whole one"),
        (b"[" * 100_000, "not a game record"),
        (b"[1]", "not a game record"),
        (changed(mines_record=4), "version 4.*upgrade"),
        (changed(mines_record=3), 'no "times"'),
        (changed(times=[]), "unknown key"),
        (timed(0), "2 moves, but 1 time"),
        (timed(2, 1), "time of move 2 is less"),
        (timed(-1, 1), "seconds, from 0 up, but item 1"),
        (timed(0, "1"), "seconds, from 0 up, but item 2"),
        (timed(0, float("nan")), "seconds, from 0 up, but item 2"),
        (timed(0, 10**400), "seconds, from 0 up, but item 2"),
        (changed(mines_record=True), "version"),
        (changed(width=2.5), '"width" must be a whole number'),
        (changed(width=True), '"width" must be a whole number'),
        (changed(width=0), "at least one cell"),
        (changed(mine_cells=[[0, 1], [0, 1]]), r"\(0,1\) is listed twice"),
        (changed(mine_cells=[[-1, 0]]), "off the board"),
        (changed(moves=[["open", 0, 0], ["dig", 0, 0]]), '"moves" must be .* item 2'),
        (changed(moves=[["open", 2, 0]]), "move 1, cell .* off the board"),
        (changed(player="x"), "unknown key"),
        (b'{"mines_record": 1}', 'no "width"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_record(data)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["open", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


def assert_refused_or_playable(data):
    with contextlib.suppress(InputError, LimitError):
        record = parse_record(data)
        assert played(parse_record(write_record(record))).position == played(record).position


@given(JSON)
def test_any_value_in_any_field(value):
    for key in VERSION_1:
        assert_refused_or_playable(changed(**{key: value}))
        assert_refused_or_playable(changed(**{key: [value]}))


@given(st.binary(max_size=3))
def test_any_bytes_in_any_place(noise):
    data = changed()
    for place in range(len(data)):
        assert_refused_or_playable(data[:place] + noise + data[place + 1 :])
