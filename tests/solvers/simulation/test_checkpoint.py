import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from mines.game import InputError
from mines.game.dealing import Dealer
from mines.game.levels import Level, Rule
from mines.solvers.simulation import batch
from mines.solvers.simulation.bench import Bench
from mines.solvers.strategies.table import Strategy


def small_bench(seed=0, games=30, strategy="equation", rule=Rule.SAFE, click=None, mines=5):
    dealers = [Dealer(Level(6, height, mines), rule, click, seed) for height in (5, 6)]
    return Bench(dealers, [Strategy(strategy)], games)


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
    with closing(small_bench().play(1, checkpoint=path)) as batches:
        assert len(list(islice(batches, 5))) == 5
    return path


def test_a_resumed_run_plays_only_what_is_missing(saved, monkeypatch):
    expected = rows(small_bench().play(1))
    played, play_game = [], batch.play_game
    monkeypatch.setattr(batch, "play_game", lambda *a: played.append(a[-1]) or play_game(*a))
    for _ in range(2):
        assert rows(small_bench().play(1, checkpoint=saved)) == expected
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
        list(small_bench(**change).play(1, checkpoint=saved))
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
        list(small_bench().play(1, checkpoint=saved))


@pytest.mark.parametrize("content", [b"x", b"my notes\n" * 200], ids=len)
def test_another_file_is_left_alone(tmp_path, content):
    (path := tmp_path / "notes").write_bytes(content)
    with pytest.raises(InputError, match="not a checkpoint"):
        list(small_bench().play(1, checkpoint=path))
    assert path.read_bytes() == content


@pytest.mark.parametrize(("strategy", "version"), [("equation", 1), ("mines.solvers:choose", 2)])
def test_only_mistakes_need_version_2(tmp_path, strategy, version):
    list(small_bench(games=1, strategy=strategy).play(1, checkpoint=tmp_path / "run"))
    with closing(sqlite3.connect(tmp_path / "run")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (version,)


def test_two_runs_cannot_share_one(saved):
    with closing(small_bench().play(1, checkpoint=saved)) as first:
        next(first)
        with pytest.raises(InputError, match="in use"):
            next(small_bench().play(1, checkpoint=saved))
