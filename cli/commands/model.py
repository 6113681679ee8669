"""`mines model`: a position as a constraint problem, its solution matrix, and the DFS at work."""

from typing import Annotated

from typer import Option

from mines.cli import options
from mines.cli.ending import conclude
from mines.cli.inputs import File, Reader
from mines.cli.output import print_warnings
from mines.cli.remedies import worded
from mines.cli.report import reading_fields
from mines.cli.views import model as view
from mines.game import NoLayoutError, json_shape
from mines.solvers.exact.proving import prove
from mines.solvers.integers import decimal_string
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model

Matrix = Annotated[
    bool, Option("--matrix", help="List the solutions, and weigh their sums into probabilities.")
]
Tracing = Annotated[bool, Option("--trace", help="Follow the DFS, step by step.")]

MOST_IN_JSON = 10_000  # rows of the matrix, or steps of the trace


def model(
    source: File,
    matrix: Matrix = False,
    trace: Tracing = False,
    *,
    reader: Reader,
    timeout: options.Timeout = 60,
    no_reduce: options.NoReduce = False,
    as_json: options.Json = False,
) -> None:
    """Show a position's variables, equations, groups and components."""
    reading = reader.read(source)
    print_warnings(reading.warnings)
    position, trust_flags = reading.position, reading.trust_flags
    found = Model(position, trust_flags, not no_reduce, Deadline(timeout))
    fields, warnings = _fields(found, matrix, trace) if as_json else ({}, [])
    if not as_json:
        view.print_model(found)
        if trace:
            view.print_trace(found)
        if matrix:
            view.print_matrix(found)
    # A model is worth seeing even if it has no solution, so that is said last.
    failure = None
    try:
        if limit := prove(position, timeout=found.deadline, trust_flags=trust_flags).limit:
            cause = worded(limit.message)
            warnings.append(f"it is not known whether the model has a solution: {cause}")
        print_warnings(warnings)
    except NoLayoutError as error:
        failure = error
    document = reading_fields(reading) | fields if as_json else None
    conclude(document, [*reading.warnings, *warnings], failure)


def _fields(model: Model, matrix: bool, trace: bool) -> tuple[dict[str, object], list[str]]:
    """The JSON, and a warning for each list in it that is cut."""
    cuts = []
    fields = model.to_json() | {"components": json_shape.as_json(model.reduction.components)}
    if matrix:
        sums = [
            {
                "mine_count": mine_count,
                "solutions": decimal_string(solutions),
                "column_sums": list(map(decimal_string, column_sums)),
                "weight": None if weight is None else decimal_string(weight),
            }
            for mine_count, solutions, column_sums, weight in model.row_sums
        ]
        if sum(same.solutions for same in model.row_sums) > MOST_IN_JSON:
            cuts.append(f"the matrix is cut to its first {MOST_IN_JSON:,} rows; its sums are whole")
        fields["matrix"] = {
            "cells": model.variables,
            "rows": model.rows(MOST_IN_JSON),
            "sums": sums,
        }
    if trace:
        found = model.trace(MOST_IN_JSON)
        if found.step_count > MOST_IN_JSON:
            cuts.append(f"the trace is cut to {MOST_IN_JSON:,} of its {found.step_count:,} steps")
        fields["trace"] = json_shape.as_json(found.steps)
        fields |= {"nodes": found.nodes, "backtracks": found.backtracks}
    return fields, cuts
