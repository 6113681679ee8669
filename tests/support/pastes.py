"""Random positions, written in random combinations of the ways that people paste them."""

import json
import random
from typing import NamedTuple

from mines.game import Board, Game, InputError
from mines.solvers.reading import read

NOTATIONS = [
    *[{}] * 5,
    {"?": "H"},
    {"?": "h", "F": "f"},
    {"?": "#", "0": ".", "F": "*"},
    {"?": "x", "0": ".", "F": "*"},
    {"0": "-", "F": "*"},
    {"0": "."},
    {"?": "X"},
    {"?": "."},
    {"?": "-"},
    {"?": "\u2b1c", "F": "\U0001f6a9"},
]
NUMBER_NOTATIONS = [{"?": "-1", "F": "-2"}, {"?": "10", "F": "11"}]
SEPARATORS = ["", "", "", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "]
ABOVE = [
    "Stuck on game 12, help!",
    "Puzzle 12",
    "Puzzle #121",
    "What now???",
    "My board:",
    "Minesweeper\n===========",
    "Minesweeper\n-----------",
    "### Level 3",
    "**Expert, day 2**",
    "2026-12-25 10:30",
    "Is there a 50/50 here?",
    "On Tuesday, Sam wrote:",
    "I use `?` for a closed cell and `F` for a flag.",
    "Beginner (9x9), 3 mines left",
    "\u626b\u96f7",
]
BELOW = [
    "Thanks in advance",
    "Any ideas?",
    "Hmm, no idea...",
    "3. Answer like this:\n[(0, 1), (2, 3)]",
    "-- \nSam",
    "Time: 104 s",
    "Game created by somebody\nSeed 9081726354",
    "Sent from my phone :)",
    "https://example.org/game/4410",
    "_______________________________________________\nA mailing list",
]
COMMENTS = ["# a puzzle\n#", "%\n% a puzzle", "// from a game", "#\n# problem 3\n#", "; saved"]
FENCES = [
    ("```\n", "\n```"),
    ("```text\n", "\n```"),
    ("```", "```"),
    ("~~~\n", "\n~~~"),
    ("[code]", "[/code]"),
    ("[CODE]\n", "\n[/CODE]"),
    ('[quote="Sam"]', "[/quote]"),
    ("[spoiler][code]", "[/code][/spoiler]"),
    ("[font=Courier]", "[/font]"),
    ("<pre>", "</pre>"),
    ('<pre><code class="text">', "\n</code></pre>"),
    ('board = """', '"""'),
    ("solve('''\n", "\n''')"),
    ("Look: [code]", "[/code] and then?"),
]
LINES = ["> {}", "> > {}", "    {}", "{}  ", "{}\n", "`{}`", "{}<br>"]
# Each hides a row among words, or adds something that may pass for one. Few can be read.
TRAPS = [
    lambda rows, _: ["My board: " + rows[0], *rows[1:]],
    lambda rows, _: ["grid=" + rows[0], *rows[1:]],
    lambda rows, _: [*rows[:-1], rows[-1] + " what now"],
    lambda rows, _: [*rows[:-1], rows[-1] + "  <- here"],
    lambda rows, _: [rows[0] + " # top row", *rows[1:]],
    lambda rows, _: [*rows[:-1], "and the last row is", rows[-1]],
    lambda rows, _: [
        rows[0][: len(rows[0]) // 2] + "n/a" + rows[0][len(rows[0]) // 2 + 1 :],
        *rows[1:],
    ],
    lambda rows, _: [f"**{row}**" for row in rows],
    lambda rows, _: [f"- {row}" for row in rows],
    lambda rows, _: [f"# {row}" for row in rows],
    lambda rows, _: [f"({row})" for row in rows],
    lambda rows, _: [*rows, "", "After my click:", *rows],
    lambda rows, _: [*rows, "", *rows],
    lambda rows, rng: [rng.choice("-*#_") * len(rows[0]), *rows],
    lambda rows, rng: [*rows, rng.choice("-*#_.") * len(rows[0])],
    lambda rows, _: [
        "#" * (len(rows[0]) + 2),
        *(f"#{row}#" for row in rows),
        "#" * (len(rows[0]) + 2),
    ],
]
TRAP_SHARE = 0.025


class Paste(NamedTuple):
    text: str
    rows: list[str]
    total: int | None
    is_trap: bool


def random_rows(rng):
    """A game in progress or a puzzle, and its mine total. It has a clue and a hidden cell."""
    while True:
        width, height = rng.choice([(rng.randint(2, 9), rng.randint(2, 9))] * 9 + [(30, 16)])
        is_mine = [[rng.random() < 0.2 for _ in range(width)] for _ in range(height)]
        safe = [(r, c) for r in range(height) for c in range(width) if not is_mine[r][c]]
        if not safe:
            continue
        board = Board(is_mine)
        opened = rng.sample(safe, rng.randint(1, 1 + len(safe) // 3))
        if rng.random() < 0.25:
            clues = board.clues()
            rows = [["?"] * width for _ in range(height)]
            for row, col in opened:
                rows[row][col] = str(clues[row, col])
        else:
            game = Game(board)
            for cell in opened[:6]:
                if not game.won:
                    game.open(cell)
            rows = [list(row) for row in game.position.rows()]
            for row, col in zip(*board.is_mine.nonzero(), strict=True):
                rows[row][col] = "F" if rng.random() < 0.15 else "?"
        rows = ["".join(row) for row in rows]
        if "?" in "".join(rows) and not set("".join(rows)).isdisjoint("12345678"):
            return rows, board.mine_count


def random_paste(seed):
    rng = random.Random(seed)
    rows, total = random_rows(rng)
    separator = rng.choice(SEPARATORS)
    notation = rng.choice(NOTATIONS + NUMBER_NOTATIONS * bool(separator))
    is_trap = rng.random() < TRAP_SHARE
    if is_trap:  # a rule of dashes round a grid that is drawn with dashes is simply a row
        notation = rng.choice([n for n in NOTATIONS if set("-*#.").isdisjoint(n.values())])
    if not {"0", "?"} <= set("".join(rows)) and notation.get("?", "?") in ".-\u2b1c":
        notation = {}  # with one mark only, these could as well be the blanks
    cells = [[notation.get(symbol, symbol) for symbol in row] for row in rows]
    if is_trap:
        text = "\n".join(rng.choice(TRAPS)([separator.join(row) for row in cells], rng))
        return Paste(text, rows, None, is_trap)
    if rng.random() < 0.15:
        text, total = _as_code(cells, total, rng)
    else:
        lines, total = _with_header(_laid_out(cells, separator, rng), rows, total, rng)
        text = "\n".join(lines)
        if rng.random() < 0.2:
            text = "\n".join([rng.choice(COMMENTS), text, rng.choice(COMMENTS)])
    if rng.random() < 0.35:
        text = text.join(rng.choice(FENCES[: 2 if text[0] in "{[b" else None]))
    elif rng.random() < 0.3 and text[0] not in "{[b":
        line = rng.choice(LINES)
        text = "\n".join(line.format(part) for part in text.split("\n"))
    gap = rng.choice(["\n", "\n\n"])
    above, below = ([rng.choice(prose)] * (rng.random() < 0.4) for prose in (ABOVE, BELOW))
    text = gap.join([*above, text, *below])
    return Paste(text.replace("\n", rng.choice(["\n", "\r\n"])), rows, total, is_trap)


def _laid_out(cells, separator, rng):
    """The rows, with labels, bars or a table's rule."""
    kind, first = rng.random(), rng.randint(0, 1)
    ruler = [str(col + first) for col in range(len(cells[0]))]
    if separator and kind < 0.08:
        top = rng.choice([ruler, [chr(65 + col) for col in range(len(ruler))][:26]])
        top = top if len(top) == len(ruler) else ruler
        cells = [["", *top], *([str(n), *row] for n, row in enumerate(cells, first))]
    elif separator and kind < 0.11:
        cells = [ruler, *cells]
    elif separator and kind < 0.13:
        cells = [[str(n), *row] for n, row in enumerate(cells, first)]
    lines = [separator.join(row) for row in cells]
    if 0.13 < kind < 0.2:
        label = rng.choice(["{}: ", "{}. ", "{}) ", "{:2} | "][: 3 if "|" in separator else 4])
        return [label.format(n) + line for n, line in enumerate(lines, first)]
    if "|" in separator and kind > 0.5:
        rule = separator.join([rng.choice(["-", "---", ":-:", ":--"])] * len(cells[0]))
        edge = rng.choice(["", "|"])
        return [edge + line + edge for line in (lines[0], rule, *lines[1:])]
    if kind > 0.93 and separator in ("", " "):
        border = "+" + "-" * len(lines[0]) + "+"
        return [border, *(f"|{line}|" for line in lines), border]
    if kind > 0.9 and not separator:
        return ["/".join(lines)]
    return lines


def _with_header(lines, rows, total, rng):
    width, height = len(rows[0]), len(rows)
    with_total = [f"{width}x{height}x{total}", f"Mines: {total}", f"{total} mines"]
    without = [f"{width}x{height}"]
    if lines[1:]:
        with_total += [f"{height} {width} {total}"]
        without += [f"{height} {width}", f"{height}\n{width}"]
    if rng.random() < 0.5:
        return lines, None
    header = rng.choice(with_total + without)
    return [header, *lines], total if header in with_total else None


def _as_code(cells, total, rng):
    is_spelled = any(len(cell) > 1 for row in cells for cell in row)
    lists = [[int(cell) for cell in row] for row in cells] if is_spelled else cells
    gap = rng.choice(["", " "])
    strings = [gap.join(row) for row in cells]
    board = rng.choice([lists] if is_spelled else [lists, strings, "\n".join(strings)])
    if rng.random() < 0.5 or isinstance(board, str):
        name = rng.choice(["mines", "num_mines", "mineCount", "total_mines"])
        return json.dumps({"board": board, name: total}, indent=rng.choice([None, 1])), total
    if board is lists and rng.random() < 0.3:
        return "\n".join("[" + ", ".join(row) + "]" for row in cells), None
    return rng.choice(["", "board = "]) + repr(board).replace("], ", "],\n "), None


def outcome(paste):
    """`same`, `refused`, `warned` of a size taken for a row, or else `misread`."""
    try:
        reading = read(paste.text)
    except InputError:
        return "refused"
    if (reading.position.rows(), reading.position.mine_count) == (paste.rows, paste.total):
        return "same"
    return (
        "warned"
        if any("could be the size" in str(text) for text in reading.warnings)
        else "misread"
    )
