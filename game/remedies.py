"""What a user can do about an error or a warning, as a value.

The command line words a remedy as an option, and the page as a control. The library knows neither.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Action(Enum):
    """Each value is the wording for a Python caller. `{}` stands for its choices or settings."""

    ALLOW_MORE_TIME = "give a longer timeout"
    USE_BACKEND = "use the backend {}"
    GIVE_TOTAL = "give the mine total"
    GIVE_DENSITY = "give a density in place of the mine total"
    GIVE_DIALECT = "say what it means with a dialect"
    CHOOSE_DIALECT = "give the dialect {}"
    GIVE_SIZE = "give the size"
    CHOOSE_SIZE = "give the size {}"
    NAME_CROP = "name the sides on which the board goes on"
    NAME_GRID = "name its grid, even if that is square"
    READ_AS_WHOLE = "if this is the whole board, read it with no cropped sides"
    CHECK_CELLS = "check them first"
    COMPARE_GRID = "compare the grid with your game"
    DISTRUST_FLAGS = "do not trust the flags"
    OVERWRITE = "allow it to be overwritten"
    LOSE_ON_ILLEGAL = "count an illegal move as a loss"
    REPEAT_GAME = "repeat the game with {}"
    USE_JSON = "use the JSON of the same answer"
    SOLVE_POSITION = "analyze takes a position"
    SOLVE_RULES = "analyze_constraints takes them"
    PLAY_BOARD = "a board can be played or rated"
    REVIEW_GAME = "read_replay reads it"


class Remedy(NamedTuple):
    action: Action
    choices: tuple[str, ...] = ()  # any one of which would do
    settings: tuple[tuple[str, object], ...] = ()  # names and values, all of which are needed


@dataclass(init=False, unsafe_hash=True)
class Message:
    """An error or a warning: its cause, and the remedies that are offered for it.

    >>> print(Message("no answer yet", Action.ALLOW_MORE_TIME))
    no answer yet; give a longer timeout
    """

    cause: str
    remedies: tuple[Remedy, ...]

    def __init__(self, cause: str, *remedies: Remedy | Action) -> None:
        self.cause = cause
        self.remedies = tuple(Remedy(r) if isinstance(r, Action) else r for r in remedies)

    @staticmethod
    def of(text: "str | Message") -> "Message":
        """A plain string is a cause with no remedy."""
        return text if isinstance(text, Message) else Message(text)

    def offers(self, action: Action) -> bool:
        return any(remedy.action is action for remedy in self.remedies)

    def prefixed(self, prefix: str) -> "Message":
        return Message(prefix + self.cause, *self.remedies)

    def worded(self, wording: Mapping[Action, str]) -> str:
        """The whole text. `wording` replaces an action's own, and leaves it out if empty."""
        phrases = [
            phrase.format(" or ".join(choices) or ", ".join(f"{n}={v!r}" for n, v in settings))
            for action, choices, settings in self.remedies
            if (phrase := wording.get(action, action.value))
        ]
        return f"{self.cause}; {', or '.join(phrases)}" if phrases else self.cause

    def __str__(self) -> str:
        return self.worded({})
