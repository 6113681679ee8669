"""Where generated boards go: standard output, one file, or a numbered file each."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from mines.game import Board, InputError
from mines.game.errors import check_choice
from mines.game.formats.base.documents import JSON_FORMAT, grid_fields
from mines.game.formats.boards import BOARD_FORMATS, check_keeps_grid, write_board
from mines.game.levels import Level
from mines.game.storage import check_writable, write_file, writing
from mines.solvers.generation import Generated

_BY_SUFFIX = {".json": "json"} | {kind.suffix: name for name, kind in BOARD_FORMATS.items()}


class Destination:
    """Raises at once, before any board is made, if the boards could not be saved as asked."""

    def __init__(
        self, format: str | None, output: Path | None, level: Level, count: int, force: bool
    ) -> None:
        self.warnings: list[str] = []
        self.board_warnings: list[str] = []  # only about the first board saved that had one
        if format is None:
            suffix = output.suffix.lower() if output else ""
            format = _BY_SUFFIX.get(suffix, "text")
            if suffix and suffix not in _BY_SUFFIX:
                self.warnings.append(
                    f"no board format has the suffix {suffix}, so {output} gets board text; "
                    f"--format takes json, {', '.join(BOARD_FORMATS)}"
                )
        self._format, self._force, self._grid = format, force, level.grid
        self._paths = [output] if output else []
        if format != "json":
            self._fit_format(output, level, count)
        for path in self._paths:
            check_writable(path, force)

    def save(self, boards: Iterable[Generated]) -> None:
        if not self._paths:
            for data in self._encoded(boards):
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
        elif len(self._paths) == 1:
            with writing(self._paths[0], self._force) as file:
                file.writelines(self._encoded(boards))
        else:
            for path, data in zip(self._paths, self._encoded(boards), strict=True):
                write_file(path, data, self._force)

    def names(self) -> str:
        first, *others = self._paths
        return f"{first} to {others[-1]}" if others else str(first)

    def _fit_format(self, output: Path | None, level: Level, count: int) -> None:
        name = check_choice("format", self._format, ["json", *BOARD_FORMATS])
        kind = BOARD_FORMATS[name]
        check_keeps_grid(name, level.grid)
        if not kind.keeps_first_click:
            self.warnings.append(f"the {name} format has no first click, so pass that on yourself")
            write_board(Board.from_cells(level.width, level.height, []), name)  # may be too large
        if output is None and kind.binary and sys.stdout.isatty():
            raise InputError(f"the {name} format is binary; give --output, or use --format hex")
        if count > 1 and not kind.holds_several:
            if output is None:
                raise InputError(
                    f"the {name} format holds one board; give --output for a numbered file each"
                )
            if output.is_dir():
                raise InputError(f"cannot write {output}: it is a folder")
            digits = len(str(count - 1))
            self._paths = [output.with_stem(f"{output.stem}-{n:0{digits}}") for n in range(count)]

    def _encoded(self, boards: Iterable[Generated]) -> Iterator[bytes]:
        if self._format != "json":
            warning_for = BOARD_FORMATS[self._format].warning
            for made in boards:
                if not self.board_warnings and (warning := warning_for(made.board)):
                    self.board_warnings.append(warning)
                yield write_board(made.board, self._format)
            return
        fields = [made.to_json() for made in boards]
        start = {"format": JSON_FORMAT, "warnings": [], **grid_fields(self._grid)}
        yield f"{json.dumps({**start, 'boards': fields})}\n".encode()
