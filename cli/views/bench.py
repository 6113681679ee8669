"""The results of `mines bench` as tables, JSON and CSV."""

from mines.cli.views.chances import rate_cells
from mines.cli.views.table import print_table
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.bench import Bench, Difference, Score
from mines.solvers.simulation.games import click_text

_COLUMNS = "level,strategy,rule,seed,game,first_row,first_col,won,guesses"
_MISTAKES = ["illegal_moves", "needless_guesses", "provable_mines"]  # in the order of `Mistake`


def describe_boards(bench: Bench) -> str:
    clicks = dict.fromkeys(click_text(dealer.first_click) for dealer in bench.dealers)
    first = bench.dealers[0]
    return f"{first.rule} rule, first click {' or '.join(clicks)}, seed {first.seed}"


def print_bench(bench: Bench) -> None:
    if results := bench.results():
        print(describe_boards(bench), end="\n\n")
        header = "level", "strategy", "games", "won", "95% interval", "guesses", "CPU ms"
        print_table(header, [_result_row(result) for result in results], "<<")
    if judged := [result for result in results if result.judged]:
        print("\nMistakes:\n")
        titles = "level", "strategy", "games", *(name.replace("_", " ") for name in _MISTAKES)
        print_table(titles, [_mistake_row(result) for result in judged], "<<")
    if differences := bench.differences():
        print("\nOn the same boards, in percentage points:\n")
        columns = "level", "strategy", "against", "gain", "95% interval"
        print_table(columns, [_difference_row(entry) for entry in differences], "<<<")


def bench_json(bench: Bench) -> dict[str, object]:
    results = [
        {
            "level": result.dealer.level.name,
            "grid": result.dealer.level.grid,
            "strategy": result.strategy,
            "rule": result.dealer.rule,
            "games": result.games,
            "wins": result.wins,
            "win_rate": result.win_rate.value,
            "interval": [result.win_rate.low, result.win_rate.high],
            "guesses_per_game": result.guesses_per_game,
            "cpu_ms_per_game": result.cpu_ms_per_game,
            "fallbacks": result.fallbacks,
            "first_click": result.dealer.first_click or "random",
            "seed": result.dealer.seed,
            "judged_games": result.judged,
            **{
                name: count if result.judged else None
                for name, count in zip(_MISTAKES, result.mistakes, strict=True)
            },
        }
        for result in bench.results()
    ]
    differences = [
        {
            "level": entry.dealer.level.name,
            "strategy": entry.strategy,
            "baseline": entry.baseline,
            "only_strategy_won": entry.only_strategy_won,
            "only_baseline_won": entry.only_baseline_won,
            "difference": entry.difference.value,
            "interval": [entry.difference.low, entry.difference.high],
        }
        for entry in bench.differences()
    ]
    return {"results": results, "differences": differences}


def csv_header(bench: Bench) -> bytes:
    return ",".join([_COLUMNS, *_mistake_columns(bench)]).encode() + b"\n"


def csv_rows(bench: Bench, index: int, endings: Endings) -> bytes:
    """Game by game, so that the file does not depend on where batches were cut.

    Nothing needs quoting, or could be a formula: a strategy's name is made of identifiers.
    """
    dealer = bench.dealers[index]
    starts = [f"{dealer.level.name},{s.name},{dealer.rule},{dealer.seed}" for s in bench.strategies]
    games = zip(
        endings.first_clicks.tolist(),
        endings.won.T.tolist(),
        endings.guesses.T.tolist(),
        zip(*(_row_ends(bench, s, endings) for s in range(len(starts))), strict=True),
        strict=True,
    )
    rows = [
        f"{start},{number},{row},{col},{won:d},{guesses}{end}\n"
        for number, ((row, col), *by_strategy) in enumerate(games, endings.start)
        for start, won, guesses, end in zip(starts, *by_strategy, strict=True)
    ]
    return "".join(rows).encode()


def _mistake_columns(bench: Bench) -> list[str]:
    return [] if all(strategy.is_built_in for strategy in bench.strategies) else _MISTAKES


def _row_ends(bench: Bench, strategy: int, endings: Endings) -> list[str]:
    """For each game, the cells of those columns: empty where mistakes were not counted."""
    if endings.mistakes is None or bench.strategies[strategy].is_built_in:
        return ["," * len(_mistake_columns(bench))] * endings.games
    return ["".join(f",{n}" for n in counts) for counts in endings.mistakes[strategy].tolist()]


def _mistake_row(result: Score) -> list[str]:
    counts = result.judged, *result.mistakes
    return [result.dealer.level.label, result.strategy, *(f"{count:,}" for count in counts)]


def _result_row(result: Score) -> list[str]:
    return [
        result.dealer.level.label,
        result.strategy,
        f"{result.games:,}",
        *rate_cells(result.win_rate),
        f"{result.guesses_per_game:.2f}",
        f"{result.cpu_ms_per_game:.3f}",
    ]


def _difference_row(entry: Difference) -> list[str]:
    gain, low, high = (f"{100 * share:+.2f}" for share in entry.difference)
    return [entry.dealer.level.label, entry.strategy, entry.baseline, gain, f"{low} to {high}"]
