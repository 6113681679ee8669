from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from support import ROOT, shared
from support.games import boards_of
from support.proofs import faults
from support.replays import played, record

from mines.game import HIDDEN, Board, Game, InputError, LimitError
from mines.game.formats.replay_files import read_replay
from mines.game.formats.replays.record import Move, MoveKind, Record
from mines.game.grid import cells_where, neighbours
from mines.game.wording import odds
from mines.solvers import choose, rate
from mines.solvers.review import review_game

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


def is_coin_flip(cell, position, every):
    """Whether the layouts pair off by one swap of cells, which no other cell's clue shows."""
    mined, clear = ([m for m in every if (cell in m) == value] for value in (True, False))
    if len(mined) != len(clear):
        return False
    swap = (set.intersection(*mined) - set.union(*clear)) | (
        set.intersection(*clear) - set.union(*mined)
    )

    def seen(mines):
        board = Board.from_cells(position.width, position.height, mines)
        shown = np.where(board.is_mine, -1, board.clues())
        return [value for at, value in np.ndenumerate(shown) if at not in swap]

    return all(mines ^ swap in clear and seen(mines) == seen(mines ^ swap) for mines in mined)


def is_sealed(cell, position, every):
    """Whether some set of undecided cells, with this one, can lie in any of its ways unseen."""
    others = set.union(*every) - set.intersection(*every) - {cell}
    boards = [Board.from_cells(position.width, position.height, mines) for mines in every]
    shown = [dict(np.ndenumerate(np.where(b.is_mine, -1, b.clues()))) for b in boards]
    for size in range(len(others) + 1):
        for region in ({cell, *more} for more in combinations(others, size)):
            ways = {frozenset(mines & region) for mines in every}
            outsides = {tuple(v for at, v in seen.items() if at not in region) for seen in shown}
            if len(ways) * len(outsides) == len(every) and len(set(map(len, ways))) == 1:
                return True
    return False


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
        reviewed = review_game(game)
        assert (reviewed.won, reviewed.lost) == (played(game).won, played(game).lost)
        for click in reviewed.clicks[1:]:
            cells, every = click.position.cells, layouts(click.position)
            clicked = {click.cell}
            if click.action == "chord":
                clicked = {cell for cell in neighbours(click.cell, 4, 3) if cells[cell] == HIDDEN}
            risk = Fraction(sum(bool(clicked & mines) for mines in every), len(every))
            lowest = min(sum(c in mines for mines in every) for c in cells_where(cells < 0))
            is_flip = 2 * risk == 1 and any(is_coin_flip(c, click.position, every) for c in clicked)
            risky = [c for c in clicked if any(c in mines for mines in every)]
            is_forced = lowest or (
                risk < 1 and all(is_sealed(c, click.position, every) for c in risky)
            )
            guess = "forced-guess" if is_forced else "needless-guess"
            assert click.is_fifty_fifty == is_flip
            assert (click.win_lost is None) == (risk == 0)
            assert click.is_exact
            assert 0 <= (click.win_lost or 0) <= click.win_estimate <= 1
            assert click.probability == risk
            assert click.safe_cell_existed == (lowest == 0)
            assert click.verdict == {0: "safe", 1: "provable-mine"}.get(risk, guess)
            if lowest:
                assert click.best_guess.probability == Fraction(lowest, len(every))
            if click.verdict == "needless-guess":
                assert not click.safe_cell.next.mine
                assert not list(faults(click.position, click.safe_cell.to_json()["explanations"]))
            seen.add((click.action, click.verdict))
    assert len(seen) == 8  # each verdict, for clicks and for chords


def test_a_chord_can_be_sure_to_lose_though_no_cell_of_it_is():
    reviewed = review_game(
        record("*../...", ("open", 0, 1), ("open", 1, 0), ("flag", 0, 2), ("chord", 0, 1))
    )
    assert verdicts(reviewed) == ["first", "forced-guess", "provable-mine"]
    assert reviewed.clicks[-1].proof is None
    assert "a chord on (0,1). The flag at (0,2) was wrong." in reviewed.summary


