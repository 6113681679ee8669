"""Open every proven safe cell; else the guess with the highest chance of winning the game.

docs/internals.md describes the method. The whole game runs in compiled code.
"""

from mines.solvers.compiled.planning import EFFORTS, best

_BEST = best(EFFORTS["normal"])
choose, play_boards = _BEST.choose, _BEST.play_boards
