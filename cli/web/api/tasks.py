"""What a worker does for each endpoint: one call of the library, put into the answer's shape.

A task takes a question and the seconds that it may use.
"""

import base64
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from itertools import pairwise
from math import inf
from warnings import catch_warnings

import numpy as np

from mines import solvers
from mines.cli.report import analysis_fields
from mines.cli.web.api import answers, questions
from mines.game import HIDDEN, Board, InputError, NoLayoutError, Position
from mines.game.formats import Reading
from mines.game.formats.base.request import parse_size
from mines.game.formats.detect import find_boards, find_replay
from mines.game.formats.replay_files import is_replay
from mines.game.grid import Cell, cells_where
from mines.game.levels import Level
from mines.solvers import explanation, generation, reading
from mines.solvers.backends import Component, load_backend
from mines.solvers.compiled.fallback import FallbackWarning
from mines.solvers.exact.analysis import Analysis
from mines.solvers.exact.attempt import attempt
from mines.solvers.exact.safest import safest_move
from mines.solvers.limits import Deadline
from mines.solvers.modelling import Model
from mines.solvers.review.habits import Habits
from mines.solvers.solving import solve_reading
from mines.solvers.training.drill import TOPICS, drill_at
from mines.solvers.training.tips import graded_help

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
        rows=position.rows(),
        mine_count=position.mine_count,
        cropped=list(position.cropped),
        uncertain=sorted(found.uncertain),
        description=found.description,
        warnings=list(map(str, found.warnings)),
        notices=list(map(answers.Notice.of, found.warnings)),
        trust_flags=found.trust_flags,
        density=found.density,
        picture=found.box and _cut_out(question.data, found),
        counted_total=found.counted_total,
        usual_total=found.usual_total,
    )


def boards(question: questions.ReadingQuestion, seconds: float) -> answers.Boards:
    layouts = []
    for board in find_boards(question.data, "", None, question.dialect, parse_size(question.size)):
        questions.check_fits_page(board.width, board.height, board.grid)
        layouts.append(
            answers.Layout(
                width=board.width,
                height=board.height,
                mine_cells=cells_where(board.is_mine),
                first_click=board.first_click or generation.rate(board, None, seconds).first_click,
            )
        )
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
        fields = analysis_fields(found, question.backend, safest_move(found, question.uncertain))
        if found.layouts and not found.safe:
            fields["best"] = None  # with a mine total the guess is searched for, by `advise`
        return answers.Analysis.model_validate(fields | {"seconds": spent})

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
        conflict = answers.Conflict(
            message=str(error), cells=list(error.cells), notice=answers.Notice.of(error.message)
        )
        return answers.Analysis(layouts="0", conflict=conflict)
    if found.limit:
        raise answers.UncountedError(found.limit.message, answer_of(found))
    return answer_of(found)


def model(question: questions.FlagsQuestion, seconds: float) -> answers.Model:
    found = Model(question.position(), question.trust_flags, True, Deadline(seconds))
    settled, components = found.reduction
    return answers.Model(
        variables=found.variables,
        constraints=[answers.Constraint(**one._asdict()) for one in found.constraints],
        settled_safe=sorted(cell for cell in settled if not settled[cell]),
        settled_mines=sorted(cell for cell in settled if settled[cell]),
        components=[_component(component, found.sources(component)) for component in components],
    )


def _component(component: Component, sources: list[Cell]) -> answers.Component:
    groups = [list(group) for group in component.groups]
    constraints = [
        answers.Constraint(
            clue=source,
            cells=sorted(cell for group in clue.groups for cell in groups[group]),
            mine_count=clue.mine_count,
        )
        for source, clue in zip(sources, component.clues, strict=True)
    ]
    return answers.Component(groups=groups, constraints=constraints)


def hint(question: questions.HintQuestion, seconds: float) -> answers.Hint:
    found = explanation.hint(
        question.position(),
        question.trust_flags,
        seconds,
        cell=question.cell,
        avoid=question.uncertain,
    )
    return answers.Hint.model_validate({"proof": found and found.to_json()})


