"""A checker of explanations. It shares no logic with the explainer or the counters.

It reads the grid itself, and asks only whether mines can be placed: by trying both values of
each cell, or through CP-SAT where the mine total makes that too slow.
"""

from functools import cache

from mines.game import FLAG


def faults(position, explanations, trust_flags=False):
    """Everything that is wrong with a list of explanations, given as their JSON."""
    grid = position.cells.tolist()
    hidden = [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value < 0]
    earlier = {}
    for entry in explanations:
        cell, mine = tuple(entry["cell"]), entry["mine"]
        clues = [tuple(clue) for clue in entry["clues"]]
        uses = [tuple(used) for used in entry["uses"]]
        if cell in earlier or grid[cell[0]][cell[1]] >= 0:
            yield f"{cell} is open, or explained twice"
        elif any(used not in earlier for used in uses):
            yield f"{cell} uses a cell that is not explained before it"
        elif any(grid[r][c] < 0 for r, c in clues):
            yield f"{cell} names a clue that is not open"
        elif not (trust_flags and mine and not clues and grid[cell[0]][cell[1]] == FLAG):
            given = {used: earlier[used] for used in uses} | {cell: not mine}
            sums = [_less(_unopened_around(position, c), grid[c[0]][c[1]], given) for c in clues]
            total = _less(hidden, position.mine_count, given) if entry["uses_total"] else None
            if _can_place(sums, total):
                yield f"{cell} does not follow from what it names"
            if not all(_can_place(sums[:i] + sums[i + 1 :], total) for i in range(len(sums))):
                yield f"{cell} follows from fewer clues"
            if total and not _can_place(sums, None):
                yield f"{cell} follows without the total"
        earlier[cell] = mine


def _unopened_around(position, clue):
    top, bottom, left, right = (s in position.cropped for s in ("top", "bottom", "left", "right"))
    return [
        (r, c)
        for r in range(max(clue[0] - 1, -top), min(clue[0] + 2, position.height + bottom))
        for c in range(max(clue[1] - 1, -left), min(clue[1] + 2, position.width + right))
        if not (0 <= r < position.height and 0 <= c < position.width) or position.cells[r, c] < 0
    ]


def _less(cells, mines, given):
    """The statement that `cells` hold `mines`, without the cells whose value is given."""
    return frozenset(cells).difference(given), mines - sum(given.get(c, 0) for c in cells)


def _can_place(sums, total):
    if total is None:
        return _by_trial(sums)
    named = frozenset().union(*(cells for cells, _ in sums))
    return _by_cpsat(tuple(sums), named, len(total[0] - named), total[1])


def _by_trial(sums):
    if not all(0 <= mines <= len(cells) for cells, mines in sums):
        return False
    unmet = [cells for cells, _ in sums if cells]
    if not unmet:
        return True
    cell = min(min(unmet, key=len))
    return any(_by_trial([_less(*s, {cell: value}) for s in sums]) for value in (0, 1))


@cache
def _by_cpsat(sums, named, others, total):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    is_mine = {cell: model.new_bool_var("") for cell in named}
    for cells, mines in sums:
        model.add(sum(is_mine[cell] for cell in cells) == mines)
    model.add(sum(is_mine.values()) + model.new_int_var(0, others, "") == total)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    return {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}[solver.solve(model)]
