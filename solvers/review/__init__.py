"""A played game, click by click: what each one risked, whether it had to, and what it gave away.

A click is judged by the position before it alone, with flags as hidden cells. The board says
only whether it hit a mine.
"""

from mines.solvers.review.clicks import JudgedClick, Verdict
from mines.solvers.review.game import Review
from mines.solvers.review.judge import review_game
from mines.solvers.review.table import ReviewTable

__all__ = ["JudgedClick", "Review", "ReviewTable", "Verdict", "review_game"]
