"""Each kind of counting argument as sentences that a player can check on the board."""

from collections.abc import Collection, Mapping, Sequence

from mines.game import Constraint
from mines.game.grid import Cell, cell_name
from mines.game.wording import counted, listed
from mines.solvers.explanation.balance import Balance
from mines.solvers.explanation.knowledge import Knowledge
from mines.solvers.explanation.phrases import (
    agree,
    amount,
    are,
    capital,
    cells,
    each_needs,
    name,
    names,
    needs,
    values,
)


def trusted_flag(cell: Cell) -> str:
    return f"The flag at {cell_name(cell)} is taken on trust."


def full(knowledge: Knowledge, clue: Constraint, mines: Sequence[Cell]) -> str:
    """A clue that needs no more mines."""
    reason = "touches no mine"
    if mines:
        reason = f"already has its {agree(len(mines), 'mine', 'mines')} at {cells(mines)}"
    return f"{capital(name(knowledge, clue))} {reason}, so {are(clue.cells, False)}."


def no_room(knowledge: Knowledge, clue: Constraint, safe: Sequence[Cell]) -> str:
    """A clue that needs every cell that it has left."""
    shown = knowledge.shown(clue)
    text = f"{name(knowledge, clue)} touches only {counted(shown, 'hidden cell')}"
    if safe:
        text += f" besides the safe {cells(safe)}"
    if shown == clue.mine_count:
        return f"{capital(text)}, so {are(clue.cells, True)}."
    every = "both" if shown == 2 else "all"
    return f"{capital(text)}, so {every} are mines, including {cells(clue.cells)}."


def pair(knowledge: Knowledge, heavy: Constraint, light: Constraint) -> str:
    return _plain(knowledge, Balance((heavy,), (light,)))


def pattern(knowledge: Knowledge, pattern_name: str, line: Sequence[Constraint]) -> str:
    if all(knowledge.shown(clue) == clue.mine_count for clue in line):
        return f"This is the {pattern_name} pattern."
    return f"With the known mines taken off, this is the {pattern_name} pattern."


def beyond_crop(cell: Cell) -> str:
    return f"A cell off the grid, such as {cell_name(cell)}, is beyond the crop."


def is_plain(balance: Balance) -> bool:
    """Whether no cell counts twice on one side, so that a side's sum is a number of mines."""
    return all(len(_cells_of(side)) == sum(len(c.cells) for c in side) for side in balance)


def count(knowledge: Knowledge, balance: Balance) -> str:
    """A balance of clues alone."""
    if is_plain(balance):
        return _plain(knowledge, balance)
    return _two_sums(knowledge, balance, balance.weights(), ((), ()))


def total_count(
    knowledge: Knowledge, balance: Balance, total_sign: int, weights: Mapping[Cell, int], left: int
) -> str:
    """A balance that adds or takes away the `left` mines that are not yet known."""
    along, against = balance if total_sign > 0 else reversed(balance)
    opening = mines_left(knowledge, left)
    if along:
        both = ([left], ()) if total_sign > 0 else ((), [left])
        return f"{opening} {_two_sums(knowledge, balance, weights, both)}"
    outside = [cell for cell, weight in weights.items() if weight == total_sign]
    if not against:
        if total_sign < 0:
            return f"{opening} No mine is left for any other cell, so {are(outside, False)}."
        room = f"Only {counted(left, 'cell')} can hold {agree(left, 'it', 'them')}"
        return f"{opening} {room}, so {are(outside, True)}."
    twice = {cell: abs(weight) for cell, weight in weights.items() if weight != total_sign}
    argument = _fills_the_rest if total_sign > 0 else _takes_them_all
    return f"{opening} {argument(knowledge, against, outside, twice)}"


def mines_left(knowledge: Knowledge, left: int) -> str:
    total = knowledge.position.mine_count or 0
    if left == total:
        return f"The board has {counted(total, 'mine')}."
    if left == 0:
        return f"{agree(total, 'The only mine is', f'All {total} mines are')} known."
    known = total - left
    return (
        f"Of the {total} mines, {known} {agree(known, 'is', 'are')} known "
        f"and {left} {agree(left, 'is', 'are')} left."
    )


def _cells_of(clues: Sequence[Constraint]) -> set[Cell]:
    return {cell for clue in clues for cell in clue.cells}


def _need(clues: Sequence[Constraint]) -> int:
    return sum(clue.mine_count for clue in clues)


def _side(knowledge: Knowledge, clues: Sequence[Constraint]) -> str:
    """What clues that share no cell need."""
    if len(clues) == 1:
        return f"{name(knowledge, clues[0])} {needs(knowledge, clues[0])}"
    return f"{each_needs(knowledge, clues)}. {_together(clues)}"


def _together(clues: Sequence[Constraint]) -> str:
    return f"They share no cell, so together they hold {counted(_need(clues), 'mine')}"


def _also_touch(knowledge: Knowledge, cell_count: int, clues: Sequence[Constraint]) -> str:
    """That the cells just named all touch `clues`, and what those need."""
    if len(clues) > 1:
        options = [f"{name(knowledge, c)}, which needs {amount(knowledge, c)}" for c in clues]
        return f"Each of those cells also touches {', or '.join(options)}. {_together(clues)}."
    subject = {1: "That cell also touches", 2: "Both also touch"}.get(cell_count, "All also touch")
    return f"{subject} {name(knowledge, clues[0])}, which {needs(knowledge, clues[0])}."


