"""The opening book: early positions that recur, each with the move that a deep search found."""

from typing import Annotated

from mines.solvers.kernel.counting.field import MINE, OPEN, Field, cell_limit
from mines.solvers.kernel.runtime.bits import word, wrapping_sum
from mines.solvers.kernel.runtime.splitmix import mix
from mines.solvers.kernel.runtime.workspace import Words, Workspace

MAX_ENTRIES = 20_000


class Book(Workspace):
    entry_count: int
    keys: Annotated[Words, MAX_ENTRIES]  # ascending
    moves: Annotated[Words, MAX_ENTRIES]
    position_key: int  # of the position last looked up


def book_move(field: Field, book: Book) -> int:
    """The book's cell for a field whose proven cells are settled, or 0."""
    key = mix(field.width << 48 | field.height << 32 | field.mines_left)
    for cell in range(cell_limit(field)):
        if field.state[cell] == OPEN:
            key = wrapping_sum(key, mix(16 * cell + field.shown[cell]))
        elif field.state[cell] == MINE:
            key = wrapping_sum(key, mix(16 * cell + 15))
    book.position_key = key
    low, high = 0, book.entry_count
    while low < high:
        middle = (low + high) // 2
        if book.keys[middle] == key:
            return word(book.moves[middle])
        low, high = (middle + 1, high) if book.keys[middle] < key else (low, middle)
    return 0
