"""Which sides of a grid are walls, and not cuts through a larger board.

To take a cut for a wall can make a mine look safe, and the opposite mistake cannot. So a side is
a wall only on evidence: its own frame, or something that shows the whole board to be there.
"""

from mines.game.formats.screenshot.arrays import length
from mines.game.formats.screenshot.captions import Count
from mines.game.formats.screenshot.cells import SIDE
from mines.game.formats.screenshot.search import Candidate
from mines.game.formats.screenshot.sides import Beyond, Side
from mines.game.single_clues import settle

# The usual sizes, shorter side first, each with its usual total if there is one.
_USUAL = {
    (8, 8): 10, (9, 9): 10, (8, 10): 10, (10, 10): None, (16, 16): 40, (14, 18): 40,
    (16, 30): 99, (20, 24): 99,
}  # fmt: skip
_LINES = Beyond.FRAME, Beyond.BAND
_SAME_BACKGROUND = 3.5


def usual_total(board: Candidate) -> int | None:
    return _USUAL.get(_size(board))


def cropped_sides(board: Candidate, count: Count | None) -> list[str]:
    """The sides that nothing shows to be walls."""
    unframed = [name for name in board.sides if board.sides[name].beyond is not Beyond.FRAME]
    cropped = [] if _is_whole(board, count, unframed) else unframed
    # A clue that counts mines beyond a wall refutes the evidence. The board may be scrolled
    # inside its window, or a page may have drawn a border around a crop.
    for sides in cropped, unframed:
        if board.naming.conflicts.any() or not settle(board.naming.grid, sides).conflicts.any():
            return sides
    return list(board.sides)


def _is_whole(board: Candidate, count: Count | None, unframed: list[str]) -> bool:
    beyond = {name: side.beyond for name, side in board.sides.items()}
    if {Beyond.STUMPS, Beyond.COVER} & set(beyond.values()):
        return False
    # A grid that meets two edges of the picture, and neither of those opposite, is a corner.
    top, bottom, left, right = (kind is Beyond.NOTHING for kind in beyond.values())
    if top != bottom and left != right:
        return False
    if _is_largest(board, None):
        return True
    if _size(board) in _USUAL and all(beyond[name] is Beyond.TEXTURE for name in unframed):
        return True
    # A page has numbers and icons of its own, so an unknown one needs more to back it up.
    is_game = any(s.beyond in _LINES or not s.is_plain for s in board.sides.values())
    if count is None or not (count.is_labelled or is_game):
        return False
    if count.total == usual_total(board) and _is_largest(board, count.total):
        return True
    return all(_belongs_to_game(board.sides[name], count) for name in unframed)


def _belongs_to_game(side: Side, count: Count) -> bool:
    """With a counter in view, a band is a frame, and the counter's background is no page."""
    if side.beyond is Beyond.BAND or count.background is None:
        return side.beyond is Beyond.BAND
    return bool((length(side.colours - count.background) < _SAME_BACKGROUND).sum() >= SIDE / 4)


def _size(board: Candidate) -> tuple[int, int]:
    return min(board.lattice.shape), max(board.lattice.shape)


def _is_largest(board: Candidate, total: int | None) -> bool:
    """Whether the size is a usual one that fits inside no other, of those that have this total."""
    short, long = _size(board)
    rivals = [size for size, usual in _USUAL.items() if total in (None, usual)]
    return [size for size in rivals if size[0] >= short and size[1] >= long] == [(short, long)]
