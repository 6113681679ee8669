"""What a worker does for each endpoint: one call of the library, put into the answer's shape.

A task takes a question and the seconds that it may use.
"""

import base64
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from math import inf
from warnings import catch_warnings

import numpy as np

from mines import solvers
from mines.cli.report import Findings
from mines.cli.web.api import answers, questions
from mines.game import Board, Constraint, InputError, NoLayoutError
from mines.game.formats import Reading, request_of
from mines.game.formats.base.request import parse_size
from mines.game.formats.detect import find_boards, find_replay
from mines.game.formats.replay_files import is_replay
from mines.game.grid import cells_where
from mines.game.levels import Level
from mines.solvers import explanation, generation, reading
from mines.solvers.backends import load_backend
from mines.solvers.checking.crosscheck import CrossCheck, crosscheck
from mines.solvers.compiled.fallback import FallbackWarning
from mines.solvers.efficiency import advise_clicks
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.attempt import attempt
from mines.solvers.exact.safest import safest_move
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model
from mines.solvers.review.habits import Habits
from mines.solvers.solving import Solution, solve_reading
from mines.solvers.training.drill import TOPICS, Marking, drill_at
from mines.solvers.training.tips import Help, graded_help

_BACKEND_SHARE = 1 / 12  # of a check's time: there are up to nine runs, and Ganak is slow to start
# It gets the cells that are proven before a slow count, which a browser's worker may not survive.
send_early: ContextVar[Callable[[answers.Analysis], None]] = ContextVar(
    "send_early", default=lambda _: None
)


def identify(question: questions.FileQuestion, seconds: float) -> answers.Identity:
    return answers.Identity(is_game=is_replay(question.data))


def read(question: questions.ReadingQuestion, seconds: float) -> answers.Reading:
    found = reading.read(question.data, dialect=question.dialect, size=parse_size(question.size))
    position = found.position
    questions.check_fits_page(position.width, position.height, position.grid)
    return answers.Reading(
        found,
        uncertain=sorted(found.uncertain),
        warnings=list(map(str, found.warnings)),
        notices=list(map(answers.Notice.of, found.warnings)),
        picture=found.box and _cut_out(question.data, found),
    )


def boards(question: questions.ReadingQuestion, seconds: float) -> answers.Boards:
    request, layouts = request_of(dialect=question.dialect, size=parse_size(question.size)), []
    for board in find_boards(question.data, request=request):
        questions.check_fits_page(board.width, board.height, board.grid)
        start = board.first_click or generation.rate(board, None, seconds).first_click
        layouts.append(answers.Layout(board.width, board.height, cells_where(board.is_mine), start))
    return answers.Boards(boards=layouts)


def _cut_out(data: bytes, found: Reading) -> str:
    """The cells of a screenshot, as a data URL."""
    from mines.game.formats.screenshot.decoding import decode
    from mines.game.formats.screenshot.preview import preview

    return f"data:image/png;base64,{base64.b64encode(preview(decode(data), found)).decode()}"


def analyze(question: questions.AnalysisQuestion, seconds: float) -> answers.Analysis:
    load_backend(question.backend)  # so that its import is not timed
    started = time.process_time()

    def answer_of(found: Analysis) -> answers.Analysis:
        spent = time.process_time() - started
        findings = Findings.of(found, question.backend, safest_move(found, question.uncertain))
        if found.layouts and not found.safe:
            findings.best = None  # with a mine total the guess is searched for, by `advise`
        return answers.Analysis(findings, seconds=spent)

    try:
        found = attempt(
            question.position(),
            question.backend,
            Deadline(seconds),
            question.trust_flags,
            density=question.density,
            on_proven=lambda proven: send_early.get()(answer_of(proven)),
        )
    except NoLayoutError as error:
        conflict = answers.Conflict(str(error), answers.Notice.of(error.message), error.cells)
        return answers.Analysis(Findings(), conflict)
    if found.limit:
        raise answers.UncountedError(found.limit.message, answer_of(found))
    return answer_of(found)


def model(question: questions.FlagsQuestion, seconds: float) -> answers.Model:
    found = Model(question.position(), question.trust_flags, True, Deadline(seconds))
    components = []
    for component in found.reduction.components:
        groups, constraints = component.groups, []
        for source, clue in zip(found.sources(component), component.clues, strict=True):
            cells = sorted(cell for group in clue.groups for cell in groups[group])
            constraints.append(Constraint(source, tuple(cells), clue.mine_count))
        components.append(answers.Component(groups, constraints))
    return answers.Model(found, components)


def hint(question: questions.HintQuestion, seconds: float) -> answers.Hint:
    found = explanation.hint(
        question.position(),
        question.trust_flags,
        seconds,
        cell=question.cell,
        avoid=question.uncertain,
    )
    return answers.Hint(found)


