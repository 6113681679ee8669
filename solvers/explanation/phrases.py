"""The small pieces that sentences are built from."""

from collections.abc import Collection, Iterable, Mapping

from mines.game import Constraint
from mines.game.grid import Cell, cell_name
from mines.game.wording import counted, listed
from mines.solvers.explanation.knowledge import Knowledge

_MOST_CELLS_NAMED = 12


def cells(which: Iterable[Cell]) -> str:
    """The cells by name, in row order. A long list is cut short."""
    ordered = sorted(which)
    if len(ordered) <= _MOST_CELLS_NAMED:
        return listed([cell_name(cell) for cell in ordered])
    return listed([*map(cell_name, ordered[:4]), f"{len(ordered) - 4} more"])


def agree(number: int, singular: str, plural: str) -> str:
    return singular if number == 1 else plural


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def are(which: Collection[Cell], mine: bool) -> str:
    """Such as "(0,1) is safe" or "(0,1) and (0,2) are mines"."""
    value = agree(len(which), "a mine", "mines") if mine else "safe"
    return f"{cells(which)} {agree(len(which), 'is', 'are')} {value}"


def values(proven: Mapping[Cell, bool]) -> str:
    """The mines among `proven`, then its safe cells."""
    groups = {mine: [cell for cell in proven if proven[cell] == mine] for mine in (True, False)}
    return ", and ".join(are(group, mine) for mine, group in groups.items() if group)


def name(knowledge: Knowledge, clue: Constraint) -> str:
    return f"the {knowledge.shown(clue)} at {cell_name(clue.clue)}"


def names(knowledge: Knowledge, clues: Iterable[Constraint]) -> str:
    return listed([name(knowledge, clue) for clue in sorted(clues)])


def needs(knowledge: Knowledge, clue: Constraint) -> str:
    """Such as "needs 2 mines" or "has 1 known mine and needs 2 more"."""
    if known := knowledge.shown(clue) - clue.mine_count:
        return f"has {counted(known, 'known mine')} and needs {clue.mine_count or 'no'} more"
    return f"needs {counted(clue.mine_count, 'mine')}"


def amount(knowledge: Knowledge, clue: Constraint) -> str:
    """What a clue needs, in short: "2", or "2 more" if it has known mines."""
    return f"{clue.mine_count}{' more' if clue.mine_count < knowledge.shown(clue) else ''}"


def each_needs(knowledge: Knowledge, clues: Iterable[Constraint]) -> str:
    """Such as "the 1 at (0,0) needs 1 and the 3 at (0,3) needs 2 more"."""
    return listed([f"{name(knowledge, c)} needs {amount(knowledge, c)}" for c in sorted(clues)])
