from support import position

from mines.game import Position, frontier


def test_only_clues_that_say_something_are_constraints():
    first, second = frontier(position("01?/01F"))
    assert (first.clue, first.cells, first.mine_count) == ((0, 1), ((0, 2), (1, 2)), 1)
    assert second.clue == (1, 1)


def test_a_trusted_flag_comes_off_the_clue():
    assert frontier(position("F2?"), trust_flags=True) == [((0, 1), ((0, 2),), 1)]
    assert frontier(position("F1"), trust_flags=True) == []


def test_a_clue_that_cannot_be_met_is_kept():
    assert frontier(position("10")) == [((0, 0), (), 1)]
    assert frontier(position("F0"), trust_flags=True) == [((0, 1), (), -1)]


def test_a_crop_adds_cells_on_its_sides_only():
    def cells(*sides):
        return frontier(Position([[1]], cropped=sides))[0].cells

    assert [cells(side) for side in ("top", "bottom", "left", "right")] == [
        ((-1, 0),),
        ((1, 0),),
        ((0, -1),),
        ((0, 1),),
    ]
    assert cells("top", "left") == ((-1, -1), (-1, 0), (0, -1))
    assert len(cells("all")) == 8
