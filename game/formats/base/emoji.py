"""The names by which chat programs write emoji."""

import re
from string import ascii_uppercase

NUMBERS = (":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:")

_SYMBOLS = {name: str(clue) for clue, name in enumerate(NUMBERS)} | {
    ":triangular_flag_on_post:": "\U0001f6a9",
    ":question:": "\u2753",
    ":grey_question:": "\u2754",
    ":white_large_square:": "\u2b1c",
    ":black_large_square:": "\u2b1b",
    ":blue_square:": "\U0001f7e6",
    ":bomb:": "\U0001f4a3",
    ":boom:": "\U0001f4a5",
}
# Letters label the columns of a board.
_SYMBOLS |= {f":regional_indicator_{letter.lower()}:": letter for letter in ascii_uppercase}
_SYMBOLS |= {chr(0x1F1E6 + index): letter for index, letter in enumerate(ascii_uppercase)}
_NAME = re.compile("|".join(_SYMBOLS))


def without_emoji_names(text: str) -> str:
    """`text` with one character in place of each name."""
    return _NAME.sub(lambda name: _SYMBOLS[name[0]], text)
