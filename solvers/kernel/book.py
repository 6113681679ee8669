"""The opening book: early positions that recur, each with the move that a deep search found."""

from typing import Annotated

from mines.solvers.kernel.bits import word, wrapping_sum
from mines.solvers.kernel.deal import mix
from mines.solvers.kernel.field import MINE, OPEN, Field, cell_limit
from mines.solvers.kernel.jit import kernel
from mines.solvers.kernel.record import Record, Words

MAX_ENTRIES = 20_000


class Book(Record):
    book_size: int
    book_keys: Annotated[Words, MAX_ENTRIES]  # ascending
    book_moves: Annotated[Words, MAX_ENTRIES]
    position_key: int  # of the position last looked up


@kernel
def book_move(field: Field, book: Book) -> int:
    """The book's cell for a field whose proven cells are settled, or 0."""
    key = mix(field.width << 48 | field.height << 32 | field.mines_left)
    for cell in range(cell_limit(field)):
        if field.state[cell] == OPEN:
            key = wrapping_sum(key, mix(16 * cell + field.shown[cell]))
        elif field.state[cell] == MINE:
            key = wrapping_sum(key, mix(16 * cell + 15))
    book.position_key = key
    low, high = 0, book.book_size
    while low < high:
        middle = (low + high) // 2
        if book.book_keys[middle] == key:
            return word(book.book_moves[middle])
        low, high = (middle + 1, high) if book.book_keys[middle] < key else (low, middle)
    return 0
