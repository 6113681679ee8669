"""The figures that players compare games by."""

from dataclasses import dataclass

import numpy as np

from mines.game.formats.replays.record import MoveKind
from mines.game.formats.replays.replay import Replay
from mines.game.three_bv import bv_labels
from mines.game.zini import zini
from mines.solvers.review.economy import WASTED, Economy


@dataclass(frozen=True)
class Stats:
    three_bv: int
    three_bv_solved: int
    seconds: float | None  # None, like the speed, if the file has no times
    clicks: int  # the sum of the next three, wasted ones too
    left_clicks: int
    right_clicks: int
    chords: int
    three_bv_per_second: float | None  # of the 3BV solved
    ioe: float | None  # the index of efficiency: 3BV solved for each click
    zini: int | None  # greedy, for the whole board
    wasted_clicks: int  # those that did nothing, and those on flags that no chord used


def stats_of(replay: Replay, economy: Economy) -> Stats:
    board, counts, seconds = replay.board, replay.click_counts, replay.seconds
    labels = bv_labels(board)
    three_bv = int(labels.max())
    solved = three_bv - int(np.count_nonzero(np.unique(labels[replay.final.cells < 0])))
    left, right, chords = (counts[kind] for kind in MoveKind)
    clicks, wasted = counts.total(), sum(click.use in WASTED for click in economy.clicks)
    speed, ioe = solved / seconds if seconds else None, solved / clicks if clicks else None
    fewest = zini(board)
    return Stats(three_bv, solved, seconds, clicks, left, right, chords, speed, ioe, fewest, wasted)
