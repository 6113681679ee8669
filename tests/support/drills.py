"""A checker of drills. It shares no logic with the explainer, the counters or the drills.

It reads a drill's JSON, and finds what is proven by listing every way to place the mines.
"""

from itertools import combinations, product

PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1")


def faults(drill, topic):
    """Everything that is wrong with a drill of this topic, as it was dealt."""
    grid = {(r, c): s for r, row in enumerate(drill["position"]) for c, s in enumerate(row)}
    flags = {cell for cell in grid if grid[cell] == "F"}
    hidden = {cell for cell in grid if grid[cell] == "?"}
    clues = _clues(grid, trusted=flags)
    safe, mines = _proven(_clues(grid, set()).values(), hidden | flags, drill["mine_count"])
    if (safe, mines) != (_cells(drill["safe"]), _cells(drill["certain_mines"])):
        yield "the answer is not what the clues and the total prove"
    if not flags <= mines:
        yield "a flag is not proven"
    by_one = [_proven([clue]) for clue in clues.values()]
    by_two = [_proven(pair) for pair in combinations(clues.values(), 2) if pair[0][0] & pair[1][0]]
    ladder = {
        "one-clue": by_one,
        "two-clues": by_two,
        "several-clues": [_proven(clues.values())],
        "total": [(safe, mines - flags)],
        "guess": [],
    }
    kind = "two-clues" if topic in PATTERNS else topic
    for easier in list(ladder)[: list(ladder).index(kind)]:
        if any(cells for proven in ladder[easier] for cells in proven):
            yield f"a step of the easier kind {easier} is left"
    if kind != "guess" and not any(found for found, _ in ladder[kind]):
        yield "no step of its own kind proves a safe cell"
    shown, window = (
        [step["cell"] for step in drill["explanations"] + drill["guesses"][:1]],
        drill["window"],
    )
    for step in drill["explanations"]:
        named = [clues[tuple(clue)] for clue in step["clues"]]
        total = (hidden, drill["mine_count"] - len(flags)) if step["uses_total"] else ()
        if tuple(step["cell"]) not in _proven(named, *total)[step["mine"]]:
            yield "its explanation does not hold"
        if topic in PATTERNS and not _in_pattern(step["clues"], clues, topic):
            yield "its clues do not form the pattern"
        shown += [near for clue in step["clues"] for near in _around(clue, grid)]
    for row, col in shown + (list(hidden) if kind == "total" else []):
        if not (0 <= row - window["top"] < window["height"]):
            yield "its window lacks a row"
        if not (0 <= col - window["left"] < window["width"]):
            yield "its window lacks a column"


def _cells(listed):
    return set(map(tuple, listed))


def _around(cell, grid):
    return {(cell[0] + r, cell[1] + c) for r, c in product((-1, 0, 1), repeat=2)} & grid.keys()


def _clues(grid, trusted):
    """For each number that touches an unknown cell: those cells, and the mines among them."""
    clues = {}
    for cell in (cell for cell in grid if grid[cell].isdigit()):
        unopened = {near for near in _around(cell, grid) if not grid[near].isdigit()}
        if unopened - trusted:
            clues[cell] = unopened - trusted, int(grid[cell]) - len(unopened & trusted)
    return clues


def _in_pattern(pair, clues, pattern):
    """Whether a straight line of clues with these needs goes through both of `pair`."""
    needs = list(map(int, pattern.split("-")))
    for (down, right), (row, col) in product([(0, 1), (0, -1), (1, 0), (-1, 0)], clues):
        line = [(row + i * down, col + i * right) for i in range(len(needs))]
        if _cells(pair) <= set(line) and [clues.get(c, (0, 0))[1] for c in line] == needs:
            return True
    return False


def _proven(clues, unknown=frozenset(), total=None):
    """The safe cells and the mines, by the clues alone or with `total` mines among `unknown`."""
    parts = [_ways(part) for part in _parts(list(clues))]
    if free := unknown - {cell for cells, _ in clues for cell in cells}:
        some = {(cell, value) for cell in free for value in (0, 1)}
        ends = {0: {(cell, 0) for cell in free}, len(free): {(cell, 1) for cell in free}}
        parts.append(dict.fromkeys(range(len(free)), some) | ends)
    seen = set()
    for part in parts:
        sums = {0}
        for other in (other for other in parts if other is not part):
            sums = {so_far + count for so_far in sums for count in other}
        seen.update(*(part[count] for count in part if total is None or total - count in sums))
    return tuple({c for c, v in seen if v == value and (c, 1 - v) not in seen} for value in (0, 1))


def _parts(clues):
    """The clues in sets that share no cell, each in an order in which they overlap."""
    while clues:
        part = [clues.pop()]
        for cells, _ in part:
            part += [clue for clue in clues if clue[0] & cells]
            clues = [clue for clue in clues if not clue[0] & cells]
        yield part


def _ways(clues):
    """For each number of mines that meets the clues, the values that each cell can have."""
    ways, placed = [frozenset()], set()
    for cells, need in clues:
        fresh = cells - placed
        placed |= cells
        ways = [
            way.union(more)
            for way in ways
            if len(way & cells) <= need
            for more in combinations(fresh, need - len(way & cells))
        ]
    by_count = {}
    for way in ways:
        by_count.setdefault(len(way), set()).update((cell, int(cell in way)) for cell in placed)
    return by_count
