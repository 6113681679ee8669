"""A grid of characters: position text, Hill's `.mine`, sheets, and grids pasted from anywhere.

Positions and boards are both found so. The markup goes, the longest block of rows is cut by one
layout, and the lines around it must show that they are no rows. What stays in doubt is refused.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from mines.game.errors import InputError, MinesError
from mines.game.formats.base.request import size_remedy
from mines.game.formats.base.source import quoted
from mines.game.formats.text.parsing.cells import Table, possible_tables, unframed
from mines.game.formats.text.parsing.dialects import CLUES, EMPTY, SYMBOLS, Hints
from mines.game.formats.text.parsing.extent import fitted, trimmed
from mines.game.formats.text.parsing.headers import SIZE, Header, header_of, without_fields
from mines.game.formats.text.parsing.labels import without_labels
from mines.game.formats.text.parsing.lines import Line, rows_in
from mines.game.formats.text.parsing.markup import plain_lines, with_rows_apart, without_rules
from mines.game.formats.text.parsing.outside import check_alone, neighbour_doubt
from mines.game.grid import SQUARE, check_size
from mines.game.remedies import Action, Message

_TABLE_RULE = re.compile(r"-(?: *\| *-)+")


class NoRowsError(InputError):
    """The text has no line that could be a row."""


def find_tables(text: str, hints: Hints) -> list[Table]:
    """The grid in `text`; in two ways, if its first line could be a header or a row."""
    lines, fields = without_fields(plain_lines(text, hints))
    hints = hints._replace(may_count=hints.may_count or fields.grid not in (None, SQUARE))
    lines = without_rules(with_rows_apart(lines, hints), hints)
    if not (rows := rows_in(lines)):
        words = [f"line {line.number} says {quoted(line.core)}" for line in lines if line.core]
        raise NoRowsError(": ".join(["no grid was found", *words[:1]]))
    tables, header, is_bare = [], header_of(rows), not SIZE.fullmatch(rows[0].core)
    if header and is_bare and rows[0] not in _block(lines):
        header = None  # bare numbers are a header only if no words part them from the rows
    is_row = not header or _begins_with_rows(lines, len(header.lines), hints)
    try:
        tables += [_under_header(header, lines, hints)] if header else []
    except MinesError:
        # Numbers that fit no grid are a row. With an x among them, they must be a valid one.
        # The size given confirms a header. So does its width, since a paste may have lost rows.
        said, width = header and header.size, max([len(r.compact) for r in rows[1:]], default=0)
        is_confirmed = said and (said == hints.size if hints.size or is_bare else said[0] == width)
        if is_confirmed or not (is_bare or is_row):
            raise
    if tables and is_bare and not (hints.size or is_row) and hints.need_spaces(tables[0].symbols):
        cause = f"line {rows[0].number} could be a header, or a row whose spaces are cells"
        raise InputError(Message(cause, Action.GIVE_SIZE))
    if not tables or (is_row and not hints.size):
        tables.append(_table(lines, hints))
    return [table._replace(fields=fields) for table in tables]


def _under_header(header: Header, lines: list[Line], hints: Hints) -> Table:
    first, below = header.lines[0], lines[lines.index(header.lines[-1]) + 1 :]
    if header.size:
        check_size(*header.size)
    if not rows_in(below):
        raise InputError(f"line {first.number} is a header, but no rows follow it")
    margin = min(row.margin for row in rows_in(below))
    below = [line.part(min(margin, first.margin)) for line in below]
    try:
        table = _table(below, hints._replace(size=header.size or hints.size))
    except InputError:
        # Some put the two sides the other way round, but such a size settles nothing.
        is_fixed = not header.size or (header.total is not None and SIZE.fullmatch(first.core))
        if is_fixed or (table := _table(below, hints)).size[::-1] != header.size:
            raise
    # A number alone on its line is a clue among blanks, unless it begins where the rows do.
    is_clue = first.core.isdigit() and margin - first.margin not in (0, 1)
    is_clue |= not header.size and table.separator != " "
    if is_clue or hints.size not in (None, table.size):
        raise InputError(f"the header on line {first.number} does not agree with the size given")
    table = table._replace(total=header.total)
    return table if SIZE.fullmatch(first.core) else table.noted(f"line {first.number} is a header")


def _begins_with_rows(lines: list[Line], count: int, hints: Hints) -> bool:
    """Whether the `count` lines that look like a header are also valid rows of the grid."""
    first, *others = rows_in(lines)
    may_have_x = hints.size or any("x" in row.text for row in others)
    if len(first.core) > 3 and "x" in first.core and not may_have_x:
        return False
    with suppress(MinesError):
        for table, _ in _cuts(_block(lines), hints):
            rows = [row for row in table.rows if row.strip()]
            own, rest = set().union(*rows[:count]), set().union(*rows[count:])
            is_padded = rows[0][-1] == EMPTY and not table.is_stripped
            if hints.need_spaces(rest) or (hints.has_room(rest) and is_padded):
                own -= {EMPTY}
            if hints.need_spaces(rest) and EMPTY not in rest and (rest or not lines[1:]):
                own -= {"x"}  # such as 1x1
            if own <= CLUES | rest <= {*SYMBOLS, *hints.given}:
                return first.number >= table.lines[0].number
    return False


def _block(lines: list[Line]) -> list[Line]:
    """The longest run of rows that no words interrupt, with the empty lines as far as a wall."""
    runs = [list(run) for _, run in groupby(lines, lambda line: line.role == "words")]
    run = max(runs, key=lambda run: sum(len(line.compact) for line in rows_in(run)))
    rows = [i for i, line in enumerate(run) if line.role == "row"]
    walls = [-1, *(i for i, line in enumerate(run) if line.role == "wall"), len(run)]
    return run[max(i for i in walls if i < rows[0]) + 1 : min(i for i in walls if i > rows[-1])]


def _table(lines: list[Line], hints: Hints) -> Table:
    try:
        table = only_table(block := _block(lines), hints)
    except InputError as error:
        # A size would drop a spoilt row unseen, so none is offered while there may be one.
        if error.message.offers(Action.CHOOSE_SIZE):
            whole, _ = next(_cuts(block, hints))
            doubt = neighbour_doubt(lines, _own_lines(block, whole), whole, hints)
            if doubt and not doubt.offers(Action.CHOOSE_SIZE):
                raise InputError(doubt) from None
        raise
    rows = _own_lines(block, table)
    if doubt := neighbour_doubt(lines, rows, table, hints):
        # A size vouches for the rows, unless a ruler or a margin could stand in for a spoilt one.
        shorter = hints._replace(size=(table.size[0], table.size[1] - 1))
        words = sum(len(line.text.split()) for line in table.lines if table.separator == " ")
        has_labels = words > len("".join(table.rows).replace(EMPTY, ""))
        if hints.size != table.size or has_labels or _fitting(block, shorter):
            raise InputError(doubt)
    if hints.size and hints.size != table.size:
        said, found = ("{} wide and {} high".format(*size) for size in (hints.size, table.size))
        raise InputError(
            f"the size says {said}, but the grid from line {rows[0].number} is {found}"
            + ("; the width comes first" if table.size == hints.size[::-1] else "")
        )
    return check_alone(lines, rows, table, hints)


def _own_lines(block: list[Line], table: Table) -> list[Line]:
    """The lines of `block` that have text, or that are empty rows of `table`."""
    numbers = {line.number for line in table.lines}
    return [line for line in block if line.core or (line.number in numbers and not line.role)]


def only_table(block: list[Line], hints: Hints) -> Table:
    """The table that fills `block`, but for labels and margins. Raises if there could be two."""
    cuts = _cuts(block, hints._replace(size=None))
    first, *others = _fitting(block, hints) or [trimmed(table, own) for table, own in cuts]
    place = f"the grid from line {first.lines[0].number}"
    if first.ruler not in (None, first.size[0]):
        raise InputError(f"{place} is {first.size[0]} wide, but its ruler has {first.ruler} labels")
    if any(other.rows != first.rows for other in others):
        cause = f"{place} can be read in more than one way"
        sizes = size_remedy(table.size for table in [first, *others])
        raise InputError(f"{cause}; delete its margins" if hints.size else Message(cause, sizes))
    return first


def _fitting(block: list[Line], hints: Hints) -> list[Table]:
    """The tables of the stated size. One that has it as it stands needs no part cut off."""
    cuts = list(_cuts(block, hints)) if hints.size else []
    exact = [(t, own) for t, own in cuts if t.size == hints.size and not t.is_stripped]
    if any(line.margin % 2 for line in rows_in(block)):  # spaced cells then have an indent cut off
        exact = [(table, own) for table, own in exact if table.separator != " "]
    return [part for table, own in exact[:1] or cuts for part in fitted(table, own)]


def _cuts(block: list[Line], hints: Hints) -> Iterator[tuple[Table, Hints]]:
    """Each way to cut a block, and the hints that hold for it."""
    choices = [lines := [line for line in block if line.role in ("", "row")]]
    # The second line of a Markdown table is a rule, though it may look like a row of dashes.
    shown = [line for line in lines if line.core or "|" in line.text]
    if rule := next((line for line in shown[1:2] if _TABLE_RULE.fullmatch(line.core)), None):
        rest = [line for line in lines if line != rule]
        symbols = set(re.sub("-[12]|1[0-8]", "?", "".join(line.text for line in rest)))
        if "-" in symbols or hints.size:
            choices = [rest, lines]
        elif not hints.need_spaces(symbols):
            choices = [rest]
    for lines in choices:
        own = hints._replace(is_framed=True) if (inner := unframed(lines)) else hints
        cells, ruler = without_labels(inner or lines, hints) or (None, None)
        for table in possible_tables(cells or inner or lines, own):
            yield table.noted("labels skipped")._replace(ruler=ruler) if cells else table, own
