"""A second opinion on an answer, from CP-SAT on the raw constraints.

All backends share the reduction and the combination, so a mistake there would fool them alike.
This uses neither.
"""

from collections.abc import Collection

from ortools.sat.python import cp_model

from mines.game import Position
from mines.game.grid import Cell, cells_where
from mines.solvers.backends.cpsat import FOR_LONG_SUMS, add_sum, build_model, new_solver, solve
from mines.solvers.exact.conflict import statements
from mines.solvers.limits import Deadline


class RawModel:
    """A Boolean for each cell that a clue touches, and one integer for the mines on the rest."""

    def __init__(self, position: Position, trust_flags: bool) -> None:
        equations = [(c.cells, c.mine_count) for c in statements(position, trust_flags)]
        cells = dict.fromkeys(cell for cells, _ in equations for cell in cells)
        self._index = {cell: index for index, cell in enumerate(cells)}
        self._rest = {cell for cell in cells_where(position.cells < 0) if cell not in cells}
        self._model = build_model(
            [1] * len(cells) + [len(self._rest)],
            [([self._index[cell] for cell in cells], mines) for cells, mines in equations],
        )
        if position.mine_count is not None:
            add_sum(self._model, range(len(cells) + 1), position.mine_count, position.mine_count)

    def has_layout(self, deadline: Deadline) -> bool:
        return solve(new_solver(**FOR_LONG_SUMS), self._model, deadline)

    def refute(
        self, safe: Collection[Cell], mines: Collection[Cell], deadline: Deadline
    ) -> Cell | None:
        """A cell that some layout shows to be wrongly called safe or a mine, if there is one."""
        model = self._model.clone()
        rest = model.get_int_var_from_proto_index(len(self._index))
        wrong: dict[Cell, cp_model.LiteralT] = {}
        for cells, is_mine in (safe, False), (mines, True):
            for cell in sorted(self._index.keys() & cells):
                variable = model.get_bool_var_from_proto_index(self._index[cell])
                wrong[cell] = ~variable if is_mine else variable
            if others := self._rest.intersection(cells):  # any one of them stands for all
                literal = wrong[min(others)] = model.new_bool_var("")
                model.add(rest < len(self._rest) if is_mine else rest > 0).only_enforce_if(literal)
        model.add_bool_or(wrong.values())
        solver = new_solver(**FOR_LONG_SUMS)
        if not solve(solver, model, deadline):
            return None
        return min(cell for cell, literal in wrong.items() if solver.boolean_value(literal))
