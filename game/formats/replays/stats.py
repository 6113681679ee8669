"""The figures that players compare games by."""

from dataclasses import dataclass

import numpy as np

from mines.game.formats.replays.record import MoveKind
from mines.game.formats.replays.replay import Replay
from mines.game.three_bv import bv_labels
from mines.game.zini import zini

_MOST_ZINI_CELLS = 256 * 256  # about a second's work


@dataclass(frozen=True)
class Stats:
    """Each is None where the file cannot tell."""

    three_bv: int
    three_bv_solved: int
    seconds: float | None
    clicks: int | None  # the sum of the next three, wasted ones too
    left_clicks: int | None
    right_clicks: int | None
    chords: int | None
    three_bv_per_second: float | None  # of the 3BV solved
    ioe: float | None  # the index of efficiency: 3BV solved for each click
    zini: int | None  # greedy, for the whole board


def stats_of(replay: Replay) -> Stats:
    board, counts, seconds = replay.board, replay.click_counts, replay.seconds
    labels = bv_labels(board)
    three_bv = int(labels.max())
    solved = three_bv - int(np.count_nonzero(np.unique(labels[replay.final.cells < 0])))
    left, right, chords = (None if counts is None else counts[kind] for kind in MoveKind)
    clicks = None if counts is None else counts.total()
    speed, ioe = solved / seconds if seconds else None, solved / clicks if clicks else None
    fewest = zini(board) if labels.size <= _MOST_ZINI_CELLS else None
    return Stats(three_bv, solved, seconds, clicks, left, right, chords, speed, ioe, fewest)
