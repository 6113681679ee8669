from collections import Counter
from dataclasses import astuple, replace

import numpy as np
import pytest
from support import shared
from support.games import boards_of
from support.replays import played, record

from mines.game import read_replay
from mines.game.formats.replays.record import Move, Record, parse_record, write_record
from mines.game.zini import zini
from mines.solvers import review_game
from mines.solvers.review.economy import WASTED, Economy


@pytest.mark.parametrize(
    ("name", "expected"),
    [  # as ms_toollib 1.5.20 gives them
        ("won_8x30.avf", (47, 47, 21.54, 56, 20, 13, 23, 2.182, 0.839, 37)),
        ("won_expert.evf", (167, 167, 69.597, 334, 29, 98, 207, 2.400, 0.500, 124)),
        ("won_expert.mvf", (125, 125, 36.78, 182, 93, 23, 66, 3.399, 0.687, 87)),
        ("won_intermediate.rmv", (33, 33, 9.078, 45, 23, 8, 14, 3.635, 0.733, 26)),
        ("won_preflags_v2.rmv", (17, 17, 24.57, 45, 3, 29, 13, 0.692, 0.378, 13)),
        ("lost_expert.avf", (180, 11, 65.62, 255, 46, 46, 163, 0.168, 0.043, 115)),
    ],
)
def test_real_replays(name, expected):
    pytest.importorskip("ms_toollib")
    stats = review_game(read_replay(shared(f"files/replays/{name}"))).stats
    assert astuple(stats)[:-1] == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize("level", ["expert", "beginner", "20x20x20", "6x5x20", "3x3x0"])
def test_zini_is_that_of_the_peer(level):
    peer = pytest.importorskip("ms_toollib")
    for board in boards_of(level, 30):
        assert zini(board) == peer.cal_zini(np.where(board.is_mine, -1, board.clues()).tolist())


def test_only_a_record_with_times_has_a_speed_and_a_new_version():
    plain = record("*./..", ("flag", 0, 0), ("open", 1, 1), ("open", 1, 1), ("chord", 1, 1))
    timed = replace(plain, times=(0, 1.5, 2, 3.5))
    assert astuple(review_game(plain).stats) == (3, 3, None, 4, 2, 1, 1, None, 0.75, 3, 1)
    assert review_game(timed).stats.three_bv_per_second == 1.5
    assert write_record(plain).startswith(b'{"mines_record": 1,')
    assert write_record(timed).startswith(b'{"mines_record": 3,')
    assert parse_record(write_record(timed)) == timed


def test_each_click_has_its_use():
    moves = [
        (("open", 1, 1), "open"),
        (("open", 1, 1), "nothing"),
        (("flag", 1, 1), "nothing"),
        (("chord", 1, 1), "nothing"),
        (("flag", 0, 1), "unused-flag"),
        (("open", 0, 1), "nothing"),
        (("flag", 0, 1), "unused-flag"),
        (("flag", 0, 0), "flag"),
        (("chord", 1, 1), "chord"),
        (("flag", 0, 3), "flag"),
        (("flag", 2, 3), "flag"),
        (("chord", 1, 2), "poor-chord"),
    ]
    reviewed = review_game(record("*..*/..../...*", *(move for move, _ in moves)))
    others = [use for _, use in moves if use not in ("open", "chord", "poor-chord")]
    assert [click.use for click in reviewed.other_clicks] == others
    assert [click.step for click in reviewed.other_clicks] == [1] * 7 + [2] * 2
    uses = {count.use: count.clicks for count in reviewed.click_uses}
    assert uses == Counter(use for _, use in moves)
    assert (len(reviewed.clicks), reviewed.stats.wasted_clicks) == (3, 6)
    assert reviewed.costly_places[0].text.startswith("Around (1,2), 8 clicks were lost: 4 did noth")
    assert reviewed.costly_places[0].text.endswith("less what it cleared.")  # as 7 are named


def test_every_sample_replay_adds_up_and_comes_as_far_without_its_wasted_clicks():
    pytest.importorskip("ms_toollib")
    paths = [path for path in shared("files/replays").iterdir() if "aborts" not in path.name]
    assert paths
    for path in paths:
        replay = read_replay(path)
        reviewed = review_game(replay)
        count = reviewed.stats.clicks
        assert len(reviewed.clicks) + len(reviewed.other_clicks) == count
        assert sum(entry.clicks for entry in reviewed.click_uses) == count
        kept = [Move(c.action, c.cell) for c in Economy(replay).clicks if c.use not in WASTED]
        assert len(kept) == count - reviewed.stats.wasted_clicks
        again = played(Record(replay.board, tuple(kept)))
        assert (again.won, again.lost) == (replay.won, replay.lost)
        assert (again.position.cells[replay.final.cells >= 0] >= 0).all()


def test_of_equally_costly_places_the_earlier_is_named_in_every_python():
    # Two places lose 7/3 of a click each, in thirds that floats would add up differently.
    places = review_game(read_replay(shared("files/replays/won_8x30.avf"))).costly_places
    assert [place.cell for place in places] == [(3, 2), (20, 0), (26, 2)]
