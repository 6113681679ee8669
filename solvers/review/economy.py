"""What each click of a game was good for, where the most were lost, and the game's figures.

The yardstick is 3BV: without flags, each unit of it takes one click. A chord pays for itself if it
clears more units than it costs, counting its share of the flags that it needs.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

import numpy as np

from mines.game.formats.replays.record import MoveKind
from mines.game.formats.replays.replay import Replay
from mines.game.grid import Cell, cell_name
from mines.game.three_bv import bv_labels
from mines.game.wording import counted, listed
from mines.game.zini import zini

_MOST_PLACES = 3
_LEAST_LOST = 2  # clicks, for a place to be worth naming


class Use(StrEnum):
    OPEN = "open"
    CHORD = "chord"
    FLAG = "flag"
    POOR_CHORD = "poor-chord"
    UNUSED_FLAG = "unused-flag"
    NOTHING = "nothing"

    @property
    def label(self) -> str:
        return {
            Use.OPEN: "opened a cell",
            Use.CHORD: "chorded and saved clicks",
            Use.FLAG: "flagged for a chord",
            Use.POOR_CHORD: "chorded without saving a click",
            Use.UNUSED_FLAG: "set or removed a flag that no chord used",
            Use.NOTHING: "did nothing",
        }[self]


OPENING = Use.OPEN, Use.CHORD, Use.POOR_CHORD
WASTED = Use.UNUSED_FLAG, Use.NOTHING  # the game would have come as far without these


@dataclass
class UsedClick:
    """Any click of the mouse, or move of a record."""

    action: MoveKind
    cell: Cell | None  # None off the board
    seconds: float | None
    step: int  # how many clicks had opened something before it
    use: Use


@dataclass(frozen=True)
class UseCount:
    use: Use
    label: str
    clicks: int


@dataclass(frozen=True)
class CostlyPlace:
    cell: Cell  # the place is this cell and its neighbours
    step: int  # how many clicks had opened something before the first loss there
    text: str


@dataclass(frozen=True)
class Stats:
    """The figures that players compare games by."""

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


class Economy:
    """The use of every click of a game."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.clicks: list[UsedClick] = []
        # Clicks lost, by the number of the click that lost them. Exact, so that ties are the same
        # in every Python: versions differ in how they round a sum of floats.
        self._lost: dict[int, Fraction | int] = {}
        self._judge_chords(self._follow_flags())
        self._lost |= {n: 1 for n, click in enumerate(self.clicks) if click.use in WASTED}

    @property
    def uses(self) -> list[UseCount]:
        tally = Counter(click.use for click in self.clicks)
        return [UseCount(use, use.label, tally[use]) for use in Use if tally[use]]

    @property
    def costly_places(self) -> list[CostlyPlace]:
        """The few places where the most was lost, the worst first. No click counts in two."""
        near: dict[Cell, set[int]] = defaultdict(set)
        for number in self._lost:
            if (cell := self.clicks[number].cell) is not None:
                for centre in (cell, *self._replay.final.neighbours(cell)):
                    near[centre].add(number)
        places: list[CostlyPlace] = []
        while near and len(places) < _MOST_PLACES:
            centre = max(near, key=lambda cell: sum(map(self._lost.__getitem__, near[cell])))
            numbers = near[centre]
            if (lost := round(sum(map(self._lost.__getitem__, numbers)))) < _LEAST_LOST:
                break
            tally = Counter(self.clicks[number].use for number in sorted(numbers)).most_common()
            causes = listed([f"{times} {use.label}" for use, times in tally])
            text = f"Around {cell_name(centre)}, {counted(lost, 'click')} were lost: {causes}."
            if lost != len(numbers):
                text += " Such a chord loses what it and its flags cost, less what it cleared."
            places.append(CostlyPlace(centre, self.clicks[min(numbers)].step, text))
            near = {cell: others - numbers for cell, others in near.items()}
        return places

    def _follow_flags(self) -> dict[int, list[int]]:
        """List the clicks. Returns, for each chord's number, those of the clicks that flagged."""
        flagged: dict[Cell, int] = {}
        needed: dict[int, list[int]] = {}
        step = 0
        for number, (action, cell, seconds, has_effect) in enumerate(self._replay.clicks):
            click = UsedClick(action, cell, seconds, step, Use.NOTHING)
            self.clicks.append(click)
            if cell is None or not has_effect:
                continue
            if action == MoveKind.FLAG and cell in flagged:
                click.use = self.clicks[flagged.pop(cell)].use  # as useful as the flag was
            elif action == MoveKind.FLAG:
                click.use, flagged[cell] = Use.UNUSED_FLAG, number
            else:
                click.use, step = Use(action), step + 1
            if action == MoveKind.CHORD:
                around = self._replay.final.neighbours(cell)
                needed[number] = [flagged[near] for near in around if near in flagged]
                for flag in needed[number]:
                    self.clicks[flag].use = Use.FLAG
        return needed

    def _judge_chords(self, needed: dict[int, list[int]]) -> None:
        """A flag's click is shared equally among the chords that used it."""
        replay, labels = self._replay, bv_labels(self._replay.board)
        sharers = Counter(flag for flags in needed.values() for flag in flags)
        positions = [*(turn.position for turn in replay.turns), replay.final]
        for number, flags in needed.items():
            click = self.clicks[number]
            before, after = positions[click.step : click.step + 2]
            cleared = len(set(labels[(before.cells < 0) & (after.cells >= 0)].tolist()) - {0})
            lost = 1 + sum(Fraction(1, sharers[flag]) for flag in flags) - cleared
            if lost >= 0:
                click.use, self._lost[number] = Use.POOR_CHORD, lost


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
