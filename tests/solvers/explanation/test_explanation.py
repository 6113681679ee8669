import subprocess
import sys

import numpy as np
import pytest
from support import known_positions, position, shared
from support.boards import read_board
from support.proofs import faults

from mines.game import FLAG, HIDDEN, Board, Game, InputError, LimitError, NoLayoutError, Position
from mines.solvers import analyze, explain
from mines.solvers.explanation import Kind, hint, refutation

NEEDS_CASES = "1?????/2334??/???3??/23?4?3/??????/??3?4?"


def checked(given, trust_flags=False):
    """The explanations of a position, once the independent checker has passed them."""
    found = explain(given, trust_flags)
    analysis = analyze(given, trust_flags=trust_flags)
    assert {e.cell for e in found if not e.mine} == analysis.safe
    assert {e.cell for e in found if e.mine} == analysis.certain_mines
    assert not list(faults(given, [e.to_json() for e in found], trust_flags))
    return found


def scattered(seed):
    """Clues here and there on a small, dense board, which calls for every kind of proof."""
    random = np.random.default_rng(seed)
    shape = random.integers(3, 8, size=2)
    board = Board(random.random(shape) < random.uniform(0.2, 0.5))
    cells = np.where(~board.is_mine & (random.random(shape) < 0.5), board.clues(), HIDDEN)
    cells[board.is_mine & (random.random(shape) < 0.1)] = FLAG
    return Position(cells, board.mine_count)


@pytest.mark.parametrize("variant", ["total", "no total", "crop", "trusted flags"])
def test_random_positions_are_explained_and_hinted(variant):
    kinds, trust_flags = set(), variant == "trusted flags"
    for seed in range(150):
        given = scattered(seed)
        if variant == "no total":
            given = Position(given.cells)
        elif variant == "crop":
            given = Position(given.cells[1:, :-1], cropped=["top", "right"])
        found = checked(given, trust_flags)
        kinds.update(e.kind for e in found)
        if step := hint(given, trust_flags):
            assert not list(faults(given, step.to_json()["explanations"], trust_flags))
            assert not (step.next.mine and given.cells[step.next.cell] == FLAG)
        else:
            assert all(e.mine and given.cells[e.cell] == FLAG for e in found)
    assert {Kind.ONE_CLUE, Kind.TWO_CLUES, Kind.SEVERAL_CLUES} <= kinds
    assert (Kind.TOTAL in kinds) == (variant in ("total", "trusted flags"))
    assert (Kind.FLAG in kinds) == trust_flags


@pytest.mark.parametrize(
    ("name", "every"), [("expert", 8), ("dense", 10), ("small", 1), ("wide", 1)]
)
def test_reference_positions(name, every):
    fitting = [given for given, known in known_positions(name) if known["layouts"] != "0"]
    assert sum(len(checked(given)) for given in fitting[::every]) > 20


def test_no_step_is_harder_than_it_must_be():
    """Before a step of two or more clues, no single clue has anything left to say."""
    hard_steps = 0
    for given in map(scattered, range(60)):
        known, last_step = {}, 0
        for explanation in explain(given):
            if explanation.kind > Kind.ONE_CLUE and explanation.step != last_step:
                hard_steps += 1
                for (row, col), number in np.ndenumerate(given.cells):
                    around = [
                        known.get((r, c))
                        for (r, c), value in np.ndenumerate(given.cells)
                        if value < 0 and max(abs(r - row), abs(c - col)) == 1
                    ]
                    if number >= 0 and None in around:
                        assert 0 < number - around.count(True) < around.count(None)
            known[explanation.cell], last_step = explanation.mine, explanation.step
    assert hard_steps > 30


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ({"mine": False}, "does not follow"),
        ({"clues": [(1, 1)]}, "does not follow"),
        ({"clues": [(1, 0), (1, 1), (1, 2)]}, "fewer clues"),
        ({"uses": [(0, 1)]}, "not explained before"),
        ({"uses_total": True}, "without the total"),
    ],
)
def test_the_checker_finds_faults(entry, fault):
    given = position("???/121", 2)
    sound = {
        "cell": (0, 2),
        "mine": True,
        "clues": [(1, 0), (1, 1)],
        "uses": [],
        "uses_total": False,
    }
    assert not list(faults(given, [sound]))
    assert any(fault in message for message in faults(given, [sound | entry]))