def test_survival_is_the_product_over_the_guesses_the_fatal_one_included():
    reviewed = review_game(record("*./..", ("open", 1, 1), ("open", 1, 0), ("open", 0, 0)))
    assert [click.probability for click in reviewed.clicks] == [0, Fraction(1, 3), Fraction(1, 2)]
    assert reviewed.survival_chance == pytest.approx(1 / 3)
    assert reviewed.summary == (
        "Lost on click 3, at (0,0). A forced guess, with a risk of 50.0%; the best move, in a "
        "50/50 that no move can settle. The chance of surviving the 2 forced guesses "
        "was 33.3%. From exactly 33.3% to win after the first click, mistakes gave "
        "away nothing and luck took 33.3 points."
    )
    assert reviewed.win_estimates == pytest.approx([1 / 3, 1 / 2, 0])


def test_a_fifty_fifty_is_forced_whenever_it_is_taken():
    click = review_game(record("*./../../../**/../../..", ("open", 2, 0), ("open", 0, 1))).clicks[1]
    assert (click.verdict, click.safe_cell_existed, click.win_lost) == ("forced-guess", True, 0)


def test_a_guess_that_no_later_clue_can_help_with_is_forced():
    rows = ".**../*.*../***../...../...../...../.*..."
    moves = [("open", *cell) for cell in ((1, 1), (4, 4), (0, 0), (6, 0))]
    click = review_game(record(rows, *moves)).clicks[2]
    assert (click.verdict, click.probability) == ("forced-guess", Fraction(2, 3))
    assert (click.safe_cell_existed, click.is_fifty_fifty, click.win_lost) == (True, False, 0)
    assert "no later clue could help" in click.text


def test_a_board_whose_estimates_are_unchecked_gets_none():
    board = boards_of("100x100x2000", 1)[0]
    opened = [(0, 0), *cells_where(~board.is_mine)[5000:5002]]
    reviewed = review_game(Record(board, tuple(Move(MoveKind.OPEN, cell) for cell in opened)))
    assert {(click.win_estimate, click.win_lost) for click in reviewed.clicks} == {(None, None)}
    assert (reviewed.split, reviewed.final_estimate) == (None, None)
    assert reviewed.clicks[1].recommended and "to win" not in reviewed.summary
    assert "no chance of winning is estimated" in reviewed.caveat


def test_the_best_move_gives_nothing_away_and_the_safest_may():
    def second(cell):
        return review_game(record("*.*./...*", ("open", 0, 1), ("open", *cell))).clicks[1]

    best, safest = second((0, 3)), second((1, 0))
    assert (best.recommended, best.win_lost) == ((0, 3), 0)
    assert best.alternative.startswith("the best move")
    assert best.best_guess.probability == Fraction(2, 5)
    assert (safest.recommended, safest.is_exact) == ((0, 3), True)
    assert safest.win_lost == pytest.approx(1 / 20)


@pytest.mark.parametrize(("level", "games"), [("expert", 6), ("8x8x14", 40)])
def test_the_games_of_best_give_nothing_away(level, games):
    guesses = 0
    for board in boards_of(level, games):
        game, moves = Game(board), []
        while not (game.won or game.lost):
            for cell in choose(game.position) if moves else [board.first_click]:
                moves.append(Move(MoveKind.OPEN, cell))
                game.open(cell)
        reviewed = review_game(Record(board, tuple(moves)))
        taken = [click for click in reviewed.clicks if click.is_guess]
        assert all((click.recommended, click.win_lost) == (click.cell, 0) for click in taken)
        start, mistakes, luck = reviewed.split
        assert (mistakes, start + luck) == (0, pytest.approx(float(game.won)))
        guesses += len(taken)
    assert guesses > 15


def test_another_grid_has_verdicts_but_no_chances_of_winning():
    board = Board.from_cells(4, 3, [(0, 0), (2, 3)], None, "hex")
    reviewed = review_game(
        Record(board, (Move(MoveKind.OPEN, (0, 1)), Move(MoveKind.OPEN, (0, 0))))
    )
    last = reviewed.clicks[-1]
    assert (last.win_estimate, last.recommended, last.win_lost, reviewed.split) == (None,) * 4
    assert last.is_guess and "square grid only" in reviewed.caveat