def advise(question: questions.AdviceQuestion, seconds: float) -> answers.Advice:
    from mines.solvers.strategies.advice import advise as weigh_guesses

    position = question.position()
    if position.mine_count is None:
        raise InputError("weighing guesses needs the mine total of a whole board")
    deadline = Deadline(seconds)
    found = solvers.prove(position, timeout=deadline, trust_flags=question.trust_flags)
    is_won = len(found.certain_mines) == np.count_nonzero(position.cells < 0)
    if is_won or (found.safe_to_play() and not question.cells):
        return answers.Advice()
    weighed = weigh_guesses(
        position,
        trust_flags=question.trust_flags,
        timeout=deadline,
        cells=question.cells,
        avoid=question.uncertain,
    )
    safest = weighed.safest.cell if weighed.guesses else None
    return answers.Advice.model_validate(weighed.to_json() | {"safest": safest})


@cache
def compile_search() -> None:
    """Do now what makes a process's first `advise` take a second or more."""
    advise(questions.AdviceQuestion(rows=["1?", "??"], mine_count=1), inf)


def check(question: questions.CountQuestion, seconds: float) -> answers.Check:
    from mines.solvers.checking.crosscheck import crosscheck

    found = crosscheck(
        question.position(),
        timeout=seconds * _BACKEND_SHARE,
        trust_flags=question.trust_flags,
        density=question.density,
    )
    return answers.Check.model_validate(found.to_json())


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
    rating = made.rating and made.rating.to_json() | {"zini": made.rating.zini}
    return answers.Deal.model_validate(made.to_json() | {"seed": seed, "rating": rating})


def rate(question: questions.RatingQuestion, seconds: float) -> answers.Rating:
    questions.check_fits_page(question.width, question.height)
    board = Board.from_cells(question.width, question.height, question.mine_cells)
    rating = generation.rate(
        board, question.first_click, seconds, rule=question.rule, seed=question.seed
    )
    return answers.Rating.model_validate(rating.to_json() | {"zini": rating.zini})


def review(question: questions.ReviewQuestion, seconds: float) -> answers.Review:
    replay = find_replay(question.data, question.name)
    board = replay.board
    questions.check_fits_page(board.width, board.height, board.grid)
    found = solvers.review_game(replay, seconds, time_limit=seconds)
    start = Position(np.full(board.is_mine.shape, HIDDEN))
    positions = [start, *(click.position for click in found.clicks), found.final]
    extras = {
        "mine_cells": cells_where(board.is_mine),
        "changes": [_changes(before, after) for before, after in pairwise(positions)],
        "warnings": found.warnings,
        "habits": found.habits,
    }
    return answers.Review.model_validate(found.to_json() | extras)


def _changes(before: Position, after: Position) -> list[tuple[int, int, str]]:
    rows = after.rows()
    return [(row, col, rows[row][col]) for row, col in cells_where(before.cells != after.cells)]


def habits(question: questions.HabitsQuestion, seconds: float) -> answers.HabitSummary:
    found = Habits.of_games(question.games)
    lines = [answers.Line(label=label, text=text) for label, text in found.lines.items()]
    return answers.HabitSummary.model_validate(vars(found) | {"lines": lines})


def drills(question: questions.DrillsQuestion, seconds: float) -> answers.Drills:
    deadline, found = Deadline(seconds), []
    if question.positions is not None:
        found = solvers.drills_from([each.position() for each in question.positions], deadline)
    elif question.count:
        level = Level.parse(question.level)
        questions.check_fits_page(level.width, level.height, level.grid)
        seed = secrets.randbits(52) if question.seed is None else question.seed
        found = solvers.drills(question.topic or "", question.count, seed, question.level, deadline)
    return answers.Drills.model_validate({"drills": [d.to_json() for d in found], "topics": TOPICS})


def answer(question: questions.AnswerQuestion, seconds: float) -> answers.Marking:
    deadline = Deadline(seconds)
    if not (drill := drill_at(question.position(), deadline)):
        raise InputError("this position holds no drill")
    found = drill.answer(question.cell, question.mine, deadline)
    proof = found.proof and found.proof.to_json()
    return answers.Marking.model_validate(vars(found) | {"proof": proof})


def help(question: questions.CountQuestion, seconds: float) -> answers.Help:
    settings = question.model_dump(include={"trust_flags", "density"})
    given = Reading(question.position(), "", tuple(question.uncertain), **settings)
    deadline = Deadline(seconds)
    found = graded_help(solve_reading(given, "sweep", deadline, counting_part=0.5), deadline)
    proof = found.proof and found.proof.to_json()
    return answers.Help.model_validate(vars(found) | {"proof": proof})
