"""Text as people paste it gives the position that they meant, or a refusal that names the line."""

import os
from collections import Counter

import pytest
from support import spoils
from support.pastes import outcome, random_paste

from mines.game import InputError
from mines.game.formats.base.request import parse_size
from mines.game.remedies import Action, Remedy
from mines.solvers import analyze
from mines.solvers.reading import read

ROUNDS = int(os.environ.get("MINES_PASTES", "2500"))
SPOILS = int(os.environ.get("MINES_SPOILS", "1500"))
SAFE = ("same", "refused")


def test_no_paste_is_misread_and_few_are_refused():
    outcomes = {seed: outcome(random_paste(seed)) for seed in range(10**6, 10**6 + ROUNDS)}
    print(counts := Counter(outcomes.values()))
    assert [random_paste(seed) for seed in outcomes if outcomes[seed] not in SAFE] == []
    assert counts["refused"] <= 0.05 * ROUNDS


def test_no_grid_is_misread_whatever_its_layout_and_whichever_row_is_spoilt():
    cases = map(spoils.random_case, range(10**6, 10**6 + SPOILS))
    counts = Counter()
    for case in cases:
        counts[bool(case.spoilt), result := spoils.outcome(case)] += 1
        assert result != "misread", case
    print(counts)
    assert counts[False, "same"] > 0.4 * SPOILS  # half are whole, and refusing all is no answer
    assert counts[False, "twin"] + counts[True, "twin"] < 0.01 * SPOILS


@pytest.mark.parametrize(
    ("text", "rows", "total"),
    [
        ("|?|?|?|\n|-|-|-|\n|1|2|1|", "???/121", None),
        ("?|?|?\n-|-|-\n1|2|1", "???/121", None),
        ("|?|?|?|\n|:-:|:-:|:-:|\n|1|2|1|", "???/121", None),
        ("| | | |\n|-|-|-|\n|?|?|?|\n|1|2|1|\n|0|0|0|", "???/121/000", None),
        ("3BV: 12\nTime: 4.5\n\n???\n121", "???/121", None),
        ("3x2, 2 mines\n???\n121", "???/121", 2),
        ("3x2x2 expert\n???\n121", "???/121", 2),
        ("Size: 3x2\n???\n121", "???/121", None),
        ('{"rows": 2, "cols": 3, "board": ["???", "121"]}', "???/121", None),
        ("|1|2|1|\n|-|-|-|", "121/???", None),
        ("3x3x2\n|1|-|1|\n|-|-|-|\n|0|-|-|", "1?1/???/0??", 2),
        ("3x2x1\n|1|-|1|\n|-|-|-|\n|-|1|-|", "1?1/?1?", 1),
        ("[code]???\n121\n???[/code]", "???/121/???", None),
        ("<pre>???\n121\n???</pre>", "???/121/???", None),
        ('board = """???\n121\n???"""', "???/121/???", None),
        ("```HHH\n121```", "???/121", None),
        ("```121\n???\n```", "121/???", None),
        ("???<br>121<br/>", "???/121", None),
        ('{"board":"1 ? ? ?\\n? ? ? ?","mines":1}', "1???/????", 1),
        ('["1 ? ? ?", "? ? ? ?"]', "1???/????", None),
        ("[?, ?, ?]\n[1, 2, 1]", "???/121", None),
        ('{"board":[[1,-1,-1,-1],[-1,-1,-1,-1]],"num_mines":1}', "1???/????", 1),
        ('{"Board":["1???","????"],"mineCount":1}', "1???/????", 1),
        ("Mines: 1\n1???\n????", "1???/????", 1),
        ("1???\n????\n1 mines", "1???/????", 1),
        ("mines = 1\nboard = [[1,-1],[-1,-1]]", "1?/??", 1),
        ("Mines left: 1\n1???\n????", "1???/????", None),
        ("1: ???\n2: 121", "???/121", None),
        ("[?][?][?]\n[1][2][1]", "???/121", None),
        ('{"board":"10 10\\n11 10"}', "??/F?", None),
        ("- ???\n- 121", "???/121", None),
        (",0,1,2\n0,?,?,?\n1,1,2,1", "???/121", None),
        ("0,1,2,3,4\n?,?,?,?,?\n1,1,1,1,1", "?????/11111", None),
        ("3x2\n0,1,2\n?,?,?\n1,2,1", "???/121", None),
        ("2 4 1\n1 - - -\n- - - -", "1???/????", 1),
        ("2 4\n1 - - -\n- - - -", "1???/????", None),
        ("4x2\n1 - - -\n- - - -", "1???/????", None),
        ("2\n3\n...\n121", "???/121", None),
        ("# a puzzle\n#\n...\n121\n#\n# its source", "???/121", None),
        ("% a puzzle\n%\n...\n121\n%\n% its source", "???/121", None),
        ("# a puzzle\n#\n2\n3\n###\n121\n#\n# its source", "???/121", None),
        ("X X X\n1 2 1\n\n3. Answer like this:\n[(0, 1), (2, 3)]", "???/121", None),
        ("Puzzle 12\n\n??\n11", "??/11", None),
        ("Fig.1\n??????\n122221", "??????/122221", None),
        ("2 3 1\n? ? ?\n? ? ?", "???/???", 1),
        ("FIELD:\n???\n121", "???/121", None),
        ("1x1", "1?1", None),
        ('["12  1.   ", "     .  .", "         "]', "12??10???/?????0??0/?????????", None),
        ("1x1001\n11100x", "1?1001/11100?", None),
        ("1 -1 F\n-1 -1 2", "1?F/??2", None),
        ('{"board": "  F  10\\n 2   10"}', "??F??10/?2???10", None),
        ("0,1,?,\n0,1,?", "01?/01?", None),
        ("0 | ? ? ? |\n1 | 1 2 1 |", "???/121", None),
        ("0,0,0,0\n1,1,1,0\n1, ,1,0", "0000/1110/1?10", None),
        ("Expert 30x16, game 7\n..1xxxxx\n..1xxxxx", "001?????/001?????", None),
        ("1.000e+00 1.000e+01\n1.000e+01 1.100e+01", "1?/?F", None),
        ("01x1\n0111", "01?1/0111", None),
        ("???/121", "???/121", None),
        ("3x2x2\n???/121", "???/121", 2),
        ("http://127.0.0.1:8099/#v=1&mines=3&rows=01HHH.02HHH.01HHH", "01???/02???/01???", 3),
        ("#v=2&size=2x2&mines=1&rows=1H.HH", "1?/??", 1),
        ("See http://localhost/#v=1&rows=1H.HH.", "1?/??", None),
        ("https://puzz.link/p?mines/3/2/i121", "???/121", None),
        ("Try http://pzv.jp/p.html?mines/3/3/i121 first", "???/121/???", None),
        ("https://example.org/analyzer/?w=4&h=2&mines=1&board=1xxxxxxx", "1???/????", 1),
        ("https://example.org/analyzer/?board=.1*.1x&h=2&w=3", "01F/01?", None),
    ],
)
def test_what_is_read(text, rows, total):
    position = read(text).position
    assert ("/".join(position.rows()), position.mine_count) == (rows, total)


