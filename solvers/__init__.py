"""Answers as values. Nothing here prints.

Each name is imported on first use, so that nobody waits for a solver they did not ask for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mines.solvers.compiled.counting import probabilities as probabilities
    from mines.solvers.efficiency import efficient_clicks as efficient_clicks
    from mines.solvers.exact.analysis import Analysis as Analysis
    from mines.solvers.exact.analysis import analyze as analyze
    from mines.solvers.exact.proving import Proven as Proven
    from mines.solvers.exact.proving import prove as prove
    from mines.solvers.exact.systems import analyze_constraints as analyze_constraints
    from mines.solvers.explanation import explain as explain
    from mines.solvers.explanation import hint as hint
    from mines.solvers.generation import generate as generate
    from mines.solvers.generation import rate as rate
    from mines.solvers.review import review_game as review_game
    from mines.solvers.simulation import simulate as simulate
    from mines.solvers.strategies import choose as choose
    from mines.solvers.strategies.advice import advise as advise
    from mines.solvers.training.dealing import drills as drills
    from mines.solvers.training.dealing import drills_from as drills_from

_MODULES = {
    "Analysis": "exact.analysis",
    "Proven": "exact.proving",
    "advise": "strategies.advice",
    "analyze": "exact.analysis",
    "analyze_constraints": "exact.systems",
    "choose": "strategies",
    "drills": "training.dealing",
    "drills_from": "training.dealing",
    "efficient_clicks": "efficiency",
    "explain": "explanation",
    "generate": "generation",
    "hint": "explanation",
    "probabilities": "compiled.counting",
    "prove": "exact.proving",
    "rate": "generation",
    "review_game": "review",
    "simulate": "simulation",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return value