def _plain(knowledge: Knowledge, balance: Balance) -> str:
    """A balance in which no cell counts twice on one side."""
    heavy, light = balance
    shared = _cells_of(heavy) & _cells_of(light)
    mines, safe = _cells_of(heavy) - shared, _cells_of(light) - shared
    inner, outer = (light, heavy) if mines else (heavy, light)
    first = capital(_side(knowledge, inner))
    second = _also_touch(knowledge, len(shared), outer)
    its = agree(len(outer), "its", "their")
    where = f"{agree(len(shared), 'at', 'among')} {cells(shared)}"
    if not mines:
        third = f"That leaves none for {its} other cells, so {are(safe, False)}."
        return f"{first}, {where}. {second} {third}"
    third = f"{_one_each(its, mines)}, so {are(mines, True)}."
    if not safe:
        return f"{first}, {where}. {second} That leaves {third}"
    most = _need(light)
    allows = agree(len(light), "so it allows", "and allow")
    return (
        f"{first}, {allows} at most {most} {where}. {second} "
        f"That leaves at least {third} The shared "
        f"{agree(len(shared), 'cell', 'cells')} must hold the other {most}, "
        f"which fills {names(knowledge, light)}, "
        f"so {are(safe, False)}."
    )


def _one_each(whose: str, mines: Collection[Cell]) -> str:
    count = len(mines)
    return f"{count} for {whose} {agree(count, 'only other cell', f'{count} other cells')}"


def _takes_them_all(
    knowledge: Knowledge, clues: Sequence[Constraint], safe: list[Cell], twice: Mapping[Cell, int]
) -> str:
    """Clues that need every mine that is left."""
    if not twice:
        return (
            f"{capital(_side(knowledge, clues))}. No mine is left for any other cell, "
            f"so {are(safe, False)}."
        )
    text = (
        f"{capital(each_needs(knowledge, clues))}, which makes {_need(clues)}. "
        f"They overlap only at {cells(twice)}, where a mine serves more than one of them, so they "
        f"need at least {counted(_need(clues) - sum(twice.values()), 'mine')}: all that are left. "
        f"So {are(twice, True)}"
    )
    return text + (f", and no mine is left for other cells: {are(safe, False)}." if safe else ".")


def _fills_the_rest(
    knowledge: Knowledge, clues: Sequence[Constraint], mines: list[Cell], twice: Mapping[Cell, int]
) -> str:
    """Clues that hold so few mines that every other cell is needed."""
    if twice:
        text = (
            f"{capital(each_needs(knowledge, clues))}, so they hold at most {_need(clues)}, "
            "and fewer if one mine serves two of them."
        )
    else:
        text = f"{capital(_side(knowledge, clues))}."
    if mines:
        least = "at least " if twice else ""
        text += f" That leaves {least}{_one_each('the', mines)}, so {are(mines, True)}."
    else:
        text += " There is no other cell."
    if twice:
        text += (
            f" The clues must hold the full {_need(clues)}, so no mine is where they overlap: "
            f"{are(twice, False)}."
        )
    return text


def _two_sums(
    knowledge: Knowledge,
    balance: Balance,
    weights: Mapping[Cell, int],
    left: tuple[Sequence[int], Sequence[int]],
) -> str:
    """Any balance, as a sum. `left` has the mines that are left, on the side where they count."""
    sums, sides = [], []
    for clues, extra in zip(balance, left, strict=True):
        terms = [each_needs(knowledge, clues)] if clues else []
        terms += [f"all the undecided cells hold {number}" for number in extra]
        sums.append(_need(clues) + sum(extra))
        in_all = f": {sums[-1]} in all" if len(clues) + len(extra) > 1 else ""
        sides.append(", and ".join(terms) + in_all)
    gap = sums[0] - sums[1]
    first = {cell: weight for cell, weight in weights.items() if weight > 0}
    second = {cell: -weight for cell, weight in weights.items() if weight < 0}
    extras = [
        f"the {side} also counts {_times(extra)}"
        for extra, side in ((first, "first"), (second, "second"))
        if extra
    ]
    outcome = (
        f"The first is {gap} higher, which takes all its extra cells"
        if gap
        else "Yet they are equal"
    )
    if gap and second:
        outcome += " and none of the second's"
    proven = {cell: weight > 0 for cell, weight in weights.items()}
    return (
        f"Compare two sums, in which a cell may count more than once. First, {sides[0]}. "
        f"Second, {sides[1]}. Both count the same cells equally often, except that "
        f"{', and '.join(extras)}. {outcome}, so {values(proven)}."
    )


def _times(weights: Mapping[Cell, int]) -> str:
    parts = []
    for weight in sorted(set(weights.values())):
        often = {1: "", 2: " twice"}.get(weight, f" {weight} times")
        parts.append(cells(cell for cell in weights if weights[cell] == weight) + often)
    return listed(parts, "as well as")
