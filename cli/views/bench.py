"""The results of `mines bench` as tables, JSON and CSV."""

from itertools import chain

import numpy as np

from mines.cli.views.chances import rate_cells
from mines.cli.views.table import print_table
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.bench import Bench
from mines.solvers.simulation.games import Games, GivenGames
from mines.solvers.simulation.statistics import Score

_COLUMNS = "level,strategy,rule,seed,game,first_row,first_col,won,guesses"
_MISTAKES = ["illegal_moves", "needless_guesses", "provable_mines"]  # in the order of `Mistake`


def describe_boards(bench: Bench) -> str:
    first = bench.levels[0]
    if isinstance(first, GivenGames):
        return f"boards from a file, seed {first.seed}"
    clicks = dict.fromkeys(str(games.settings()["first_click"]) for games in bench.levels)
    text = f"{first.dealer.rule} rule, first click {' or '.join(clicks)}, seed {first.seed}"
    return f"no-guess boards, {text}" if first.no_guess else text


def print_bench(bench: Bench) -> None:
    scores, mistakes, gains = [], [], []
    for games, strategy, score in bench.results():
        names = [games.level.label, bench.label(strategy)]
        scores.append(names + _score_cells(score))
        if score.judged_games:
            counts = [getattr(score, name) for name in ("judged_games", *_MISTAKES)]
            mistakes.append(names + [f"{count:,}" for count in counts])
    for each in bench.differences():
        gain, low, high = (f"{100 * share:+.2f}" for share in each.difference)
        rivals = bench.label(each.strategy), bench.label(each.baseline)
        gains.append([each.boards.level.label, *rivals, gain, f"{low} to {high}"])
    if scores:
        print(describe_boards(bench), end="\n\n")
        header = "level", "strategy", "games", "won", "95% interval", "guesses", "CPU ms"
        print_table(header, scores, "<<")
    if mistakes:
        print("\nMistakes:\n")
        titles = "level", "strategy", "games", *(name.replace("_", " ") for name in _MISTAKES)
        print_table(titles, mistakes, "<<")
    if gains:
        print("\nOn the same boards, in percentage points:\n")
        print_table(("level", "strategy", "against", "gain", "95% interval"), gains, "<<<")


def bench_json(bench: Bench) -> dict[str, object]:
    results = [
        {
            **_board_fields(games),
            "strategy": strategy.name,
            "backend": strategy.backend,
            **score._asdict(),
            "win_rate": score.win_rate.value,
            "interval": score.win_rate.interval,
        }
        for games, strategy, score in bench.results()
    ]
    return {"results": results, "differences": [each.to_json() for each in bench.differences()]}


def _board_fields(games: Games) -> dict[str, object]:
    fields = {"no_guess": False, "boards": None, **games.settings(), "grid": games.level.grid}
    if isinstance(games, GivenGames):
        return fields | {"rule": None, "first_click": None}
    return fields | {"first_click": games.dealer.first_click or "random"}


def csv_header(bench: Bench) -> bytes:
    backend = ["backend"] if bench.compares_backends else []
    return ",".join([_COLUMNS, *_mistake_columns(bench), *backend]).encode() + b"\n"


def csv_rows(bench: Bench, index: int, endings: Endings) -> bytes:
    """Game by game, so that the file does not depend on where batches were cut.

    No cell could be a formula, since the names of strategies and backends start with identifiers.
    """
    boards, mistakes, rows = bench.board_settings[index], _mistake_columns(bench), []
    for own, strategy in enumerate(bench.strategies):
        start = f"{boards['level']},{strategy.name},{boards['rule']},{boards['seed']}"
        numbers = np.arange(endings.start, endings.start + endings.games)
        columns = [numbers, endings.first_clicks, endings.won[own], endings.guesses[own]]
        end = "," * len(mistakes)  # empty cells, where mistakes were not counted
        if endings.mistakes is not None and not strategy.is_built_in:
            columns, end = [*columns, endings.mistakes[own]], ""
        if bench.compares_backends:
            backend = strategy.backend or ""
            end += f',"{backend}"' if "," in backend else f",{backend}"
        table = np.column_stack(columns).tolist()
        rows.append([f"{start},{','.join(map(str, row))}{end}\n" for row in table])
    return "".join(chain.from_iterable(zip(*rows, strict=True))).encode()


def _mistake_columns(bench: Bench) -> list[str]:
    return [] if all(strategy.is_built_in for strategy in bench.strategies) else _MISTAKES


def _score_cells(score: Score) -> list[str]:
    costs = f"{score.guesses_per_game:.2f}", f"{score.cpu_ms_per_game:.3f}"
    return [f"{score.games:,}", *rate_cells(*score.win_rate), *costs]
