"""Write the page as a static site, in which Mines runs inside the browser.

    python tools/build_site.py FOLDER

It needs Node.js with npm, and LLVM's wasm-ld. docs/site.md says how to publish the folder.
"""

import argparse
import sys
from pathlib import Path

from publishing import BuildError
from publishing.programs import check_installed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to write the site")
    parser.add_argument(
        "--force", action="store_true", help="write into a folder that has files, over the site's"
    )
    arguments = parser.parse_args()
    try:
        build(arguments.folder, arguments.force)
    except (BuildError, OSError) as error:
        sys.exit(f"error: {error}")


def build(folder: Path, force: bool) -> None:
    if folder.exists() and any(folder.iterdir()) and not force:
        raise BuildError(f"{folder} is not empty; give --force to write the site into it")
    check_installed()
    from publishing.layout import site_files  # only now, since it imports what may be missing
    from publishing.parts import write_files

    files = site_files()
    write_files(folder, files)
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB. To try them:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
