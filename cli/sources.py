"""Reading the several positions that `check` and `compare` take."""

from collections.abc import Iterable

from mines.cli.reading import read_position
from mines.game import MinesError, Position
from mines.game.remedies import prefixed


def read_positions(
    sources: Iterable[str],
    mine_count: int | None,
    dialect: str | None,
    crop: str | None,
    density: float | None = None,
    grid: str | None = None,
) -> tuple[dict[str, Position], list[str]]:
    """Each source's position by its name, and the warnings. Messages name their source."""
    positions = {}
    warnings: list[str] = []
    for source in dict.fromkeys(sources):
        try:
            reading = read_position(source, mine_count, dialect, crop, density, grid=grid)
        except MinesError as error:
            raise naming(source, error) from None
        name = "standard input" if source == "-" else source
        positions[name] = reading.position
        warnings += [prefixed(f"{name}: ", warning) for warning in reading.warnings]
    return positions, warnings


def naming(source: str, error: MinesError) -> MinesError:
    """`error`, with the name of its source in front unless it has it already."""
    if source != "-" and f" {source}" not in f" {error}":
        error.args = (prefixed(f"{source}: ", error.message),)
    return error