def test_a_total_that_was_read_proves_its_cells():
    analysis = analyze(read("2 4 1\n1 - - -\n- - - -").position)
    assert (analysis.layouts, analysis.safe) == (3, {(0, 2), (0, 3), (1, 2), (1, 3)})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("My board: ???\n121\n???", "line 1, column 1: 'My board: ???' could hold a row"),
        ("My board: 121\n???", "line 1, column 1: 'My board: 121' could hold a row"),
        ("???\n121 what now", "line 2, column 1: '121 what now' could hold a row"),
        ("Here 1 2 1\n? ? ?", "line 1, column 1: 'Here 1 2 1' could hold a row"),
        ("1,2,1 # top\n?,?,?", "line 1, column 9: the line has the shape of a row"),
        ("My board [1, 2, 1]\n[-1, -1, -1]", "line 1, column 1"),
        ("X X X\n1 2 1\nAnswer as\n[[0, 1], [2, 2]]", "line 1 could be a row"),
        ("1,?,inf,?,?,1\n?,?,?,?,?,?", "line 1, column 5"),
        ("? ? ? ? ? ?\n1 ? about 2 ? ? 1", "line 2, column 1"),
        ("1,#REF!\n?,?", "line 1, column"),
        ("1??oops??1\n??????", "line 1, column 1"),
        ("Fn/aF\n?3?", "line 1, column 1"),
        ("Fn/a2\n?3?", "line 1, column 1"),
        ("?3?\nFn/a", "line 2, column 1"),
        *((f"{end}n/a{end}\n?3?\n???", "line 1, column 1") for end in "fM*!"),
        ("1,?,\n?,?,", "column 3 could be cells, or an empty margin or gap; give the size 2x2 or"),
        ("Puzzle 11\n??\n11", "'Puzzle 11' could hold a row"),
        ("Mines: 1\nMines: 2\n1?\n??", "different totals, 1 and 2"),
        ("3x2x1\n1??\n???\nMines: 2", "different totals, 1 and 2"),
        ("---\n111\n???", "line 1 could be cells, or a rule"),
        ("121\n???\n\n???", "from line 4 stand apart"),
        ("001? 001?\n001? 001?", "from column 6 stand apart"),
        ("3x1x1\n?1?\nAfter my click:\n?11", "give one grid"),
        ("0,1,?\n0,,?", "line 2: an empty cell would be a second mark"),
        ("  0 1 2 3\n0     1 ?\n1     1 ?", "is 2 wide, but its ruler has 4 labels"),
        ("| | | |\n|-|-|-|\n|1|1|1|\n|?|?|?|\n|?|?|?|", "line 1 could be cells, or an empty"),
        ("5x3\n 1??\n 2??\n 1??", "the size says 5 wide"),
        ("9x3x2\n    1??\n    2??\n    1??", "the size says 9 wide"),
        ("3x3x2 expert\n???\n111", "3 wide and 3 high"),
        ("3x2\nxxx\nxxx\nxxx", "the size says 3 wide and 2 high"),
        ("Size: 3x3\n???\n111", "3 wide and 3 high"),
        ("5x5, 3 mines\n???\n111", "5 wide and 5 high"),
        ('{"w": 3, "h": 3, "board": ["???", "111"]}', "not the grid's 3x2"),
        ("1: ??1\n2: 221\n3:", "line 3 has a label, but no cells"),
        ("1 3 1\nTODO a b\n? ? ?", "line 2"),
        ("#  \n# 1\n# #", "line 1"),
        ("#      \n#      \noops 1 1  \n# # 2 1\n# # # #", "line 1 could be a row"),
        ("ERR ERR ERR ERR\n  ?   1", "line 1"),
        ("  0 1\n0 ? ?\n1 1 ?\n2", "line 4 has a label, but no cells"),
        ("  2   3     1\n  3\n  F", "line 1: this row has 3 cells"),
        ("@@@\n121\n???", "line 1, column 1"),
        ("0,1,2\n?,?,?\n1,2,1", "line 1 could be cells, or labels"),
        ("1 ? ? ?\n2 1 2 1", "column 1 could be cells, or labels"),
        ("? ? ?\n1 2 1\n0 1 2", "line 3 could be cells, or labels"),
        ("|1|-|1|\n|-|-|-|\n|-|1|-|", "more than one way; give the size 3x2 or 3x3"),
        ("???\n---\n121", "line 2 could be cells, or a rule"),
        ("??? 0\n121 1", "column 5 could be cells, or labels"),
        ("My board is 121\n???", "line 1, column 1"),
        ("---\n???\n121", "line 1 could be cells, or a rule"),
        ("121\n???\n...", "line 3 could be cells, or a rule"),
        ("#####\n#???#\n#121#\n#####", "a rule; give the size 3x2 or 5x4"),
        ("**???**\n**121**", "column 1 could be cells, or markup"),
        ("- ? ? ?\n- 1 2 1", "column 1 could be cells, or markup"),
        ("\U0001f4a3 1\n???1..\n?1?1..", "line 1: this row has 3 cells"),
        ("M 3\n???1..\n?1?1..", "line 1: this row has 3 cells"),
        ("?1  \n?1 1\n\U0001f6a92", "this row has"),
        ("???\n121\n???\nhuh", "line 4 could be cells, or a title"),
        ("# 12\n???\n121", "line 1: this row has 4 cells"),
        ("???\n121\n\n?1?\n121", "from line 4 stand apart, and could be a second grid"),
        ("https://puzz.link/p?mines/3/2/i1.1", "cell (1,1) of the puzzle is a clue with no number"),
        ("https://puzz.link/p?mines/3/2/i1211", "over 6 cells"),
        ("?w=4&h=2&mines=1&board=1xxxxx", "cut short"),
        ("?w=3&h=1&board=1xx&topo=hex", "not a square grid"),
        ("#v=1&rows=01HHH.02H", "cut short"),
        ("#v=1&rows=01HHH.02HHH\n.01HHH", "broken over two lines"),
        ("#v=2&size=5x3&rows=01HHH.02HHH", "cut short"),
        ("#v=2&size=5x3&rows=01H", "cut short"),
        ("#v=9&rows=1H", "version 9"),
        ('{"position": ["1?"], "density": 20}', "above 0 and below 1"),
        ('{"position": ["1?"], "trust_flags": "no"}', "true or false"),
        ("#v=1&rows=1H and #v=1&rows=H1", "2 links"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(InputError) as error:
        read(text)
    assert message in str(error.value)


def test_a_total_beside_flags_may_be_a_counter():
    (warning,) = read("Mines: 1\n1F\n??").warnings
    assert "flagged ones included" in warning.cause


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("001  \n012  \n01   ", "001??/012??/01???"),  # the first two lines are no size
        ("11111\n12221\n  2 1\n1 2 1", "11111/12221/??2?1/1?2?1"),  # nor are these
        ("1 1  \n 1   ", "1?1??/?1???"),
    ],
)
def test_spaces_for_hidden_cells_need_a_size(text, rows):
    size = rows.index("/"), rows.count("/") + 1
    with pytest.raises(InputError) as error:
        read(text, dialect="space=hidden")
    assert "{}x{}".format(*size) in error.value.remedies[0].choices
    assert "/".join(read(text, dialect="space=hidden", size=size).position.rows()) == rows


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("---\n???\n121", {"3x2": "???/121", "3x3": "000/???/121"}),
        ("1,?,\n?,?,", {"2x2": "1?/??", "3x2": "1?0/??0"}),
        ("0,1,2\n?,?,?\n1,2,1", {"3x2": "???/121"}),
        ("121\n???\n\n???", {"3x3": "121/???/???"}),
        ("Thanks in advance\n? ? ?\n1 2 1", {"3x2": "???/121"}),
        ("What now then?\n? ? ?\n1 2 1", {"3x2": "???/121"}),
        ("| | | |\n|-|-|-|\n|1|1|1|\n|?|?|?|", {"3x2": "111/???", "3x3": "000/111/???"}),
        ("2 2\n? ?\n? ?", {"2x2": "??/??", "2x3": "22/??/??"}),
        ("**???**\n**121**", {"3x2": "???/121", "7x2": "FF???FF/FF121FF"}),
    ],
)
def test_each_size_that_is_offered_is_obeyed(text, choices):
    with pytest.raises(InputError) as error:
        read(text)
    assert error.value.remedies == (Remedy(Action.CHOOSE_SIZE, tuple(choices)),)
    for size, rows in choices.items():
        assert "/".join(read(text, size=parse_size(size)).position.rows()) == rows


