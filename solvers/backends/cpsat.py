"""OR-Tools CP-SAT, which lists every assignment: an integer a group, an equation a clue."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from mines.solvers.backends.protocol import Component, Table, TallyBuilder, Work
from mines.solvers.limits import Deadline, check_memory

OPTIONS = {"presolve": ("off", "on"), "linearization": ("0", "1", "2")}
# A proof from a long sum, such as the mine total, is hopeless without linear reasoning.
FOR_LONG_SUMS = {"presolve": "on", "linearization": "2"}

_VARIABLE_BYTES = 20_000  # what the solver takes for a variable and its share of the equations
_SMALL_MODEL = 100  # variables
_LONG_SUM = 24  # variables
_HINT_CONFLICTS = 1000  # by default it drops the hints after ten
_POLL_SECONDS = 0.1


def count(component: Component, deadline: Deadline, **options: str) -> Table:
    solver = new_solver(**options)
    solver.parameters.enumerate_all_solutions = True
    listener = _Listener(component)
    solve(solver, build_model(component.sizes(), component.clues), deadline, listener)
    return Table(listener.builder.tally, Work(solver.num_branches, solver.num_conflicts))


def examples(
    component: Component, claims: Mapping[int, int], deadline: Deadline, **options: str
) -> Iterator[list[int]]:
    """Solutions that break claims, as `Prover` describes."""
    sizes = component.sizes()
    model = build_model(sizes, component.clues)
    has_long_sum = any(len(clue.groups) > _LONG_SUM for clue in component.clues)
    solver = new_solver(**(FOR_LONG_SUMS if has_long_sum else {}) | options)
    solver.parameters.hint_conflict_limit = _HINT_CONFLICTS
    while solve(solver, model, deadline):
        yield list(solver.response_proto.solution)
        if not claims:
            return
        # Demand that some claim is broken. That implies each earlier demand, so those can stay.
        linear = model.proto.constraints.add().linear
        linear.vars.extend(list(claims))
        linear.coeffs.extend([-1 if mines else 1 for mines in claims.values()])
        linear.domain.extend((1 - sum(claims.values()), cp_model.INT_MAX))
        model.proto.clear_solution_hint()
        hint = model.proto.solution_hint  # steers the search to break many claims at once
        hint.vars.extend(list(claims))
        hint.values.extend([sizes[group] - mines for group, mines in claims.items()])


def build_model(
    sizes: Sequence[int], equations: Iterable[tuple[Sequence[int], int]]
) -> cp_model.CpModel:
    """A variable from 0 to each size, and for each equation the variables that have its sum."""
    check_memory(len(sizes) * _VARIABLE_BYTES, "the frontier is too long for CP-SAT")
    model = _Model()
    proto = model.proto  # filled in directly, which is quicker than building expressions
    for size in sizes:
        proto.variables.add().domain.extend((0, size))
    for variables, total in equations:
        add_sum(model, variables, total, total)
    return model


def add_sum(model: cp_model.CpModel, variables: Sequence[int], least: int, most: int) -> None:
    """Bound the sum of the variables with these indices."""
    linear = model.proto.constraints.add().linear
    linear.vars.extend(variables)
    linear.coeffs.extend([1] * len(variables))
    linear.domain.extend((least, most))


def new_solver(presolve: str = "off", linearization: str = "0") -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # several workers repeat some solutions and miss others
    parameters.catch_sigint_signal = False  # or Ctrl-C would pass for a time-out
    # Our models are small, and setting these up takes longer than the search that they save.
    parameters.cp_model_presolve = presolve == "on"
    parameters.linearization_level = int(linearization)
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.use_sat_inprocessing = False
    return solver


def solve(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    deadline: Deadline,
    listener: cp_model.CpSolverSolutionCallback | None = None,
) -> bool:
    """Search to the end, or raise. Returns whether there is a solution."""
    deadline.check()
    solver.parameters.max_time_in_seconds = deadline.seconds_left()
    # Python sees Ctrl-C only when it gets to run. A small model calls the listener often enough
    # for that; any other needs a thread, which would double the cost of a small one.
    if listener and len(model.proto.variables) <= _SMALL_MODEL:
        status = solver.solve(model, listener)
    else:
        status = _solve_in_thread(solver, model, listener)
    if status in (cp_model.FEASIBLE, cp_model.UNKNOWN):
        raise deadline.error()
    if status == cp_model.MODEL_INVALID:
        raise ValueError(f"CP-SAT refused the model: {model.validate()}")
    return status == cp_model.OPTIMAL


def _solve_in_thread(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    listener: cp_model.CpSolverSolutionCallback | None,
) -> cp_model.CpSolverStatus:
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(solver.solve, model, listener)
        try:
            while wait([search], _POLL_SECONDS).not_done:
                pass
        finally:
            while not search.done():  # a stop is lost if the search has not begun
                solver.stop_search()
                wait([search], _POLL_SECONDS)
    return search.result()


class _Model(cp_model.CpModel):
    def _add_pre_pep8_methods(self) -> None:
        """Skip the old CamelCase aliases, which take as long to make as a model does to solve."""


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, component: Component) -> None:
        super().__init__()
        self.builder, self._variables = TallyBuilder(component), range(len(component.groups))

    def on_solution_callback(self) -> None:
        self.builder.add([self.SolutionIntegerValue(index) for index in self._variables])
