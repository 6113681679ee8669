"""What the characters of a grid mean. Where one has two meanings, the others decide."""

import re
from collections import Counter
from collections.abc import Set
from itertools import product

from mines.game.errors import InputError
from mines.game.formats.base.source import quoted
from mines.game.position import FLAG, HIDDEN

Meanings = dict[str, str]  # from a character to one of VALUES

# An exploded mine is hidden in the position: that is what the player knew before the click.
VALUES = {"blank": 0, "hidden": HIDDEN, "flag": FLAG, "exploded": HIDDEN}
EMPTY = " "  # a space, or an empty cell of a sheet
EXPLODED = "\U0001f4a5"
HIDDEN_MARKS = frozenset("?Hh#Uu\u2753\u2754")
_FLAG_MARKS = "FfM!\u2691\u2690\U0001f6a9\U0001f3f4\u26f3\U0001f4a3\u274c"
_DOTS_AND_DASHES = ".-_\u00b7\u2022\u2013\u2014"
_SQUARES = "\u25a0\u25a1\u25a2\u25aa\u25ab\u25fb\u25fc\u25fd\u25fe\u2588\u2591\u2592\u2593"
_EMOJI_SQUARES = "\u2b1b\u2b1c\U0001f532\U0001f533\U0001f7e6\U0001f7e9\U0001f7eb"

PLAIN: Meanings = (
    dict.fromkeys([*HIDDEN_MARKS, "m"], "hidden")
    | dict.fromkeys(_FLAG_MARKS, "flag")
    | {"0": "blank", EXPLODED: "exploded"}
)
AMBIGUOUS = dict.fromkeys(
    EMPTY + _DOTS_AND_DASHES + _SQUARES + _EMOJI_SQUARES, ("blank", "hidden")
) | dict.fromkeys("xX*", ("hidden", "flag"))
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

_ENTRY = re.compile(r"\s*(space|[^\s0-8])\s*=\s*(blank|hidden|flag|exploded)\s*")
_MOST_AMBIGUOUS = 4


def parse_dialect(dialect: str | None) -> Meanings:
    """The meanings that `--dialect` gives: a name, or a list such as `.=hidden,x=flag`."""
    if dialect is None:
        return {}
    meanings = {}
    for part in DIALECTS.get(dialect.strip().lower(), dialect).split(","):
        if not (entry := _ENTRY.fullmatch(part)):
            raise InputError(
                f"unknown dialect {quoted(dialect)}; choose from {', '.join(DIALECTS)}, or say "
                "which characters are blank, hidden or flag, as in '.=hidden,space=blank'"
            )
        meanings[EMPTY if entry[1] == "space" else entry[1]] = entry[2]
    return {symbol.swapcase(): meaning for symbol, meaning in meanings.items()} | meanings


def recognised_dialect(symbols: Set[str], has_header: bool) -> str | None:
    """The dialect that has characters of its own, or its own sense of one, if this is in it."""
    marks = {symbol.upper() for symbol in symbols} - set("12345678")
    if marks <= set("EMBX") and marks & set("EB"):
        return "leetcode"
    if "!" in marks and marks & set("-*") and marks <= set("?-*!"):
        return "tatham"
    return "hill" if has_header and marks & set("IO") else None


def possible_meanings(symbols: Set[str], fixed: Meanings) -> list[Meanings]:
    """Each way to read the ambiguous `symbols` that needs the fewest second marks.

    A grid that has a 0 has no other blank, and one that has a hidden mark has no second one.
    """
    ambiguous = sorted(symbol for symbol in symbols if symbol not in fixed and symbol in AMBIGUOUS)
    if not ambiguous:
        return [{}]
    if len(ambiguous) > _MOST_AMBIGUOUS:
        listed = ", ".join(map(repr, ambiguous))
        raise InputError(f"{listed} each have two meanings; say which with --dialect")
    taken = {fixed[symbol] for symbol in symbols if symbol in fixed}

    def oddity(meanings: Meanings) -> tuple[int, int, bool]:
        marks = Counter([*taken, *meanings.values()])
        spare = {meaning: max(0, marks[meaning] - 1) for meaning in VALUES}
        hides_with_x = "hidden" in (meanings.get("x"), meanings.get("X"))
        return spare["blank"] + spare["hidden"], spare["flag"], not hides_with_x

    ways = [
        dict(zip(ambiguous, way, strict=True))
        for way in product(*(AMBIGUOUS[symbol] for symbol in ambiguous))
    ]
    least = min(map(oddity, ways))
    return [way for way in ways if oddity(way) == least]


def symbol_name(symbol: str) -> str:
    """A character as `--dialect` takes it."""
    return "space" if symbol == EMPTY else symbol
