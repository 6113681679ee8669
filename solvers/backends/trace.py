"""Watching the `dfs` backend. Only its state is swapped for one that takes notes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mines.game.grid import Cell
from mines.solvers.backends import dfs
from mines.solvers.backends.protocol import Component, Tally, tally_of
from mines.solvers.limits import Deadline


class TraceStep(NamedTuple):
    kind: Literal["decide", "propagate", "conflict", "solution", "backtrack"]
    component: int
    depth: int  # the decisions that it rests on
    cells: tuple[Cell, ...] = ()  # the group that gets a value, or loses it
    mines: int | None = None  # in that group, or in a whole solution
    clue: Cell | None = None  # that forces the value, or cannot be met


class Trace:
    """The first steps of a search, and the counts of all of it."""

    def __init__(self, most_steps: int) -> None:
        self.steps: list[TraceStep] = []
        self.step_count = 0
        self.nodes = 0  # values tried by decision
        self.backtracks = 0  # times that it went back to try another
        self.tallies: list[Tally] = []
        self._most_steps = most_steps

    def follow(self, component: Component, clues: Sequence[Cell], deadline: Deadline) -> None:
        """Count a component, whose clues stand on the cells `clues`."""
        search = _WatchedSearch(component, clues, self)
        found = map(search.solved, dfs.assignments(search, deadline))
        self.tallies.append(tally_of(component, found))

    def add(self, step: TraceStep) -> None:
        self.step_count += 1
        self.nodes += step.kind == "decide"
        self.backtracks += step.kind == "backtrack"
        if self.step_count <= self._most_steps:
            self.steps.append(step)


class _WatchedSearch(dfs.Search):
    def __init__(self, component: Component, clues: Sequence[Cell], trace: Trace) -> None:
        super().__init__(component)
        self._sources, self._trace = clues, trace
        self._number = len(trace.tallies)
        self._decided: list[int] = []  # their places on the trail
        self._is_settling = False

    def place(self, group: int, mines: int) -> None:
        step = TraceStep("decide", self._number, len(self._decided), self.groups[group], mines)
        if self._is_settling:
            clue = next(
                c for c in self.touched[group] if self.needs[c] == (mines and self.rooms[c])
            )
            step = step._replace(kind="propagate", clue=self._sources[clue])
        else:
            self._decided.append(len(self.trail))
        self._trace.add(step)
        super().place(group, mines)

    def undo(self, length: int) -> None:
        if length < len(self.trail):
            del self._decided[self._decided.index(length) :]
            cells = self.groups[self.trail[length]]
            self._trace.add(TraceStep("backtrack", self._number, len(self._decided), cells))
        super().undo(length)

    def settle(self, clues: Sequence[int]) -> bool:
        self._is_settling = True
        can_be_met = super().settle(clues)
        self._is_settling = False
        if not can_be_met:
            clue = next(c for c, need in enumerate(self.needs) if not 0 <= need <= self.rooms[c])
            step = TraceStep("conflict", self._number, len(self._decided))
            self._trace.add(step._replace(clue=self._sources[clue]))
        return can_be_met

    def solved(self, values: list[int]) -> list[int]:
        self._trace.add(TraceStep("solution", self._number, len(self._decided), (), sum(values)))
        return values
