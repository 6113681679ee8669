"""Reading a file that should hold exactly one board."""

from pathlib import Path

from mines.game.formats.boards import only_board, parse_boards


def parse_board(data, name=""):
    return only_board(parse_boards(data, name))


def read_board(path):
    return parse_board(Path(path).read_bytes(), str(path))