def advise(question: questions.AdviceQuestion, seconds: float) -> answers.Advice:
    position = question.position()
    if position.mine_count is None:
        raise InputError("weighing guesses needs the mine total of a whole board")
    deadline = Deadline(seconds)
    found = solvers.prove(position, timeout=deadline, trust_flags=question.trust_flags)
    is_won = len(found.certain_mines) == np.count_nonzero(position.cells < 0)
    if is_won or (found.safe_to_play() and not question.cells):
        return answers.Advice()
    weighed = solvers.advise(
        position,
        trust_flags=question.trust_flags,
        timeout=deadline,
        cells=question.cells,
        avoid=question.uncertain,
    )
    return answers.Advice(weighed, weighed.safest.cell if weighed.guesses else None)


@cache
def compile_search() -> None:
    """Do now what makes a process's first `advise` take a second or more."""
    advise(questions.AdviceQuestion(rows=["1?", "??"], mine_count=1), inf)


def check(question: questions.CountQuestion, seconds: float) -> CrossCheck:
    return crosscheck(
        question.position(),
        timeout=seconds * _BACKEND_SHARE,
        trust_flags=question.trust_flags,
        density=question.density,
    )


def choose(question: questions.ChoiceQuestion, seconds: float) -> answers.Choice:
    with catch_warnings(record=True, action="always", category=FallbackWarning) as caught:
        cells = solvers.choose(question.position(), question.strategy)
    told = [str(found.message) for found in caught if found.category is FallbackWarning]
    return answers.Choice(cells=cells, warnings=told)


def deal(question: questions.DealQuestion, seconds: float) -> answers.Deal:
    level = Level.parse(question.level)
    questions.check_fits_page(level.width, level.height, level.grid)
    seed = secrets.randbits(52) if question.seed is None else question.seed  # exact in JavaScript
    options = question.model_dump(exclude={"level", "seed", "timeout"})
    (made,) = generation.generate_boards(level, seed=seed, **options)
    start, rating = made.board.first_click, answers.Rating(made.rating) if made.rating else None
    assert start is not None  # a board is dealt for its first click
    mines = cells_where(made.board.is_mine)
    return answers.Deal(level.width, level.height, mines, start, seed, made.three_bv, rating)


def rate(question: questions.RatingQuestion, seconds: float) -> answers.Rating:
    questions.check_fits_page(question.width, question.height)
    board = Board.from_cells(question.width, question.height, question.mine_cells)
    rating = generation.rate(
        board, question.first_click, seconds, rule=question.rule, seed=question.seed
    )
    return answers.Rating(rating)


def review(question: questions.ReviewQuestion, seconds: float) -> answers.Review:
    replay = find_replay(question.data, question.name)
    board = replay.board
    questions.check_fits_page(board.width, board.height, board.grid)
    return answers.Review(solvers.review_game(replay, seconds, time_limit=seconds))


def habits(question: questions.HabitsQuestion, seconds: float) -> answers.HabitSummary:
    found = Habits.of_games(question.games)
    return answers.HabitSummary(found, [answers.Line(*line) for line in found.lines.items()])


def drills(question: questions.DrillsQuestion, seconds: float) -> answers.Drills:
    deadline, found = Deadline(seconds), []
    if question.positions is not None:
        mistakes = [(each.position(), each.missed_mine) for each in question.positions]
        found = solvers.drills_from(mistakes, deadline)
    elif question.count:
        level = Level.parse(question.level)
        questions.check_fits_page(level.width, level.height, level.grid)
        seed = secrets.randbits(52) if question.seed is None else question.seed
        found = solvers.drills(question.topic or "", question.count, seed, question.level, deadline)
    return answers.Drills(found, TOPICS)


def answer(question: questions.AnswerQuestion, seconds: float) -> Marking:
    deadline = Deadline(seconds)
    if not (drill := drill_at(question.position(), deadline, question.missed_mine)):
        raise InputError("this position holds no drill")
    return drill.answer(question.cell, question.mine, deadline)


def help(question: questions.CountQuestion, seconds: float) -> Help:
    deadline = Deadline(seconds)
    return graded_help(_solved(question, deadline), deadline)


def efficient(question: questions.CountQuestion, seconds: float) -> answers.EfficientClicks:
    advice = advise_clicks(_solved(question, Deadline(seconds)))
    return answers.EfficientClicks(advice.rows(), advice.text)


def _solved(question: questions.CountQuestion, deadline: Deadline) -> Solution:
    settings = question.model_dump(include={"trust_flags", "density"})
    given = Reading(question.position(), "", tuple(question.uncertain), **settings)
    return solve_reading(given, "sweep", deadline, counting_part=0.5)