@pytest.mark.parametrize(
    ("rows", "total", "cell", "kind", "text"),
    [
        ("1?", None, (0, 1), Kind.ONE_CLUE,
         "The 1 at (0,0) touches only 1 hidden cell, so (0,1) is a mine."),
        ("1?1?", None, (0, 3), Kind.ONE_CLUE,
         "The 1 at (0,2) already has its mine at (0,1), so (0,3) is safe."),
        ("???/11?", None, (0, 2), Kind.TWO_CLUES,
         "The 1 at (1,0) needs 1 mine, among (0,0) and (0,1). Both also touch the 1 at (1,1), "
         "which needs 1 mine. That leaves none for its other cells, so (0,2) and (1,2) are safe. "
         "This is the 1-1 pattern."),
        ("????/?13?", None, (0, 0), Kind.TWO_CLUES,
         "The 1 at (1,1) needs 1 mine, so it allows at most 1 among (0,1) and (0,2). Both also "
         "touch the 3 at (1,2), which needs 3 mines. That leaves at least 2 for its 2 other "
         "cells, so (0,3) and (1,3) are mines. The shared cells must hold the other 1, "
         "which fills the 1 at (1,1), so (0,0) and (1,0) are safe. This is the 1-3 pattern."),
        ("?????/1?3?1", None, (0, 2), Kind.SEVERAL_CLUES,
         "The 1 at (1,0) needs 1 and the 1 at (1,4) needs 1. They share no cell, so together they "
         "hold 2 mines, and allow at most 2 among (0,1), (0,3), (1,1) and (1,3). All also touch "
         "the 3 at (1,2), which needs 3 mines. That leaves at least 1 for its only other cell, so "
         "(0,2) is a mine. The shared cells must hold the other 2, which fills the 1 at (1,0) "
         "and the 1 at (1,4), so (0,0) and (0,4) are safe."),
        ("???/2?1/?1?", None, (2, 2), Kind.SEVERAL_CLUES,
         "Suppose (2,2) is a mine. Then the 1 at (1,2) is full, so (0,1), (0,2) and (1,1) are "
         "safe. Then the 2 at (1,0) needs all it has left, so (0,0) and (2,0) are mines. But now "
         "the 1 at (2,1) touches 2 mines. So (2,2) is safe."),
        ("1???/????", 1, (0, 3), Kind.TOTAL,
         "The board has 1 mine. The 1 at (0,0) needs 1 mine. No mine is left for any other "
         "cell, so (0,2), (0,3), (1,2) and (1,3) are safe."),
        ("?1??", 2, (0, 3), Kind.TOTAL,
         "The board has 2 mines. The 1 at (0,1) needs 1 mine. That leaves 1 for the only other "
         "cell, so (0,3) is a mine."),
        ("?2???/??23?", 4, (0, 2), Kind.TOTAL,
         "The board has 4 mines. The 2 at (0,1) needs 2 and the 3 at (1,3) needs 3, which makes "
         "5. They overlap only at (0,2), where a mine serves more than one of them, so they need "
         "at least 4 mines: all that are left. So (0,2) is a mine."),
    ],
)  # fmt: skip
def test_sentences(rows, total, cell, kind, text):
    [found] = [e for e in checked(position(rows, total)) if e.cell == cell]
    assert (found.kind, found.text) == (kind, text)


@pytest.mark.parametrize(
    ("rows", "total", "words"),
    [
        ("F?1/3F2/??4/F??/3?4/2??/1??", 9, "need 1 or 3 more. That cannot add up to 4."),
        ("?1??/????/?24?/??3?", 6, "That makes at most 2, not 3."),
        ("????/?34?/????/?3?1", 7, "no mine is where they overlap: (2,2) is safe."),
        ("????11/1?????/23??21/??3???/?3???0", 7, "the second also counts (0,2) and (4,3)"),
        ("???1???/?422??1/?412???/?????2?", 9, "There is no other cell."),
        ("1?3?3?/?????2/2?5?4?/?????2", 9, "The first is 1 higher"),
        (NEEDS_CASES, 18, "That fails, so take (2,2) as safe."),
    ],
)
def test_rarer_arguments(rows, total, words):
    assert any(words in e.text for e in checked(position(rows, total)))


