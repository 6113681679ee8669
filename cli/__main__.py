"""Lets `python -m mines.cli` stand in for `mines`."""

from mines.cli.main import main

if __name__ == "__main__":
    main()
