"""The lie of the land before a guess: the separate hidden regions, and the cells worth a look.

A *region* is unknown cells joined by touching each other or the same clue, so that what is opened
in one region tells about another only through the mine total. A cell is *near* if it lies within
two steps of a clue, in a corner, or in a small region; the other unknown cells are all alike.
"""

from typing import Annotated

from mines.solvers.kernel.bits import unsigned, word
from mines.solvers.kernel.field import (
    CELLS,
    DOWN,
    OPEN,
    RIGHT,
    SAFE,
    UNKNOWN,
    Field,
    cell_at,
    cell_limit,
)
from mines.solvers.kernel.jit import kernel
from mines.solvers.kernel.record import Bytes, Indices, Record, Words

MAX_REGIONS = 24  # any more are counted as a part of the last
NO_REGION = 255
_SMALL_REGION = 40


class Survey(Record):
    region_count: int
    region: Annotated[Bytes, CELLS]
    charted_size: int  # of the board that the next three are for
    borders: Annotated[Bytes, CELLS]  # how many sides of the board a cell lies on, up to 2
    inset: Annotated[Bytes, CELLS]  # its distance from the nearest side, up to 4
    corner_pull: Annotated[Bytes, CELLS]  # 4 in a corner, and 1 less with each step away
    far_cells: Annotated[Words, MAX_REGIONS, 3]  # cells that are not near, by their borders
    near_count: int
    near: Annotated[Indices, CELLS]
    is_near: Annotated[Bytes, CELLS]
    flood: Annotated[Indices, CELLS]


@kernel
def take_survey(field: Field, survey: Survey) -> None:
    """Survey the field, and put its clues in row order: the result must not depend on history."""
    for cell in range(cell_limit(field)):
        survey.region[cell] = NO_REGION
        survey.is_near[cell] = False
    if survey.charted_size != field.height << 16 | field.width:
        _chart_sides(field, survey)
    survey.region_count = survey.near_count = field.clue_count = 0
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN and survey.region[cell] == NO_REGION:
            _flood_region(field, survey, cell)
    for cell in range(cell_limit(field)):
        state = field.state[cell]
        if state == OPEN and field.unknown_mask[cell]:
            field.clues[field.clue_count] = cell
            field.clue_count += 1
        if state <= SAFE and (state == SAFE or field.clue_mask[cell] or survey.borders[cell] == 2):
            _add_block(field, survey, cell)
    for slot in range(field.clue_count):
        add_surroundings(field, survey, field.clues[slot])


@kernel
def _chart_sides(field: Field, survey: Survey) -> None:
    survey.charted_size = field.height << 16 | field.width
    for row in range(field.height):
        for col in range(field.width):
            cell = cell_at(field, row, col)
            down, across = min(row, field.height - 1 - row), min(col, field.width - 1 - col)
            survey.borders[cell] = (down == 0) + (across == 0)
            survey.inset[cell] = min(down, across, 4)
            survey.corner_pull[cell] = 4 - min(max(down, across), 4)


@kernel
def _flood_region(field: Field, survey: Survey, start: int) -> None:
    region = min(survey.region_count, MAX_REGIONS - 1)
    if region == survey.region_count:
        survey.region_count += 1
        for borders in range(3):
            survey.far_cells[region, borders] = 0
    survey.region[start] = region
    survey.flood[0] = start
    done, found, stride = 0, 1, field.stride
    while done < found:
        cell = survey.flood[done]
        done += 1
        is_unknown = field.state[cell] == UNKNOWN
        survey.far_cells[region, survey.borders[cell]] += field.state[cell] <= SAFE
        reach = OPEN if is_unknown else UNKNOWN
        for k in range(8):
            near = unsigned(word(cell) + DOWN[k] * stride + RIGHT[k])
            if survey.region[near] == NO_REGION and field.state[near] <= reach:
                survey.region[near] = region
                survey.flood[found] = near
                found += 1
    if found <= _SMALL_REGION:
        for slot in range(found):
            _add_near(field, survey, survey.flood[slot])


@kernel
def _add_near(field: Field, survey: Survey, cell: int) -> None:
    at = unsigned(cell)
    if field.state[at] <= SAFE and not survey.is_near[at] and survey.region[at] != NO_REGION:
        survey.is_near[at] = True
        survey.near[survey.near_count] = cell
        survey.near_count += 1
        survey.far_cells[survey.region[at], survey.borders[at]] -= 1


@kernel
def _add_block(field: Field, survey: Survey, cell: int) -> None:
    _add_near(field, survey, cell)
    for k in range(8):
        _add_near(field, survey, cell + field.steps[k])


@kernel
def add_surroundings(field: Field, survey: Survey, clue: int) -> None:
    """Make the cells within two steps of a clue near."""
    for down in range(-2, 3):
        for right in range(-2, 3):
            _add_near(field, survey, clue + down * field.stride + right)


@kernel
def forget_near(survey: Survey, near_count: int) -> None:
    """Go back to when so many cells were near."""
    while survey.near_count > near_count:
        survey.near_count -= 1
        cell = survey.near[survey.near_count]
        survey.is_near[cell] = False
        survey.far_cells[survey.region[cell], survey.borders[cell]] += 1
