"""Proofs from one clue, and from two that overlap."""

from mines.game import Constraint
from mines.game.grid import SQUARE, TORUS, Cell
from mines.solvers.explanation import wording
from mines.solvers.explanation.knowledge import Knowledge
from mines.solvers.explanation.proof import Kind, Step


def one_clue_step(knowledge: Knowledge, clue: Constraint) -> Step | None:
    """The step from a clue that needs none of its cells, or all of them."""
    if 0 < clue.mine_count < len(clue.cells):
        return None
    mine = clue.mine_count > 0
    proves = {cell: mine for cell in clue.cells if knowledge.on_board(cell)}
    if not proves:
        return None
    # Only mines can fill a clue, and only safe cells can leave it without room.
    uses = tuple(c for c in knowledge.settled_around([clue]) if knowledge.settled[c] != mine)
    text = (wording.no_room if mine else wording.full)(knowledge, clue, uses)
    return Step(Kind.ONE_CLUE, proves, (clue.clue,), uses, text)


def pair_proves(knowledge: Knowledge, heavy: Constraint, light: Constraint) -> dict[Cell, bool]:
    """What follows if `heavy` needs as many more mines than `light` as it has cells of its own.

    Those cells are then mines, and the cells that `light` has to itself are safe. Two clues
    prove nothing in any other way.
    """
    own = [cell for cell in heavy.cells if cell not in light.cells]
    if heavy.mine_count - light.mine_count != len(own):
        return {}
    values = {cell: False for cell in light.cells if cell not in heavy.cells}
    values.update(dict.fromkeys(own, True))
    return {cell: mine for cell, mine in values.items() if knowledge.on_board(cell)}


def two_clue_step(knowledge: Knowledge, heavy: Constraint, light: Constraint) -> Step | None:
    proves = pair_proves(knowledge, heavy, light)
    if not proves:
        return None
    text, pattern = wording.pair(knowledge, heavy, light), None
    if line := _pattern_line(knowledge, heavy, light):
        pattern = "-".join(str(clue.mine_count) for clue in line)
        text += f" {wording.pattern(knowledge, pattern, line)}"
    clues = tuple(sorted([heavy.clue, light.clue]))
    uses = knowledge.settled_around(line or [heavy, light])
    return Step(Kind.TWO_CLUES, proves, clues, uses, text, pattern)


def _pattern_line(knowledge: Knowledge, heavy: Constraint, light: Constraint) -> list[Constraint]:
    """The line of clues that gives the pair its name, such as 1-2-1. Empty if it has none."""
    (row, col), (light_row, light_col) = heavy.clue, light.clue
    down, right = row - light_row, col - light_col
    if knowledge.position.grid not in (SQUARE, TORUS):  # the names are for three cells along a wall
        return []
    if abs(down) + abs(right) != 1 or light.mine_count != 1:
        return []
    line = [light, heavy]
    for distance in (1, 2):
        following = knowledge.clues.get((row + distance * down, col + distance * right))
        if following is None:
            break
        line.append(following)
        needs = [clue.mine_count for clue in line]
        if needs in ([1, 2, 1], [1, 2, 2, 1]) and _faces_a_wall(line[1:-1], axis=abs(down)):
            return line
    return line[:2]


def _faces_a_wall(clues: list[Constraint], axis: int) -> bool:
    """Whether all the cells of `clues` lie in one row (axis 0) or one column (axis 1)."""
    return len({cell[axis] for clue in clues for cell in clue.cells}) == 1
