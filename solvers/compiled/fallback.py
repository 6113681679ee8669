"""What happens when the kernel gives up on a position. The policy is the same everywhere:

1. Proving takes over, and exact counting if a risk is needed, within the caller's timeout. If
   that reaches a limit too, its error is raised; nothing is ever assumed.
2. That gives the same probabilities and proven cells as the kernel would, so there is no warning.
3. It cannot search for the best guess, though. The guess is the safest cell, with a warning.

Whoever must have the kernel's own answer, to check or time it or to compare guesses, gets a
`KernelLimitError` instead.

On a host that cannot run the kernel at all, the same holds for every position. Whatever has a twin
in plain Python asks `kernel_serves`, and uses the twin there.
"""

from mines.game import LimitError, NoLayoutError, Position
from mines.game.grid import SQUARE, Cell
from mines.solvers.kernel.runtime.status import Status
from mines.solvers.limits import Deadline


class KernelLimitError(LimitError):
    """The position is beyond the compiled counter."""


class NoKernelError(KernelLimitError):
    """This host cannot run compiled code."""


class FallbackWarning(UserWarning):
    """A guess is simply the safest cell, and not the strategy's own."""


def kernel_serves(grid: str) -> bool:
    """Whether the kernel can play on this grid, on this host."""
    if grid != SQUARE:
        return False
    from mines.solvers.compiled.loader import may_run

    return may_run()


def check_status(status: int) -> None:
    """Raise the kernel's own verdict, unless that is DONE."""
    if status == Status.NO_LAYOUT:
        raise NoLayoutError("the compiled counter finds no layout")
    if status != Status.DONE:
        cause = "lopsided in its mine total" if status == Status.OUT_OF_RANGE else "wide"
        raise KernelLimitError(f"a position's frontier is too {cause} for the compiled counter")


def exact_move(position: Position, timeout: float) -> tuple[list[Cell], bool]:
    """The safe cells and True, or else the safest cell and False. A guess needs the total."""
    from mines.solvers.exact.analysis import analyze
    from mines.solvers.exact.proving import prove
    from mines.solvers.exact.safest import safest_cell

    deadline = Deadline(timeout)
    proven = prove(position, timeout=deadline)
    if safe := proven.safe_to_play():
        return safe, True
    cell = None if position.mine_count is None else safest_cell(analyze(position, timeout=deadline))
    return ([cell], False) if cell else ([], True)


def games_notice(strategy: str, games: int) -> str:
    """What to say of the games in which `exact_move` took over."""
    return (
        f"{games:,} {'game' if games == 1 else 'games'} of {strategy} passed the limits of the "
        "compiled counter; exact counting moved there, and any guess was simply the safest"
    )