def test_a_header_settles_a_doubt():
    assert read("3x3\n---\n???\n121").position.rows() == ["000", "???", "121"]
    assert read("3x2\n1,?,\n?,?,").position.rows() == ["1?0", "??0"]
    assert read("3x2\n1 2 3\n? ? ?", cropped=["all"]).position.rows() == ["123", "???"]


@pytest.mark.parametrize("rows", ["1?\n??", "11\n??", "1F\n11", "01\n01", "1?\n??\n\n"])
def test_a_size_that_is_too_wide_adds_no_column_to_a_grid_without_empty_cells(rows):
    with pytest.raises(InputError):
        read(f"3x2x1\n{rows}")
    with pytest.raises(InputError):
        read(rows, size=(3, 2))


def test_a_size_that_fits_at_two_pitches_settles_nothing():
    with pytest.raises(InputError, match="more than one way"):
        read("        \n     3  \n        ", dialect="space=hidden", size=(4, 3))


def test_a_row_of_long_numbers_is_no_size_to_fill_with_spaces():
    rows = ["310000112 100000001", "1  1", "F   1"]
    with pytest.raises(InputError):
        read("\n".join(rows))


def test_a_size_and_a_dialect_bring_back_a_stripped_column():
    assert read("3x2x1\n01\n01", dialect="space=hidden").position.rows() == ["01?", "01?"]


