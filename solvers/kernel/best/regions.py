"""Dividing the unknown cells into regions before a guess, and finding those worth a look.

A *region* is unknown cells joined by touching each other or the same clue, so that what is opened
in one region tells about another only through the mine total. A cell is *near* if it lies within
two steps of a clue, in a corner, or in a small region; the other unknown cells are all alike.
"""

from typing import Annotated

from mines.solvers.kernel.counting.field import (
    DOWN,
    OPEN,
    RIGHT,
    SAFE,
    UNKNOWN,
    Field,
    cell_at,
    cell_limit,
)
from mines.solvers.kernel.runtime.workspace import Bytes, Indices, Words, Workspace, per_cell

MAX_REGIONS = 24  # any more are counted as a part of the last
NO_REGION = 255
_SMALL_REGION = 40


class Regions(Workspace):
    region_count: int
    region: Annotated[Bytes, per_cell]
    measured_size: int  # the board size for which the next three arrays were filled
    borders: Annotated[Bytes, per_cell]  # how many sides of the board a cell lies on, up to 2
    inset: Annotated[Bytes, per_cell]  # its distance from the nearest side, up to 4
    corner_nearness: Annotated[Bytes, per_cell]  # 4 in a corner, and 1 less with each step away
    far_cells: Annotated[Words, MAX_REGIONS, 3]  # cells that are not near, by their borders
    near_count: int
    near: Annotated[Indices, per_cell]
    is_near: Annotated[Bytes, per_cell]
    flood: Annotated[Indices, per_cell]


def find_regions(field: Field, regions: Regions) -> None:
    """Also sort the clues into row order, so that no result depends on the order of past moves."""
    for cell in range(cell_limit(field)):
        regions.region[cell] = NO_REGION
        regions.is_near[cell] = False
    if regions.measured_size != field.height << 16 | field.width:
        _measure_edges(field, regions)
    regions.region_count = regions.near_count = field.clue_count = 0
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN and regions.region[cell] == NO_REGION:
            _flood_region(field, regions, cell)
    for cell in range(cell_limit(field)):
        state = field.state[cell]
        if state == OPEN and field.unknown_mask[cell]:
            field.clues[field.clue_count] = cell
            field.clue_count += 1
        if state <= SAFE and (state == SAFE or field.clue_mask[cell] or regions.borders[cell] == 2):
            _add_block(field, regions, cell)
    for slot in range(field.clue_count):
        add_surroundings(field, regions, field.clues[slot])


def _measure_edges(field: Field, regions: Regions) -> None:
    regions.measured_size = field.height << 16 | field.width
    for row in range(field.height):
        for col in range(field.width):
            cell = cell_at(field, row, col)
            down, across = min(row, field.height - 1 - row), min(col, field.width - 1 - col)
            regions.borders[cell] = (down == 0) + (across == 0)
            regions.inset[cell] = min(down, across, 4)
            regions.corner_nearness[cell] = 4 - min(max(down, across), 4)


def _flood_region(field: Field, regions: Regions, start: int) -> None:
    region = min(regions.region_count, MAX_REGIONS - 1)
    if region == regions.region_count:
        regions.region_count += 1
        for borders in range(3):
            regions.far_cells[region, borders] = 0
    regions.region[start] = region
    regions.flood[0] = start
    done, found, stride = 0, 1, field.stride
    while done < found:
        cell = regions.flood[done]
        done += 1
        is_unknown = field.state[cell] == UNKNOWN
        regions.far_cells[region, regions.borders[cell]] += field.state[cell] <= SAFE
        reach = OPEN if is_unknown else UNKNOWN
        for k in range(8):
            near = cell + DOWN[k] * stride + RIGHT[k]
            if regions.region[near] == NO_REGION and field.state[near] <= reach:
                regions.region[near] = region
                regions.flood[found] = near
                found += 1
    if found <= _SMALL_REGION:
        for slot in range(found):
            _add_near(field, regions, regions.flood[slot])


def _add_near(field: Field, regions: Regions, cell: int) -> None:
    if (
        field.state[cell] <= SAFE
        and not regions.is_near[cell]
        and regions.region[cell] != NO_REGION
    ):
        regions.is_near[cell] = True
        regions.near[regions.near_count] = cell
        regions.near_count += 1
        regions.far_cells[regions.region[cell], regions.borders[cell]] -= 1


def _add_block(field: Field, regions: Regions, cell: int) -> None:
    _add_near(field, regions, cell)
    for k in range(8):
        _add_near(field, regions, cell + field.steps[k])


def add_surroundings(field: Field, regions: Regions, clue: int) -> None:
    """Make the cells within two steps of a clue near."""
    for down in range(-2, 3):
        for right in range(-2, 3):
            _add_near(field, regions, clue + down * field.stride + right)


def forget_near(regions: Regions, near_count: int) -> None:
    """Go back to when so many cells were near."""
    while regions.near_count > near_count:
        regions.near_count -= 1
        cell = regions.near[regions.near_count]
        regions.is_near[cell] = False
        regions.far_cells[regions.region[cell], regions.borders[cell]] += 1
