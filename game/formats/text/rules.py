"""minesweepr's JSON rules: sums over named cells, with no word on where the cells are."""

from typing import Any, NamedTuple

from mines.game.errors import InputError
from mines.game.formats.base.documents import as_list, whole_number
from mines.game.remedies import Action, Message


class Rules(NamedTuple):
    sums: list[tuple[list[str], int]]  # cells, and the mines among them
    mine_count: int | None
    other_cells: int | None  # those that are in no sum
    density: float | None


class NoPositionError(InputError):
    """The input holds `rules` in place of a position. Counting needs no more."""

    def __init__(self, rules: Rules) -> None:
        cause = 'the JSON holds minesweepr\'s "rules", which do not say where cells are'
        super().__init__(Message(cause, Action.SOLVE_RULES))
        self.rules = rules

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.rules,)


def parse_rules(document: dict[str, Any]) -> Rules:
    sums = [_sum(rule) for rule in as_list(document["rules"], "rules")]
    total, cells = (
        None if document.get(key) is None else whole_number(document[key], key)
        for key in ("total_mines", "total_cells")
    )
    named = len({name for names, _ in sums for name in names})
    if cells is not None and cells < named:
        raise InputError(f'the rules name {named} cells, but "total_cells" is {cells}')
    density = document.get("mine_prob")
    if density is not None and not (isinstance(density, float) and 0 < density < 1):
        raise InputError('in the JSON, "mine_prob" must be a number above 0 and below 1')
    return Rules(sums, total, None if cells is None else cells - named, density)


def _sum(rule: object) -> tuple[list[str], int]:
    match rule:
        case {"cells": [*names], "num_mines": mines} if all(type(n) in (str, int) for n in names):
            return list(map(str, names)), whole_number(mines, "num_mines")
    raise InputError('in the JSON, each rule must have "num_mines" and a list of names, "cells"')
