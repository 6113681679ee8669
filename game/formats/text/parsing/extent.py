"""Where the grid ends in its table. A size settles that; without one, a doubt is a refusal.

A lane is a row or a column. It is in doubt if it may be a margin, labels, a rule or bullets.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from mines.game.errors import InputError
from mines.game.formats.base.request import size_remedy
from mines.game.formats.text.parsing.cells import Table
from mines.game.formats.text.parsing.dialects import EMPTY, Hints
from mines.game.formats.text.parsing.labels import counts, counts_up
from mines.game.remedies import Message

Lanes = dict[int, str]  # the index of each lane that may be cells, and what else it may be


def trimmed(table: Table, hints: Hints) -> Table:
    """`table` without the lanes that are surely no cells. Raises if any is in doubt."""
    rows, columns = _lanes(table, hints)
    whole = len(columns), len(rows)
    width, height = (sum(not doubt for doubt in lanes.values()) for lanes in (columns, rows))
    is_padded = hints.is_framed and all(row[0] == row[-1] == " " for row in table.rows)
    is_padded &= len(columns) == table.size[0]
    numbered = {table.lines[index].number: doubt for index, doubt in rows.items()}
    for name, lanes in ("line", numbered), ("column", {i + 1: d for i, d in columns.items()}):
        for number, doubt in lanes.items():
            if doubt:
                sizes = [(width or whole[0], height or whole[1])]
                if is_padded and doubt != "labels":
                    sizes.append((whole[0] - 2, whole[1]))  # a space may pad each side
                sizes += [whole] if doubt != "labels" or hints.may_count else []
                cause = f"{name} {number} could be cells, or {doubt}"
                raise InputError(Message(cause, size_remedy(sizes)))
        # Lanes may stand apart, but all equally. A table may have a rule under its first row.
        places = [*lanes][1:] if (name, table.separator) == ("line", "|") else [*lanes]
        if len(set(steps := [b - a for a, b in pairwise(places)])) > 1:
            start = places[steps.index(max(steps)) + 1]
            cause = f"the cells from {name} {start} stand apart, and could be a second grid"
            raise InputError(Message(f"{cause}, or more of this one", size_remedy([whole])))
    return _part(table, [*rows], [*columns])


def fitted(table: Table, hints: Hints) -> Iterator[Table]:
    """Each part of `table` that has the stated size and leaves out no cell."""
    width, height = hints.size or table.size
    # Stripped spaces come back only where a space is seen, or else a wrong size would add cells.
    has_spaces = EMPTY in hints.given or any(EMPTY in row for row in table.rows if row.strip())
    is_indented = max(len(row.strip()) for row in table.rows) < width <= table.size[0]
    are_cells = has_spaces and (is_indented or table.has_empty_cells(hints))
    if is_open := table.is_stripped and are_cells:
        table = table._replace(rows=[row + " " * width for row in table.rows])
    rows, columns = _lanes(table, hints)
    across = _windows(columns, width)
    if is_open and across and across[0][0] == 0:  # stripped lines show only where they begin
        del across[1:]
    elif hints.is_framed and across[1:] and len(columns) == width + 2:  # a space pads each side
        across = [[*columns][1:-1]]
    for down in _windows(rows, height):
        yield from (_part(table, down, kept)._replace(is_stripped=False) for kept in across)


def _windows(lanes: Lanes, length: int) -> list[list[int]]:
    """Up to two ways to keep so many lanes, with all that are sure among them."""
    every, sure = [*lanes], [index for index in lanes if not lanes[index]]
    if len(sure) >= length:
        return [sure] if len(sure) == length > 0 else []
    windows = (every[start : start + length] for start in range(len(every) - length + 1))
    return list(islice((window for window in windows if set(window) >= set(sure)), 2))


def _part(table: Table, rows: list[int], columns: list[int]) -> Table:
    texts = [table.rows[row] for row in rows]
    if len(columns) < table.size[0]:
        texts = ["".join([text[col] for col in columns]) for text in texts]
    return table._replace(rows=texts, lines=[table.lines[row] for row in rows])


def _lanes(table: Table, hints: Hints) -> tuple[Lanes, Lanes]:
    width, height = table.size
    across = [i for i, line in enumerate(table.lines) if table.rows[i].strip() or line.core]
    down = [i for i, column in enumerate(zip(*table.rows, strict=True)) if {*column} != {" "}]
    down = down or [*range(width)]  # every cell is spelled as empty, such as NaN
    are_cells, is_sheet = table.has_empty_cells(hints), table.separator not in ("", " ")
    has_room, is_padded = hints.has_room(table.symbols), down[0] > 0 and down[-1] < width - 1
    # A frame shows where the grid ends, unless it has a space on each side or is a table's head.
    is_exact = hints.is_framed and not hints.size and (are_cells or is_sheet or not is_padded)
    is_exact &= not (is_sheet and across[0] > 0)
    cells = _part(table, across, down).rows
    rows, columns = dict.fromkeys(range(height), ""), dict.fromkeys(range(width), "")
    # In a game no blank touches a hidden cell, so spaces beside either may just pad the frame.
    sides = {mark for row in cells for mark in (row[0], row[-1])}
    if is_exact and is_padded and not is_sheet and sides - set(" 12345678F*"):
        columns |= dict.fromkeys((0, width - 1), "the margin of a frame")
    if len(across) > 1 and len(down) > 1:
        rows |= {i: _row_doubt(n, cells, table.separator, hints) for n, i in enumerate(across)}
        separator = table.separator or ("" if down[-1] - down[0] < len(down) else " ")
        ends = (0, 1, -2, -1) if all(row[:2] == row[-2:] == "**" for row in cells) else (0, -1)
        columns |= {down[end]: _column_doubt(end, cells, separator, hints) for end in ends}
    for lanes, used in (rows, across), (columns, down):
        sure = [index for index in used if not lanes[index]] or used
        for index in lanes.keys() - used:
            is_inner = used[0] < index < used[-1]
            is_indent = lanes is columns and not (is_inner or is_sheet or hints.is_framed)
            if not are_cells and ((is_indent and not hints.size) or not has_room):
                del lanes[index]
            elif not (is_exact or (are_cells and sure[0] < index < sure[-1])):
                lanes[index] = "an empty margin or gap"
    return rows, columns


def _is_labels(lane: str, separator: str, hints: Hints) -> bool:
    """A short run of clues is too often the edge of a crop, or of a board of 0s and 1s."""
    is_binary = hints.is_board or hints.given.get("0", "blank") != "blank"
    shortest = 4 if not separator else 3 if is_binary else 2
    return len(lane) >= shortest and (counts if lane[2:] else counts_up)([*lane])


def _is_ornament(lane: str, ornaments: str, rest: list[str], hints: Hints) -> bool:
    """Whether a lane is one of the `ornaments` throughout, and the `rest` does without it."""
    if lane[0] not in ornaments or lane.strip(lane[0]) or hints.is_board:
        return False
    others = set().union(*rest)
    return lane[0] not in {*others, *hints.given} and not hints.need_spaces(others)


def _row_doubt(index: int, rows: list[str], separator: str, hints: Hints) -> str:
    row, rest = rows[index], [other for other in rows if other != rows[index]]
    is_lone = rows[max(index - 1, 0) : index + 2].count(row) == 1
    inner = [other.strip("#") for other in rest] if all(r[0] == r[-1] for r in rows) else rest
    if is_lone and _is_ornament(row, {"": "-_.*#!", " ": "-*"}.get(separator, ""), inner, hints):
        return "a rule"
    if 0 < index < len(rows) - 1:
        return ""
    # Such as `# 1 2` or `Hmm`, where the other rows hide their cells with `?`.
    others = set().union(*rest)
    if others & set("?#") and (set(row) & set("?#HhUum")) - {*others, *hints.given}:
        return "a title"
    return "labels" if _is_labels(row, separator, hints) else ""


def _column_doubt(end: int, rows: list[str], separator: str, hints: Hints) -> str:
    column = "".join(row[end] for row in rows)
    is_frame = all(row[0] == row[-1] for row in rows)
    ornaments = "-*#" if (end, separator) == (0, " ") else "*#" if is_frame else ""
    if _is_ornament(column, ornaments, [row.strip(column[0]) for row in rows], hints):
        return "markup"
    return "labels" if _is_labels(column, separator, hints) else ""
