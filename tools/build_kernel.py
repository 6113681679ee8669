"""Compile solvers/kernel into the file that Mines ships. Run it after any change there.

    pip install -e ".[build]" && python tools/build_kernel.py

The file is written into the installed package, which `-e` makes this checkout. On x86-64 Linux
with Python 3.11, the same source always gives the same bytes, and CI compares them.
"""

import argparse

from building.linking import build
from building.sources import shipped_entries

from mines.game.storage import write_file
from mines.solvers.compiled.loader import SHIPPED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--check-bounds",
        action="store_true",
        help="make a slow build, not to be committed, that crashes on an index out of range",
    )
    write_file(SHIPPED, build(shipped_entries(), parser.parse_args().check_bounds), force=True)
    print(f"wrote {SHIPPED}, {SHIPPED.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
