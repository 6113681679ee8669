"""What the user says about a file, which outranks what the file says about itself."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral

from numpy.typing import ArrayLike

from mines.game.errors import InputError
from mines.game.formats.base.reading import Reading
from mines.game.grid import SQUARE, agreed_grid, check_size
from mines.game.position import Position
from mines.game.remedies import Action, Message, Remedy

Size = tuple[int, int]  # the width and the height


@dataclass(frozen=True)
class Request:
    mine_count: int | None = None
    dialect: str | None = None
    cropped: tuple[str, ...] | None = None  # () is a whole board; None leaves it to the file
    grid: str | None = None  # for a file that names none
    size: Size | None = None

    def check_size(self, width: int, height: int) -> None:
        """Raise if the user stated another size than the one that was read."""
        if self.size and self.size != (width, height):
            raise InputError(
                f"the size is given as {self.size[0]}x{self.size[1]}, but the input is {width} "
                f"wide and {height} high"
            )

    def on(self, own_grid: str | None) -> "Request":
        """For a file that may name its grid, which the user cannot overrule."""
        return replace(self, grid=agreed_grid(own_grid, self.grid)) if own_grid else self

    def reading(
        self,
        cells: ArrayLike,
        description: str,
        own_total: int | None = None,
        own_crop: Iterable[str] = (),
    ) -> Reading:
        """A reading of `cells`, from a file that may state a total or a crop of its own."""
        total = own_total if self.mine_count is None else self.mine_count
        cropped = tuple(own_crop) if self.cropped is None else self.cropped
        position = Position(cells, total, cropped, self.grid or SQUARE)
        self.check_size(position.width, position.height)
        if position.mine_count is not None and own_total not in (None, total):
            description += f"; a total of {total} in place of its {own_total}"
        warnings: list[Message] = []
        if position.cropped and self.cropped is None:
            cause = (
                f"taken as cropped ({', '.join(position.cropped)}): clues there may have "
                "neighbours that are not shown"
            )
            warnings.append(Message(cause, Action.READ_AS_WHOLE))
        if position.cropped and total is not None:
            cause = f"a crop shows only part of a board, so the total of {total} is ignored"
            warnings.append(Message(cause, Action.READ_AS_WHOLE))
        return Reading(position, description, warnings=tuple(warnings), counted_total=own_total)


def size_remedy(sizes: Iterable[Size]) -> Remedy:
    """The offer to settle a doubt with one of `sizes`."""
    return Remedy(Action.CHOOSE_SIZE, tuple(dict.fromkeys(f"{w}x{h}" for w, h in sizes)))


def parse_size(text: str | None) -> Size | None:
    """The size that a user typed as WIDTHxHEIGHT."""
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\xd7]\s*([0-9]{1,9})\s*", text)):
        raise InputError(f"a size is WIDTHxHEIGHT, such as 30x16, not {text!r:.40}")
    return int(match[1]), int(match[2])


def checked_size(size: object) -> Size:
    """The size that a program gave, which may be anything."""
    match size:
        case [Integral() as width, Integral() as height]:
            check_size(int(width), int(height))
            return int(width), int(height)
    raise InputError(f"a size is (width, height), such as (30, 16), not {size!r:.40}")