def test_a_size_does_not_let_a_ruler_stand_in_for_a_spoilt_row():
    with pytest.raises(InputError, match="line 4"):
        read("0,1,2\n?,?,?\n1,2,1\n#N/A,#N/A,#N/A", size=(3, 3))


def test_minus_two_is_a_flag_only_beside_another_mark_for_hidden_cells():
    assert read("[[-2,-1,-1],[1,2,1]]").position.rows() == ["F??", "121"]
    with pytest.raises(InputError, match="'-2' may mean flag or hidden"):
        read("[[-2,-2,-2],[2,3,2]]")
    assert read("[[-2,-2,-2],[1,2,1]]").position.rows() == ["???", "121"]  # as flags, too many


def test_the_address_of_the_page_brings_all_its_fields():
    reading = read("#v=1&view=play&crop=top.left&density=20&trust=1&doubt=1.4&rows=1FH.H2H")
    assert reading.position.rows() == ["1F?", "?2?"]
    assert reading.position.cropped == ("top", "left")
    assert (reading.density, reading.trust_flags) == (0.2, True)
    assert reading.uncertain == ((0, 1), (1, 1))


@pytest.mark.parametrize(
    "seed",
    [
        9002223, 9017210, 9027677, 9032867, 9037300, 9038890, 9050402, 9061875, 12013402, 30087999,
        50024051, 50076263, 50087811, 60057695, 60097822,
    ],
)  # fmt: skip
def test_sparse_clues_among_spaces_are_no_header_rule_frame_or_code(seed):
    assert spoils.outcome(spoils.random_case(seed)) in SAFE