def test_a_search_at_its_limit_leaves_the_verdicts(monkeypatch):
    def give_up(*_, **__):
        raise LimitError("too wide")

    monkeypatch.setattr("mines.solvers.review.judge.weigh", give_up)
    reviewed = review_game(read_replay(ROOT / "examples" / "lost_game.json"))
    assert verdicts(reviewed)[1::4] == ["forced-guess", "needless-guess"]
    assert reviewed.clicks[1].alternative == "no cell had a lower risk"
    assert (reviewed.split, reviewed.caveat[-17:]) == (None, "missing: too wide")


def test_the_searches_leave_time_for_the_verdicts(monkeypatch):
    monkeypatch.setattr("mines.solvers.review.judge._SEARCH_SHARE", 1e-12)
    reviewed = review_game(read_replay(ROOT / "examples" / "lost_game.json"), time_limit=60)
    assert (len(reviewed.clicks), reviewed.split) == (6, None)
    assert "timeout" in reviewed.caveat


@pytest.mark.parametrize(
    ("chance", "text"),
    [(3.2e-7, "1 in 3 million"), (3.2e-4, "1 in 3,100"), (1e-20, "1 in 1e+20"), (0.5, "50.0%")],
)
def test_a_tiny_chance_is_given_as_odds(chance, text):
    assert odds(chance) == text


def test_attributes_equal_the_json():
    reviewed = review_game(read_replay(ROOT / "examples" / "lost_game.json"))
    steps = reviewed.clicks[-1].safe_cell.explanations
    for thing in (*steps, reviewed.clicks[2], rate(reviewed.board), rate(Board([[0, 0, 1, 0]]))):
        for key, value in thing.to_json().items():
            assert getattr(thing, key) == value
    assert f"{steps[0].kind} {rate(Board([[0, 0, 1, 0]])).hardest_proof}" == "one-clue mine-total"


def test_a_first_click_on_a_mine_is_no_fault():
    reviewed = review_game(record(ROWS, ("open", 0, 0)))
    assert (verdicts(reviewed), reviewed.outcome) == (["first"], "lost")
    assert reviewed.clicks[0].probability == Fraction(3, 15)
    assert "no skill" in reviewed.summary


@pytest.mark.parametrize("moves", [[], [("open", 2, 0)]])
def test_an_unfinished_game_is_neither_won_nor_lost(moves):
    reviewed = review_game(record(ROWS, *moves))
    assert (reviewed.won, reviewed.outcome) == (False, "unfinished")
    assert "unfinished" in reviewed.warnings[0]


def test_a_click_has_the_position_before_it():
    reviewed = review_game(record("*./..", ("open", 1, 1), ("flag", 0, 0), ("open", 1, 0)))
    assert [click.position.rows() for click in reviewed.clicks] == [["??", "??"], ["F?", "?1"]]
    assert reviewed.final.rows() == ["F?", "11"]


@pytest.mark.parametrize("limit", ["timeout", "time_limit"])
def test_a_limit_is_an_error(limit):
    with pytest.raises(LimitError, match="no verdict on click"):
        review_game(record("*./..", ("open", 1, 1), ("open", 1, 0)), **{limit: 1e-9})


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="Record or a Replay"):
        review_game("game.avf")
    with pytest.raises(InputError, match="timeout"):
        review_game(record(ROWS), timeout=0)


def real(name):
    pytest.importorskip("ms_toollib")
    return review_game(read_replay(shared(f"files/replays/{name}")))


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


def test_what_a_risky_chord_gives_away_is_exact():
    opens = [("open", 0, 3), ("open", 1, 0), ("open", 2, 1)]
    game = record("***./...*/..*.", *opens, ("flag", 0, 0), ("flag", 0, 1), ("chord", 1, 0))
    chord = review_game(game).clicks[-1]
    assert (chord.position.rows(), chord.is_exact) == (["FF?2", "2???", "?1??"], True)
    # By brute force, the best play wins 6 of the 7 layouts, and the chord wins 2.
    assert (chord.win_estimate, chord.win_lost) == pytest.approx((6 / 7, 4 / 7))
