"""Open every proven safe cell; else the cell least likely to be a mine, by exact probabilities.

Ties go to the cell most likely to be a 0, and then to the first in row order. The whole game
runs in compiled code.
"""

from mines.solvers.compiled.playing import SAFEST

choose, play_boards = SAFEST.choose, SAFEST.play_boards
