"""What a reader makes of a file."""

from dataclasses import dataclass

from mines.game.grid import Cell
from mines.game.position import Position
from mines.game.remedies import Action, Message


@dataclass(frozen=True)
class Reading:
    """One thing that a file could mean, with the doubts about it."""

    position: Position
    description: str  # how it was read, such as "screenshot, 30x16 cells of 16 pixels"
    uncertain: tuple[Cell, ...] = ()  # cells that may have been misread
    warnings: tuple[Message, ...] = ()
    meanings: tuple[tuple[str, str], ...] = ()  # what each ambiguous character was taken for
    refusal: Message | None = None  # why it cannot be used, should it be the one that fits
    is_puzzle: bool = False  # a pen-and-paper puzzle, which should have just one solution
    trust_flags: bool = False  # with `density`, the settings that the page saves
    density: float | None = None
    box: tuple[float, float, float, float] | None = None  # of a picture's cells: x, y, x, y
    counted_total: int | None = None  # by a picture's counter; it holds if no side is cropped
    usual_total: int | None = None  # of a board of the picture's size, to suggest to the user

    @property
    def is_disturbed(self) -> bool:
        """Whether more may be misread than the `uncertain` cells."""
        return any(warning.offers(Action.COMPARE_GRID) for warning in self.warnings)
