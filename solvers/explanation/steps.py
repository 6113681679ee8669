"""The order of the steps: always the easiest kind that proves anything more."""

import heapq
from collections import deque
from collections.abc import Collection, Iterator, Mapping

from mines.game import Constraint
from mines.game.grid import Cell, cell_name
from mines.solvers.explanation import wording
from mines.solvers.explanation.cores import Core
from mines.solvers.explanation.easy import one_clue_step, pair_proves, two_clue_step
from mines.solvers.explanation.knowledge import Knowledge, components
from mines.solvers.explanation.proof import Kind, Step
from mines.solvers.explanation.several import several_clue_step, smallest_core
from mines.solvers.explanation.total import total_step
from mines.solvers.limits import Deadline


class Reasoner:
    """Takes steps until the cells that are proven are all settled."""

    def __init__(
        self, knowledge: Knowledge, proven: Mapping[Cell, bool], deadline: Deadline
    ) -> None:
        self._knowledge = knowledge
        self._deadline = deadline
        self._unexplained = {c: mine for c, mine in proven.items() if c not in knowledge.settled}
        self._to_read = deque(knowledge.clues)  # clues that may prove something alone
        self._to_pair = set(knowledge.clues)  # clues not yet compared with their neighbours
        self._pairs: list[tuple[tuple[bool, int], Cell, Cell]] = []  # a heap, easiest first
        self._cores: dict[frozenset[Constraint], Core | None] = {}  # by component

    def steps(self, until: Collection[Cell] = ()) -> Iterator[Step]:
        """The steps in order. Once a cell of `until` is proven, only one-clue steps follow."""
        for cell in self._knowledge.trusted:
            yield Step(Kind.FLAG, {cell: True}, (), (), wording.trusted_flag(cell))
        arrived = any(cell in until for cell in self._knowledge.trusted)
        while self._unexplained:
            self._deadline.check()
            step = self._one_clue()
            if step is None and arrived:
                return
            step = step or self._two_clues() or self._several_clues() or self._total()
            yield self._with_crop_note(step)
            self._take(step)
            arrived = arrived or any(cell in until for cell in step.proves)

    def _take(self, step: Step) -> None:
        changed = self._knowledge.settle(step.proves)
        self._to_read += changed
        self._to_pair.update(changed)
        for cell in step.proves:
            self._unexplained.pop(cell, None)  # it is not there if `prove` was cut short

    def _with_crop_note(self, step: Step) -> Step:
        knowledge = self._knowledge
        if knowledge.position.cropped:
            for cell in (cell for place in step.clues for cell in knowledge.clues[place].cells):
                if not knowledge.on_board(cell) and cell_name(cell) in step.text:
                    return step._replace(text=f"{step.text} {wording.beyond_crop(cell)}")
        return step

    def _one_clue(self) -> Step | None:
        while self._to_read:
            clue = self._knowledge.clues.get(self._to_read.popleft())
            if clue and (step := one_clue_step(self._knowledge, clue)):
                return step
        return None

    def _two_clues(self) -> Step | None:
        clues = self._knowledge.clues
        for place in self._to_pair & clues.keys():
            self._find_pairs(clues[place])
        self._to_pair.clear()
        while self._pairs:
            _, heavy, light = heapq.heappop(self._pairs)
            if heavy not in clues or light not in clues:
                continue
            if step := two_clue_step(self._knowledge, clues[heavy], clues[light]):
                return step
        return None

    def _find_pairs(self, clue: Constraint) -> None:
        self._deadline.check()
        knowledge = self._knowledge
        for place in {place for cell in clue.cells for place in knowledge.touching[cell]}:
            other = knowledge.clues[place]
            for heavy, light in ((clue, other), (other, clue)):
                if proves := pair_proves(knowledge, heavy, light):
                    # A safe cell is worth more than a mine, and small numbers are easier to see.
                    rank = all(proves.values()), knowledge.shown(heavy) + knowledge.shown(light)
                    heapq.heappush(self._pairs, (rank, heavy.clue, light.clue))

    def _several_clues(self) -> Step | None:
        known, self._cores = self._cores, {}
        for part in components(self._knowledge.clues.values()):
            key = frozenset(part)
            self._cores[key] = (
                known[key]
                if key in known
                else smallest_core(part, self._unexplained, self._deadline)
            )
        cores = [core for core in self._cores.values() if core]
        if not cores:
            return None
        best = min(cores, key=Core.effort)
        return several_clue_step(self._knowledge, best, self._deadline)

    def _total(self) -> Step:
        mine_count = self._knowledge.position.mine_count
        assert mine_count is not None, "without a total, the clues prove every proven cell"
        return total_step(self._knowledge, self._unexplained, mine_count, self._deadline)
