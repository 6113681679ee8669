"""minesweepr's JSON rules: sums over named cells, with no word on where the cells are."""

from typing import Any, NamedTuple

from mines.game.errors import InputError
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
    from mines.game.formats.base.schemas import RuleFields

    fields = RuleFields.of(document)
    cells, named = fields.total_cells, len({name for rule in fields.rules for name in rule.cells})
    if cells is not None and cells < named:
        raise InputError(f'the rules name {named} cells, but "total_cells" is {cells}')
    sums = [(rule.cells, rule.num_mines) for rule in fields.rules]
    others = None if cells is None else cells - named
    return Rules(sums, fields.total_mines, others, fields.mine_prob)
