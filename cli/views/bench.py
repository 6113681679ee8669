"""The results of `mines bench` as tables, JSON and CSV."""

from mines.cli.views.chances import rate_cells
from mines.cli.views.table import print_table
from mines.solvers.simulation.batch import Endings
from mines.solvers.simulation.bench import Bench, Difference, Score
from mines.solvers.simulation.games import click_text

CSV_HEADER = b"level,strategy,rule,seed,game,first_row,first_col,won,guesses\n"


def describe_boards(bench: Bench) -> str:
    clicks = dict.fromkeys(click_text(dealer.first_click) for dealer in bench.dealers)
    first = bench.dealers[0]
    return f"{first.rule} rule, first click {' or '.join(clicks)}, seed {first.seed}"


def print_bench(bench: Bench) -> None:
    if results := bench.results():
        print(describe_boards(bench), end="\n\n")
        header = "level", "strategy", "games", "won", "95% interval", "guesses", "CPU ms"
        print_table(header, [_result_row(result) for result in results], "<<")
    if differences := bench.differences():
        print("\nOn the same boards, in percentage points:\n")
        columns = "level", "strategy", "against", "gain", "95% interval"
        print_table(columns, [_difference_row(entry) for entry in differences], "<<<")


def bench_json(bench: Bench) -> dict[str, object]:
    results = [
        {
            "level": result.dealer.level.name,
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
        strict=True,
    )
    rows = [
        f"{start},{number},{row},{col},{won:d},{guesses}\n"
        for number, ((row, col), all_won, all_guesses) in enumerate(games, endings.start)
        for start, won, guesses in zip(starts, all_won, all_guesses, strict=True)
    ]
    return "".join(rows).encode()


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
