"""Proofs that need the mine total."""

from collections.abc import Iterator, Mapping

from mines.game import Constraint
from mines.game.grid import Cell
from mines.solvers.explanation import wording
from mines.solvers.explanation.balance import Balance, find_balance
from mines.solvers.explanation.cores import Core, distinct_targets, minimal_for, shrink
from mines.solvers.explanation.knowledge import Knowledge, components
from mines.solvers.explanation.proof import Kind, Step
from mines.solvers.explanation.refutation import refute
from mines.solvers.explanation.sums import Sums
from mines.solvers.limits import Deadline

_CORES_TO_SHRINK = 4


def total_step(
    knowledge: Knowledge, proven: Mapping[Cell, bool], mine_count: int, deadline: Deadline
) -> Step:
    """A step for some of `proven`, of which the clues alone prove none."""
    cells = knowledge.unsettled()
    sums = Sums(mine_count - sum(knowledge.settled.values()), len(cells), deadline)
    parts = components(knowledge.clues.values())
    found = _count(knowledge, parts, cells, proven, sums, deadline)
    core, text = found or _suppose(knowledge, parts, proven, sums, deadline)
    places = tuple(clue.clue for clue in core.clues)
    return Step(Kind.TOTAL, core.proves, places, tuple(sorted(knowledge.settled)), text)


def _count(
    knowledge: Knowledge,
    parts: list[tuple[Constraint, ...]],
    cells: list[Cell],
    proven: Mapping[Cell, bool],
    sums: Sums,
    deadline: Deadline,
) -> tuple[Core, str] | None:
    """The plainest balance with the total that is a minimal proof of some cell."""
    unconstrained = [cell for cell in cells if cell not in knowledge.touching]
    for may_mix in (False, True):
        balances = [
            (balance, sign)
            for sign in (-1, 1)
            # A cell that touches no clue cannot cancel, so it must have the value of its sign.
            if all(proven.get(cell) == (sign > 0) for cell in unconstrained)
            for balance in _balances(parts, proven, sign, may_mix, bool(unconstrained), deadline)
        ]
        balances.sort(key=lambda entry: (not wording.is_plain(entry[0]), len(entry[0].clues)))
        for balance, sign in balances:
            weights = balance.weights(dict.fromkeys(cells, sign))
            values = {cell: weight > 0 for cell, weight in weights.items()}
            core = minimal_for(balance.clues, values, sums.forces)
            if core.proves:
                return core, wording.total_count(knowledge, balance, sign, weights, sums.mines_left)
    return None


def _balances(
    parts: list[tuple[Constraint, ...]],
    proven: Mapping[Cell, bool],
    total_sign: int,
    may_mix: bool,
    has_unconstrained: bool,
    deadline: Deadline,
) -> Iterator[Balance]:
    """Balances of the whole board, put together from one of each component."""
    signs = (1, -1) if may_mix else (-total_sign,)

    def search(part: tuple[Constraint, ...], target: Cell | None) -> Balance | None:
        deadline.check()
        return find_balance(part, proven, target, len(part), total_sign, signs)

    def joined(pieces: list[Balance]) -> Balance:
        added = sorted(clue for piece in pieces for clue in piece.added)
        taken = sorted(clue for piece in pieces for clue in piece.taken)
        return Balance(tuple(added), tuple(taken))

    pieces = []
    for part in parts:
        if (piece := search(part, None)) is None:
            return
        pieces.append(piece)
    yield joined(pieces)
    if not has_unconstrained:  # every cell may have cancelled, so ask for one that does not
        for index, part in enumerate(parts):
            for target in distinct_targets(part, proven):
                if piece := search(part, target):
                    yield joined([*pieces[:index], piece, *pieces[index + 1 :]])


def _suppose(
    knowledge: Knowledge,
    parts: list[tuple[Constraint, ...]],
    proven: Mapping[Cell, bool],
    sums: Sums,
    deadline: Deadline,
) -> tuple[Core, str]:
    """A proof by contradiction, for when no balance will do."""
    clues = tuple(clue for part in parts for clue in part)
    unconstrained = [cell for cell in proven if cell not in knowledge.touching]
    targets = sorted(unconstrained[:1] + distinct_targets(clues, proven), key=proven.__getitem__)
    cores = [
        shrink(Core(clues, {cell: proven[cell]}), sums.forces)
        for cell in targets[:_CORES_TO_SHRINK]
    ]
    best = min(cores, key=Core.effort)
    [target] = best.proves
    refutation = refute(knowledge, Core(best.clues, dict(proven)), target, sums, deadline)
    return Core(best.clues, refutation.proves), refutation.text
