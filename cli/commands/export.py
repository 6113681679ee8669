"""`mines export`: a position's constraints, for other people's solvers."""

import sys
from typing import Annotated, Literal

from typer import Option

from mines.cli import options
from mines.cli.inputs import File, read_position
from mines.cli.output import print_warnings
from mines.game.storage import check_writable, writing
from mines.solvers.export import export as export_text

Format = Annotated[
    Literal["dimacs", "opb", "cpsat", "minizinc"],
    Option("--format", help="CNF, pseudo-Boolean, a CP-SAT text proto or a MiniZinc model."),
]


def export(
    source: File,
    format_name: Format = "dimacs",
    mine_count: options.MineCount = None,
    trust_flags: options.TrustFlags = False,
    dialect: options.Dialect = None,
    size: options.Size = None,
    crop: options.Crop = None,
    grid: options.GridName = None,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Write a position's constraints for other solvers."""
    if output:
        check_writable(output, force)
    reading = read_position(source, mine_count, dialect, crop, grid=grid, size=size)
    print_warnings(reading.warnings)
    if reading.position.mine_count is None and not reading.position.cropped:
        print_warnings(["the model holds the clues alone; add the mine total with --mines"])
    pieces = export_text(reading.position, format_name, trust_flags or reading.trust_flags)
    if output is None:
        sys.stdout.writelines(pieces)
    else:
        with writing(output, force) as file:
            file.writelines(piece.encode() for piece in pieces)
