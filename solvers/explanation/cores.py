"""Minimal sets of clues."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mines.game import Constraint
from mines.game.grid import Cell
from mines.solvers.explanation.knowledge import clues_by_cell

# Whether these clues make this cell a mine (True), or safe (False).
Forces = Callable[[Sequence[Constraint], Cell, bool], bool]


class Core(NamedTuple):
    """Clues, and cells that follow from them."""

    clues: tuple[Constraint, ...]
    proves: dict[Cell, bool]

    def effort(self) -> tuple[int, bool]:
        """Orders cores: fewer clues first, then those that prove a safe cell."""
        return len(self.clues), all(self.proves.values())


def distinct_targets(clues: Sequence[Constraint], proven: Mapping[Cell, bool]) -> list[Cell]:
    """One proven cell from each set that touches the same clues, and so has the same proofs."""
    touching = clues_by_cell(clues)
    return list({tuple(touching[c]): c for c in sorted(touching) if c in proven}.values())


def shrink(core: Core, forces: Forces) -> Core:
    """Drop each clue that the proof of the core's one cell can do without, last first."""
    [(cell, mine)] = core.proves.items()
    kept = list(core.clues)
    for index in reversed(range(len(kept))):
        if forces(kept[:index] + kept[index + 1 :], cell, mine):
            del kept[index]
    return Core(tuple(sorted(kept)), core.proves)


def minimal_for(
    clues: tuple[Constraint, ...], candidates: Mapping[Cell, bool], forces: Forces
) -> Core:
    """`clues`, with those of `candidates` that follow from them and from no fewer."""
    touching = clues_by_cell(clues)
    fewer = [clues[:index] + clues[index + 1 :] for index in range(len(clues))]
    verdicts: dict[tuple[Cell, ...], bool] = {}  # one for all cells that touch the same clues
    proves = {}
    for cell, mine in sorted(candidates.items()):
        key = tuple(touching.get(cell, ()))
        if key not in verdicts:
            verdicts[key] = forces(clues, cell, mine) and not any(
                forces(subset, cell, mine) for subset in fewer
            )
        if verdicts[key]:
            proves[cell] = mine
    return Core(clues, proves)
