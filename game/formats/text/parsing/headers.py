"""What a text says about its grid: a size above it, its name, or the mine total beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mines.game.errors import InputError
from mines.game.formats.text.parsing.lines import Line, has_words
from mines.game.grid import GRIDS, MAX_SIDE, grid_named

_SIZE = re.compile(r"([0-9]{1,9}) ?[x\u00d7] ?([0-9]{1,9})(?: ?[x\u00d7/] ?([0-9]{1,9}))?", re.I)
_NUMBERS = re.compile(r"(?!.*\b0[0-9])[0-9]{1,7}(?:[\s,;]+[0-9]{1,7}){0,2}")  # 012 is a row
_TOTAL_NAME = (
    r"(?:total|num|n|number)?[ _-]?(?:of)?[ _-]?(?:mines|bombs)"
    r"|(?:mine|bomb)s?[ _-]?(?:count|total)"
)
_TOTAL = re.compile(
    rf"[#%/*\s]*+(?:(?:{_TOTAL_NAME})[\s\"*:=,;]++([0-9]{{1,7}})|([0-9]{{1,7}}) mines)[.*]*", re.I
)

_EDGE = r"""[ \t>#*`"',;|()]*+"""
_AFTER_SIZE = re.compile(
    rf"^{_EDGE}{_SIZE.pattern}(?P<said>{_EDGE}(?:grid[ :=]+)?(?P<name>[a-z]{{3,40}})(?: grid)?\)?)"
    rf"{_EDGE}$",
    re.I | re.M,
)
_ALONE = re.compile(
    rf"^(?P<said>{_EDGE}(?:grid[ :=,;\t]+)?(?P<name>{'|'.join(GRIDS)})(?: grid)?{_EDGE})$",
    re.I | re.M,
)
_OTHER_GRID = re.compile(r"\b(?:hex(?:agon(?:s|al)?)?|torus|toroidal|knights?)\b", re.I)
_AMONG_WORDS = re.compile(rf"^{_EDGE}{_SIZE.pattern}.{{0,40}}{_OTHER_GRID.pattern}", re.I | re.M)
# What may follow a size in a title. Any other word after a total is meant for a grid.
_TITLE_WORDS = re.compile(
    r"beginner|intermediate|expert|easy|medium|hard|custom|board|game|grid|level|mines?|bombs?"
    r"|minesweeper|position|puzzle",
    re.I,
)


class Header(NamedTuple):
    lines: list[Line]
    width: int
    height: int
    mine_count: int | None
    has_x: bool  # written with x, so that it is a size even if it does not fit the grid


def without_grid_name(text: str) -> tuple[str, str | None]:
    """`text` less the grid that it names, after the size or on a line of its own; and that grid."""
    if _has_no_vowel(text):
        return text, None
    named: set[str] = set()

    def take(found: re.Match[str]) -> str:
        word = found["name"]
        may_be_row = found["said"] == word or not has_words(word)  # such as LeetCode's 1X1X1EEE
        if word.lower() not in GRIDS and (
            may_be_row or not found[3] or _TITLE_WORDS.fullmatch(word)
        ):
            return found[0]
        try:
            named.add(grid_named(word))
        except InputError as error:
            raise _on_line(found, str(error)) from None
        return text[found.start() : found.start("said")] + text[found.end("said") : found.end()]

    for pattern in (_AFTER_SIZE, _ALONE):
        text = pattern.sub(take, text)
    if not named and (found := _AMONG_WORDS.search(text)):
        choices = ", ".join(GRIDS)
        raise _on_line(
            found, f"this may name a grid; put the size and one of {choices} alone on it"
        )
    if len(named) > 1:
        raise InputError(f"the text names more than one grid: {', '.join(sorted(named))}")
    return text, min(named, default=None)


def other_grid_word(text: str) -> re.Match[str] | None:
    return None if _has_no_vowel(text) else _OTHER_GRID.search(text)


def _has_no_vowel(text: str) -> bool:
    """As most positions have none, this spares them the search for a word."""
    return not any(vowel in text for vowel in "aeiouAEIOU")


def _on_line(found: re.Match[str], fault: str) -> InputError:
    number = found.string.count("\n", 0, found.start()) + 1
    return InputError(f"line {number}: {fault}")


def possible_headers(rows: list[Line]) -> Iterator[Header]:
    """Each way in which the first of `rows` could state a size. Only Hill's has a fixed order."""
    if size := _SIZE.fullmatch(rows[0].core):
        width, height, total = int(size[1]), int(size[2]), int(size[3]) if size[3] else None
        yield Header(rows[:1], width, height, total, has_x=True)
        if total is None:
            yield Header(rows[:1], height, width, None, has_x=True)
        return
    numbers: list[int] = []
    for count, row in enumerate(rows[:2], 1):
        if not _NUMBERS.fullmatch(row.core) or (count > 1 and not row.core.isdigit()):
            return
        numbers += map(int, re.findall("[0-9]+", row.core))
        if max(numbers[:2]) > MAX_SIDE:  # such as a row of clues
            return
        if len(numbers) == 2 or (len(numbers), count) == (3, 1):
            total = numbers[2] if numbers[2:] else None
            yield Header(rows[:count], numbers[1], numbers[0], total, has_x=False)
            yield Header(rows[:count], numbers[0], numbers[1], total, has_x=False)


def lone_total(rows: list[Line]) -> int | None:
    """Code Golf's total: a number alone above rows whose cells have spaces between them."""
    number, cells = rows[0].core, [row.text.split(maxsplit=2)[:2] for row in rows[1:]]
    are_spaced = cells and all([len(cell) for cell in pair] == [1, 1] for pair in cells)
    return int(number) if are_spaced and re.fullmatch("[0-9]{1,7}", number) else None


def stated_total(line: Line) -> int | None:
    """The total on a line that says nothing else, such as `Mines: 10`. Mines left are no total."""
    stated = _TOTAL.fullmatch(line.core)
    return int(stated[1] or stated[2]) if stated else None


def names_total(name: str) -> bool:
    return re.fullmatch(_TOTAL_NAME, name, re.I) is not None