def test_a_proof_with_too_many_cases_says_only_that_its_clues_fail(monkeypatch):
    monkeypatch.setattr(refutation, "_DEEPEST_CASES", 0)
    found = checked(position(NEEDS_CASES, 18))
    assert any("fails, whichever way their cells are filled" in e.text for e in found)


def test_hints_alone_clear_a_hard_board_that_needs_no_guess():
    game = Game(read_board(shared("files/boards/tatham_9x9_35.id.txt")))
    game.open((4, 4))
    while not game.won:
        found = hint(game.position)
        assert not list(faults(game.position, found.to_json()["explanations"]))
        assert game.open(found.next.cell)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("rows", "pattern"), [("???/121", "1-2-1"), ("????/1221", "1-2-2-1"), ("???/12?", None)]
)
def test_patterns_are_named(rows, pattern, turned):
    cells = position(rows).cells
    found = checked(Position(cells.T if turned else cells))
    assert [e.pattern for e in found[:1]] == [pattern] * bool(pattern)
    assert all(f"the {pattern} pattern" in e.text for e in found[:1])


def test_a_pattern_counts_what_the_clues_still_need():
    [found, *_] = [e for e in checked(position("???/232/1F1"), True) if e.pattern]
    assert found.text.endswith("With the known mines taken off, this is the 1-2-1 pattern.")


def test_a_cell_beyond_a_crop_is_pointed_out_and_not_explained():
    [found] = checked(Position([[HIDDEN, HIDDEN, 3]], cropped=["top"]))
    assert found.cell == (0, 1)
    assert found.text.endswith("A cell off the grid, such as (-1,1), is beyond the crop.")


def test_a_hint_is_a_safe_cell_with_only_the_steps_that_it_needs():
    found = hint(position("1?1?????2?"))
    assert (found.next.cell, found.next.mine) == ((0, 3), False)
    assert [(e.cell, e.step) for e in found.explanations] == [((0, 1), 1), ((0, 3), 2)]


def test_a_player_who_flags_is_shown_an_easier_mine_first():
    assert hint(position("??????3/11?????")).next.cell == (0, 2)
    assert hint(position("?????F3/11?????")).next.cell == (1, 5)
    assert hint(position("?????F3/11???FF")).next.cell == (0, 2)


def test_a_mine_is_hinted_when_nothing_is_safe_unless_it_is_flagged():
    assert hint(position("1???")).next.cell == (0, 1)
    assert hint(position("1F??")) is None


def test_a_hint_for_one_cell():
    given = position("1?1???")
    assert hint(given, cell=(0, 1)).next.mine
    assert hint(given, cell=(0, 5)) is None
    with pytest.raises(InputError, match="off the board"):
        hint(given, cell=(3, 3))


@pytest.mark.parametrize("trust_flags", [False, True])
def test_an_analysis_that_took_the_flags_otherwise_changes_nothing(trust_flags):
    given = position("1F?/???", 1)
    other = analyze(given, trust_flags=not trust_flags)
    assert explain(given, trust_flags, analysis=other) == explain(given, trust_flags)


def test_errors():
    given = position("???/121")
    with pytest.raises(NoLayoutError):
        explain(position("2?"))
    with pytest.raises(InputError, match="another position"):
        explain(given, analysis=analyze(position("1?")))
    with pytest.raises(LimitError, match="not yet explained"):
        explain(given, timeout=1e-9, analysis=analyze(given))


def test_explaining_compiles_nothing():
    script = (
        "import sys; from mines.game import Position; from mines.solvers import explain;"
        "explain(Position.parse('???\\n2?1\\n?1?', 3)); sys.exit('llvmlite' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
