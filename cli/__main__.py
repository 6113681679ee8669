"""Where `mines` and `python -m mines.cli` start."""

import os
import sys


def start() -> None:
    # OpenBLAS would take memory for a thread on each core, and exit with 1 if that were refused.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from mines.cli.main import main
        from mines.cli.signals import ending_in_order

        with ending_in_order():
            main()
    except Exception as error:  # before any command began; a command reports its own
        cause = str(error).strip().rpartition("\n")[2]
        print(f"error: Mines cannot start: {type(error).__name__} {cause}", file=sys.stderr)
        sys.exit(3 if isinstance(error, MemoryError) else 4)


if __name__ == "__main__":
    start()
