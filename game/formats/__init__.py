"""Readers and writers of the files that players exchange.

A reader returns each thing that its input could mean. `certain_position` picks one
where simple checks can, and `mines.solvers.reading` where only counting can.
"""

from mines.game.formats.base.reading import Reading
from mines.game.formats.base.source import load_file
from mines.game.formats.choice import certain_position
from mines.game.formats.detect import read_bytes, read_text, request_of

__all__ = ["Reading", "certain_position", "load_file", "read_bytes", "read_text", "request_of"]
