"""Where `mines` and `python -m mines.cli` start."""

import sys


def start() -> None:
    try:
        from mines.cli.main import main
    except Exception as error:  # memory was refused, or the installation is broken
        cause = str(error).strip().rpartition("\n")[2]
        print(f"error: Mines cannot start: {type(error).__name__} {cause}", file=sys.stderr)
        sys.exit(3 if isinstance(error, MemoryError) else 4)
    main()


if __name__ == "__main__":
    start()
