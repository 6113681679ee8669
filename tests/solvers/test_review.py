import json
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from support import ROOT, shared
from support.proofs import faults
from support.replays import record

from mines.game import HIDDEN, Board, Game, InputError, LimitError
from mines.game.formats.replay_files import read_replay
from mines.game.formats.replays.record import Move, MoveKind, Record
from mines.game.grid import cells_where, neighbours
from mines.solvers.review import review

ROWS = "*...*/...../....*"


def verdicts(reviewed):
    return [click.verdict for click in reviewed.clicks]


def layouts(position):
    """Every layout, by trying them all."""
    is_open = position.cells >= 0
    candidates = combinations(cells_where(~is_open), position.mine_count)
    boards = {
        mines: Board.from_cells(position.width, position.height, mines) for mines in candidates
    }
    return [
        set(m) for m, board in boards.items() if (board.clues() == position.cells)[is_open].all()
    ]


def careless_game(seed):
    """A game with wild flags and chords, which seldom clicks on a mine."""
    random = np.random.default_rng(seed)
    board = Board(random.permutation(12).reshape(3, 4) < 3)
    game, moves = Game(board), []
    while not game.won and not game.lost and len(moves) < 300:
        cell = int(random.integers(3)), int(random.integers(4))
        action = random.choice(["open", "flag", "chord"], p=[0.08, 0.22, 0.7])
        if action != "open" or not board.is_mine[cell] or random.random() < 0.2:
            moves.append(Move(MoveKind(action), cell))
            moves[-1].play(game)
    return Record(board, tuple(moves))


def test_every_risk_and_verdict_matches_brute_force():
    seen = set()
    for seed in range(60):
        game = careless_game(seed)
        reviewed = review(game)
        assert (reviewed.won, reviewed.lost) == (game.replay().won, game.replay().lost)
        for click in reviewed.clicks[1:]:
            cells, every = click.position.cells, layouts(click.position)
            clicked = {click.cell}
            if click.action == "chord":
                clicked = {cell for cell in neighbours(click.cell, 4, 3) if cells[cell] == HIDDEN}
            risk = Fraction(sum(bool(clicked & mines) for mines in every), len(every))
            lowest = min(sum(c in mines for mines in every) for c in cells_where(cells < 0))
            guess = "forced-guess" if lowest else "needless-guess"
            assert click.probability == risk
            assert click.safe_cell_existed == (lowest == 0)
            assert click.verdict == {0: "safe", 1: "provable-mine"}.get(risk, guess)
            if click.verdict == "forced-guess":
                assert click.best_guess.probability == Fraction(lowest, len(every))
            if click.verdict == "needless-guess":
                assert not click.safe_cell.next.mine
                assert not list(faults(click.position, click.safe_cell.to_json()["explanations"]))
            seen.add((click.action, click.verdict))
    assert len(seen) == 8  # each verdict, for clicks and for chords


def test_a_chord_can_be_sure_to_lose_though_no_cell_of_it_is():
    reviewed = review(
        record("*../...", ("open", 0, 1), ("open", 1, 0), ("flag", 0, 2), ("chord", 0, 1))
    )
    assert verdicts(reviewed) == ["first", "forced-guess", "provable-mine"]
    assert reviewed.clicks[-1].proof is None
    assert "a chord on (0,1). The flag at (0,2) was wrong." in reviewed.summary


def test_survival_is_the_product_over_the_guesses_the_fatal_one_included():
    reviewed = review(record("*./..", ("open", 1, 1), ("open", 1, 0), ("open", 0, 0)))
    assert [click.probability for click in reviewed.clicks] == [0, Fraction(1, 3), Fraction(1, 2)]
    assert reviewed.survival_chance == pytest.approx(1 / 3)
    assert reviewed.summary == (
        "Lost on click 3, at (0,0). A forced guess, with a risk of 50.0%; no cell had a lower "
        "risk. The chance of surviving the 2 guesses taken (2 forced, 0 needless) was 33.3%."
    )


def test_a_first_click_on_a_mine_is_no_fault():
    reviewed = review(record(ROWS, ("open", 0, 0)))
    assert (verdicts(reviewed), reviewed.outcome) == (["first"], "lost")
    assert reviewed.clicks[0].probability == Fraction(3, 15)
    assert "no skill" in reviewed.summary


@pytest.mark.parametrize("moves", [[], [("open", 2, 0)]])
def test_an_unfinished_game_is_neither_won_nor_lost(moves):
    reviewed = review(record(ROWS, *moves))
    assert (reviewed.won, reviewed.outcome) == (False, "unfinished")
    assert "unfinished" in reviewed.warnings[0]


def test_a_timeline_has_the_position_before_each_click():
    game = record("*./..", ("open", 1, 1), ("flag", 0, 0), ("open", 1, 0))
    document = json.loads(json.dumps(review(game).to_json(positions=True)))
    assert [click["position"] for click in document["clicks"]] == [["??", "??"], ["F?", "?1"]]
    assert (document["final"], document["mine_cells"]) == (["F?", "11"], [[0, 0]])


@pytest.mark.parametrize("limit", ["timeout", "time_limit"])
def test_a_limit_is_an_error(limit):
    with pytest.raises(LimitError, match="no verdict on click"):
        review(record("*./..", ("open", 1, 1), ("open", 1, 0)), **{limit: 1e-9})


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="Record or a Replay"):
        review("game.avf")
    with pytest.raises(InputError, match="timeout"):
        review(record(ROWS), timeout=0)


def real(name):
    pytest.importorskip("ms_toollib")
    return review(read_replay(shared(f"files/replays/{name}")))


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("won_8x30.avf", (8, 30, 30)),
        ("won_intermediate.rmv", (16, 16, 40)),
        ("won_preflags_v2.rmv", (8, 8, 10)),
        ("won_expert.evf", (30, 16, 99)),
        ("won_expert.mvf", (30, 16, 99)),
    ],
)
def test_real_wins(name, size):
    reviewed = real(name)
    assert (reviewed.board.width, reviewed.board.height, reviewed.board.mine_count) == size
    assert reviewed.won and not reviewed.warnings
    assert verdicts(reviewed).count("first") == 1
    assert not any(click.hit_mine for click in reviewed.clicks)


def test_a_real_loss_on_a_provable_mine():
    last = real("lost_expert.avf").clicks[-1]
    assert (last.cell, last.verdict, last.seconds) == ((6, 2), "provable-mine", 65.62)
    assert last.hit_mine and last.safe_cell_existed
    assert last.proof.next.cell == (6, 2)


def test_a_real_loss_on_a_forced_guess():
    reviewed = real("lost_8x8_40.evf")
    last = reviewed.clicks[-1]
    assert (last.cell, last.verdict, last.hit_mine) == ((4, 7), "forced-guess", True)
    assert (last.probability, last.best_guess.probability) == (Fraction(29, 38), Fraction(11, 38))
    assert "mode 10" in reviewed.warnings[0]


def test_the_names_at_the_top_leave_review_a_module():
    from mines import solvers
    from mines.game import read_replay

    reviewed = solvers.review_game(read_replay(ROOT / "examples" / "lost_game.json"))
    assert reviewed.clicks[1].lowest_risk.probability == Fraction(3, 20)
    assert solvers.review.review is solvers.review_game
