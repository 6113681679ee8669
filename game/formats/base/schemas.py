"""The shapes of the JSON that we read. As pydantic is slow to import, so is this module.

Each field's description completes the message "... must be".
"""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, StrictBool, StrictInt, ValidationError

from mines.game.board import Board
from mines.game.errors import InputError
from mines.game.grid import SQUARE

# Other tools may have rewritten 9 as 9.0 or "9", but true is no number.
Whole = Annotated[int, BeforeValidator(lambda value: str(value) if type(value) is bool else value)]
Number = Annotated[Whole, Field(description="a whole number")]
OptionalNumber = Annotated[Whole | None, Field(description="a whole number")]
Cells = Annotated[list[tuple[Whole, Whole]], Field(description="a list of [row, col]")]
Switch = Annotated[StrictBool, Field(description="true or false")]
Share = Annotated[float | None, Field(gt=0, lt=1, description="above 0 and below 1, such as 0.2")]


class Document(BaseModel):
    @classmethod
    def of(cls, fields: object, lead: str = "in the JSON, ") -> Self:
        """Raises InputError, which names the first fault after `lead`."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
        match fault["type"], fault["loc"]:
            case "missing", (key,):
                raise InputError(f'{lead}there is no "{key}"')
            case _, (str(key), *inside) if key in cls.model_fields:
                cause = f'{lead}"{key}" must be {cls.model_fields[key].description}'
                items = [
                    f", but item {index + 1} is not"
                    for index in inside[:1]
                    if isinstance(index, int)
                ]
                raise InputError("".join([cause, *items]))
            case _, (key, *_):
                raise InputError(f"{lead}there is an unknown key, {key!r:.40}")
        raise InputError(f"{lead}an object was expected")


class PositionFields(Document):
    """All but the rows, which may be under one of several keys."""

    mine_count: Whole | None = Field(None, description="a whole number, as any mine total must")
    width: OptionalNumber = None
    height: OptionalNumber = None
    cropped: list[str] | None = Field(None, description="a list of sides")
    uncertain: Cells = []
    trust_flags: Switch = False
    rests_on_reading: Switch = False
    density: Share = None


class BoardFields(Document):
    width: Number
    height: Number
    mine_cells: Cells
    first_click: tuple[Whole, Whole] | None = Field(None, description="[row, col]")
    grid: str = Field(SQUARE, description="the name of a grid")

    def board(self) -> Board:
        return Board.from_cells(
            self.width, self.height, self.mine_cells, self.first_click, self.grid
        )


class BoardList(Document):
    boards: list[dict[str, Any]] = Field([], description="a list of objects")


class RecordFields(BoardFields, extra="forbid"):
    mines_record: int
    first_click: tuple[Whole, Whole] | None = Field(description="[row, col] or null")
    moves: list[tuple[Literal["open", "flag", "chord"], StrictInt, StrictInt]] = Field(
        description='a list of ["open", "flag" or "chord", row, col]'
    )
    times: list[Annotated[float, Field(strict=True, ge=0, le=10**12)]] = Field(
        [], description="a list of seconds, from 0 up"
    )


class Rule(BaseModel, coerce_numbers_to_str=True):
    cells: list[str]
    num_mines: Whole


class RuleFields(Document):
    rules: list[Rule] = Field(description='a list of objects with "num_mines" and "cells"')
    total_mines: OptionalNumber = None
    total_cells: OptionalNumber = None
    mine_prob: Share = None
