"""What the characters of a grid may mean, and what the user's dialect says of them."""

import re
from collections.abc import Set
from typing import NamedTuple

from mines.game.errors import InputError
from mines.game.formats.base.request import Size
from mines.game.formats.base.source import quoted
from mines.game.position import FLAG, HIDDEN

Meanings = dict[str, str]  # from a character to one of VALUES

# An exploded mine is hidden in the position: that is what the player knew before the click.
VALUES = {"blank": 0, "hidden": HIDDEN, "flag": FLAG, "exploded": HIDDEN}
EMPTY = " "  # a space, or an empty cell of a sheet
CLUES = frozenset("012345678")
# In a table each cell is one character, so these get characters that nobody types. The numbers
# are those of Position.cells and of ms_toollib.
_SPELLED = "-1", "-2", "10", "11", "12", "14", "15", "16", "18", "true", "false"
CODES = {code: chr(0xE000 + index) for index, code in enumerate(_SPELLED)}
_FLAG_MARKS = "FfM!\u2691\u2690\U0001f6a9\U0001f3f4\u26f3\U0001f4a3\u274c"
_DOTS_AND_DASHES = ".-_\u00b7\u2022\u2013\u2014"
_SQUARES = "\u25a0\u25a1\u25a2\u25aa\u25ab\u25fb\u25fc\u25fd\u25fe\u2588\u2591\u2592\u2593"
_EMOJI_SQUARES = "\u2b1b\u2b1c\U0001f532\U0001f533\U0001f7e6\U0001f7e9\U0001f7eb"

PLAIN: Meanings = (
    dict.fromkeys("?Hh#Uum\u2753\u2754", "hidden")
    | dict.fromkeys(_FLAG_MARKS, "flag")
    | {"0": "blank", "\U0001f4a5": "exploded"}
    | dict.fromkeys(map(CODES.__getitem__, ["-1", "10", "12", "16", "18"]), "hidden")
    | {CODES["11"]: "flag", CODES["14"]: "flag", CODES["15"]: "exploded"}
)
_USUAL = PLAIN | dict.fromkeys("Ee", "hidden") | dict.fromkeys("Bb", "blank")  # LeetCode's too
BLANKS = frozenset(EMPTY + _DOTS_AND_DASHES + _SQUARES + _EMOJI_SQUARES)  # or hidden cells
AMBIGUOUS = dict.fromkeys(BLANKS, ("blank", "hidden")) | dict.fromkeys("xX*", ("hidden", "flag"))
AMBIGUOUS[CODES["-2"]] = "hidden", "flag"
SYMBOLS = frozenset([*CLUES, *PLAIN, *AMBIGUOUS, *"EBIOebio"])  # with LeetCode's and Hill's
DIALECTS = {
    "hill": "I=hidden,i=hidden,O=flag,o=flag",
    "minesweepr": "x=hidden,.=blank,*=flag",
    "codewars": "x=flag",
    "codegolf": "x=hidden,*=flag",
    "codingame": ".=blank",
    "tatham": "-=blank,*=flag,!=exploded",
    "leetcode": "E=hidden,M=hidden,B=blank,X=exploded",
    "dots": ".=hidden,space=blank",
}

_NAMED = CODES | {"space": EMPTY}
_BOARD_WORDS = {"mine": "flag", "safe": "hidden"}  # as a board's cells are to a player
_MARK = "|".join([*_NAMED, r"[^\s;|\"']"])
_ENTRY = re.compile(rf"\s*({_MARK})\s*=\s*({'|'.join([*VALUES, *_BOARD_WORDS])})\s*")


def parse_dialect(dialect: str | None) -> Meanings:
    """The meanings that a dialect gives: a name, or a list such as `.=hidden,x=flag`."""
    if dialect is None:
        return {}
    meanings = {}
    for part in DIALECTS.get(dialect.strip().lower(), dialect).split(","):
        if not (entry := _ENTRY.fullmatch(part)):
            raise InputError(
                f"unknown dialect {quoted(dialect)}; choose from {', '.join(DIALECTS)}, or say "
                "which characters are blank, hidden, flag or mine, as in '.=hidden,space=blank'. "
                "A separator or a quote cannot be one of them"
            )
        meanings[_NAMED.get(entry[1], entry[1])] = _BOARD_WORDS.get(entry[2], entry[2])
    return {symbol.swapcase(): meaning for symbol, meaning in meanings.items()} | meanings


def symbol_name(symbol: str) -> str:
    """A character as a dialect names it."""
    return next((name for name, named in _NAMED.items() if named == symbol), symbol)


class Hints(NamedTuple):
    """What is known of a grid before it is read."""

    given: Meanings  # by the user's dialect
    size: Size | None = None
    is_board: bool = False  # whose cells are mines and blanks, and never hidden
    may_count: bool = False  # whether an edge can read 1 2 3, as none of a whole square board can
    is_framed: bool = False  # by quotes or bars, which show where the rows end

    def has_room(self, symbols: Set[str]) -> bool:
        """Whether a space could be a cell among `symbols`, since a meaning has no mark yet."""
        fixed = {(_USUAL | self.given).get(symbol) for symbol in symbols} & {"blank", "hidden"}
        marks = len(fixed) + len((symbols & BLANKS) - {EMPTY, *self.given})
        return EMPTY in self.given or marks < (1 if self.is_board else 2)

    def need_spaces(self, symbols: Set[str]) -> bool:
        """Whether the dialect makes spaces cells, or no other mark is left for a player to open."""
        closed = {s for s, meaning in (_USUAL | self.given).items() if meaning == "hidden"}
        closed |= BLANKS | ({*CLUES, *self.given, CODES["false"]} if self.is_board else {*"xX"})
        return EMPTY in self.given or symbols.isdisjoint(closed - {EMPTY})
