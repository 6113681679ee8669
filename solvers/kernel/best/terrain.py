"""The lie of the land before a guess: the separate hidden regions, and the cells worth a look.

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
from mines.solvers.kernel.runtime.workspace import (
    Bytes,
    Indices,
    Words,
    Workspace,
    per_cell,
)

MAX_REGIONS = 24  # any more are counted as a part of the last
NO_REGION = 255
_SMALL_REGION = 40


class Terrain(Workspace):
    region_count: int
    region: Annotated[Bytes, per_cell]
    charted_size: int  # of the board that the next three are for
    borders: Annotated[Bytes, per_cell]  # how many sides of the board a cell lies on, up to 2
    inset: Annotated[Bytes, per_cell]  # its distance from the nearest side, up to 4
    corner_pull: Annotated[Bytes, per_cell]  # 4 in a corner, and 1 less with each step away
    far_cells: Annotated[Words, MAX_REGIONS, 3]  # cells that are not near, by their borders
    near_count: int
    near: Annotated[Indices, per_cell]
    is_near: Annotated[Bytes, per_cell]
    flood: Annotated[Indices, per_cell]


def map_terrain(field: Field, terrain: Terrain) -> None:
    """Survey the field, and put its clues in row order: the result must not depend on history."""
    for cell in range(cell_limit(field)):
        terrain.region[cell] = NO_REGION
        terrain.is_near[cell] = False
    if terrain.charted_size != field.height << 16 | field.width:
        _chart_sides(field, terrain)
    terrain.region_count = terrain.near_count = field.clue_count = 0
    for cell in range(cell_limit(field)):
        if field.state[cell] == UNKNOWN and terrain.region[cell] == NO_REGION:
            _flood_region(field, terrain, cell)
    for cell in range(cell_limit(field)):
        state = field.state[cell]
        if state == OPEN and field.unknown_mask[cell]:
            field.clues[field.clue_count] = cell
            field.clue_count += 1
        if state <= SAFE and (state == SAFE or field.clue_mask[cell] or terrain.borders[cell] == 2):
            _add_block(field, terrain, cell)
    for slot in range(field.clue_count):
        add_surroundings(field, terrain, field.clues[slot])


def _chart_sides(field: Field, terrain: Terrain) -> None:
    terrain.charted_size = field.height << 16 | field.width
    for row in range(field.height):
        for col in range(field.width):
            cell = cell_at(field, row, col)
            down, across = min(row, field.height - 1 - row), min(col, field.width - 1 - col)
            terrain.borders[cell] = (down == 0) + (across == 0)
            terrain.inset[cell] = min(down, across, 4)
            terrain.corner_pull[cell] = 4 - min(max(down, across), 4)


def _flood_region(field: Field, terrain: Terrain, start: int) -> None:
    region = min(terrain.region_count, MAX_REGIONS - 1)
    if region == terrain.region_count:
        terrain.region_count += 1
        for borders in range(3):
            terrain.far_cells[region, borders] = 0
    terrain.region[start] = region
    terrain.flood[0] = start
    done, found, stride = 0, 1, field.stride
    while done < found:
        cell = terrain.flood[done]
        done += 1
        is_unknown = field.state[cell] == UNKNOWN
        terrain.far_cells[region, terrain.borders[cell]] += field.state[cell] <= SAFE
        reach = OPEN if is_unknown else UNKNOWN
        for k in range(8):
            near = cell + DOWN[k] * stride + RIGHT[k]
            if terrain.region[near] == NO_REGION and field.state[near] <= reach:
                terrain.region[near] = region
                terrain.flood[found] = near
                found += 1
    if found <= _SMALL_REGION:
        for slot in range(found):
            _add_near(field, terrain, terrain.flood[slot])


def _add_near(field: Field, terrain: Terrain, cell: int) -> None:
    if (
        field.state[cell] <= SAFE
        and not terrain.is_near[cell]
        and terrain.region[cell] != NO_REGION
    ):
        terrain.is_near[cell] = True
        terrain.near[terrain.near_count] = cell
        terrain.near_count += 1
        terrain.far_cells[terrain.region[cell], terrain.borders[cell]] -= 1


def _add_block(field: Field, terrain: Terrain, cell: int) -> None:
    _add_near(field, terrain, cell)
    for k in range(8):
        _add_near(field, terrain, cell + field.steps[k])


def add_surroundings(field: Field, terrain: Terrain, clue: int) -> None:
    """Make the cells within two steps of a clue near."""
    for down in range(-2, 3):
        for right in range(-2, 3):
            _add_near(field, terrain, clue + down * field.stride + right)


def forget_near(terrain: Terrain, near_count: int) -> None:
    """Go back to when so many cells were near."""
    while terrain.near_count > near_count:
        terrain.near_count -= 1
        cell = terrain.near[terrain.near_count]
        terrain.is_near[cell] = False
        terrain.far_cells[terrain.region[cell], terrain.borders[cell]] += 1
