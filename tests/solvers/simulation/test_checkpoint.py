import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from mines.game import InputError
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers.simulation import batch, checkpoint
from mines.solvers.simulation.bench import Bench
from mines.solvers.simulation.games import DealtGames
from mines.solvers.strategies.table import Strategy


def small_bench(seed=0, games=30, strategy="equation", rule=Rule.SAFE, click=None, mines=5):
    dealers = [Dealer(Level(6, height, mines), rule, click, seed) for height in (5, 6)]
    return Bench([DealtGames(dealer, range(games)) for dealer in dealers], [Strategy(strategy)])


def rows(batches):
    return [
        (index, endings.start + game, endings.won[0, game], endings.guesses[0, game], *click)
        for index, endings in batches
        for game, click in enumerate(endings.first_clicks.tolist())
    ]


@pytest.fixture
def saved(tmp_path):
    """The checkpoint of a run that stopped after five batches."""
    path = tmp_path / "run"
    with closing(small_bench().resume(path, 1)) as batches:
        assert len(list(islice(batches, 5))) == 5
    return path


def test_a_resumed_run_plays_only_what_is_missing(saved, monkeypatch):
    expected = rows(small_bench().play(1))
    played, referee = [], batch.Referee
    monkeypatch.setattr(batch, "Referee", lambda *a: played.append(a[-1]) or referee(*a))
    for _ in range(2):
        assert rows(small_bench().resume(saved, 1)) == expected
        assert played == [*range(5, 30), *range(30)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, ": seed was 0, not 1"),
        ({"games": 31}, ": games was 30, not 31"),
        ({"strategy": "csp"}, ": strategy was equation, not csp"),
        ({"rule": Rule.HARD}, ": rule was safe, not hard"),
        ({"click": (1, 2)}, ": first-click was random, not 1,2"),
        ({"mines": 4}, ": level was 6x5x5 6x6x5, not"),
    ],
)
def test_other_settings_are_refused(saved, change, cause):
    before = saved.read_bytes()
    with pytest.raises(InputError, match=cause):
        list(small_bench(**change).resume(saved, 1))
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "upgrade"),
        ("PRAGMA application_id = 7", "not a checkpoint"),
        ("DELETE FROM batches WHERE start = 2", "damaged"),
        ("UPDATE batches SET data = substr(data, 1, 200)", "damaged"),
        ("DROP TABLE batches", "cannot use"),
    ],
)
def test_a_changed_file_is_refused(saved, statement, cause):
    with closing(sqlite3.connect(saved, isolation_level=None)) as database:
        database.execute(statement)
    with pytest.raises(InputError, match=cause):
        list(small_bench().resume(saved, 1))


@pytest.mark.parametrize("content", [b"x", b"my notes\n" * 200], ids=len)
def test_another_file_is_left_alone(tmp_path, content):
    (path := tmp_path / "notes").write_bytes(content)
    with pytest.raises(InputError, match="not a checkpoint"):
        list(small_bench().resume(path, 1))
    assert path.read_bytes() == content


def test_an_older_file_gets_the_version_of_the_batches_added_to_it(saved):
    with closing(sqlite3.connect(saved, isolation_level=None)) as database:
        database.execute("PRAGMA user_version = 1")
    list(small_bench().resume(saved, 1))
    with closing(sqlite3.connect(saved)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (checkpoint.VERSION,)


def test_two_runs_cannot_share_one(saved):
    with closing(small_bench().resume(saved, 1)) as first:
        next(first)
        with pytest.raises(InputError, match="in use"):
            next(small_bench().resume(saved, 1))
