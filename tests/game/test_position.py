import pickle

import numpy as np
import pytest

from mines.game import FLAG, HIDDEN, InputError, LimitError, Position

CELLS = [[1, HIDDEN, FLAG], [0, 8, HIDDEN]]


def test_text_round_trip():
    position = Position.from_array(CELLS, mine_count=2)
    assert str(position) == "3x2x2\n1?F\n08?"
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize("dtype", [np.int8, np.int16, np.int64, ">i4"])
def test_any_integer_array_in_any_memory_order_will_do(dtype):
    cells = np.array(CELLS, dtype)
    assert Position(np.asfortranarray(cells)).cells.tolist() == CELLS
    assert Position(cells[:, ::-1]).cells.tolist() == [row[::-1] for row in CELLS]


def test_a_position_cannot_be_changed():
    source = np.array(CELLS, np.int8)
    position = Position(source, 2)
    source[0, 0] = 5
    for each in position, pickle.loads(pickle.dumps(position)):
        assert each == Position(CELLS, 2) and hash(each) == hash(Position(CELLS, 2))
        with pytest.raises(ValueError):
            each.cells.setflags(write=True)
        with pytest.raises(AttributeError):
            each.mine_count = 3


def test_shape_total_and_crop_tell_positions_apart():
    row = [[HIDDEN, HIDDEN]]
    kinds = [Position(row), Position([[-1], [-1]]), Position(row, 1), Position(row, None, "top")]
    assert len(set(kinds)) == 4


def test_a_crop_has_ordered_sides_and_no_total():
    position = Position(CELLS, 2, ["left", "top"])
    assert (position.cropped, position.mine_count) == (("top", "left"), None)
    assert len(Position(CELLS, cropped="all").cropped) == 4


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (([[0, 9]],), r"\(0,1\) is 9"),
        (([[-3]],), "is -3"),
        (([[256]],), "is 256"),
        ((np.array([[255]], np.uint8),), "is 255"),
        (([[0.0]],), "integers"),
        (([[True]],), "integers"),
        (([0, 1],), "2 dimensions"),
        (([[0], [0, 1]],), "same length"),
        (([[]],), "at least one cell"),
        ((CELLS, 7), "0 to the 6 cells"),
        ((CELLS, -1), "0 to the 6 cells"),
        ((CELLS, 1.5), "whole number"),
        ((CELLS, None, ["up"]), "unknown side"),
    ],
)
def test_bad_input(arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        Position.from_array(*arguments)


def test_too_large_is_a_limit():
    with pytest.raises(LimitError):
        Position(np.zeros((1, 1001), int))
