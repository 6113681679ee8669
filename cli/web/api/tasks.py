"""What a worker does for each endpoint: one call of the library, put into the answer's shape.

A task takes a question and the seconds that it may use.
"""

import secrets
from itertools import pairwise
from warnings import catch_warnings

import numpy as np

from mines import solvers
from mines.cli.report import analysis_fields, safest_move
from mines.cli.web.api import answers, questions
from mines.game import HIDDEN, InputError, NoLayoutError, Position
from mines.game.dealing import Dealer
from mines.game.formats.detect import find_replay
from mines.game.formats.replay_files import is_replay
from mines.game.grid import cells_where
from mines.game.levels import Level
from mines.solvers import explanation, reading
from mines.solvers.compiled.fallback import FallbackWarning
from mines.solvers.exact.attempt import attempt
from mines.solvers.limits import Deadline

_BACKEND_SHARE = 1 / 12  # of a check's time: there are up to nine runs, and Ganak is slow to start


def identify(question: questions.FileQuestion, seconds: float) -> answers.Identity:
    return answers.Identity(is_game=is_replay(question.data))


def read(question: questions.FileQuestion, seconds: float) -> answers.Reading:
    found = reading.read(question.data, dialect=question.dialect)
    position = found.position
    questions.check_fits_page(position.width, position.height, position.grid)
    return answers.Reading(
        rows=position.rows(),
        mine_count=position.mine_count,
        cropped=list(position.cropped),
        uncertain=sorted(found.uncertain),
        description=found.description,
        warnings=list(found.warnings),
        notices=list(map(answers.Notice.of, found.warnings)),
        trust_flags=found.trust_flags,
        density=found.density,
    )


def analyze(question: questions.CountQuestion, seconds: float) -> answers.Analysis:
    position = question.position()
    try:
        found, limit, complete = attempt(
            position, "sweep", Deadline(seconds), question.trust_flags, density=question.density
        )
    except NoLayoutError as error:
        conflict = answers.Conflict(
            message=str(error), cells=list(error.cells), notice=answers.Notice.of(error.message)
        )
        return answers.Analysis(layouts="0", conflict=conflict)
    fields = analysis_fields(
        found, "sweep", safest_move(found, question.uncertain) if found.safe else None
    )
    answer = answers.Analysis.model_validate(fields | {"complete": complete})
    if limit:
        raise answers.UncountedError(limit.message, answer)
    return answer


def hint(question: questions.HintQuestion, seconds: float) -> answers.Hint:
    found = explanation.hint(
        question.position(),
        question.trust_flags,
        seconds,
        cell=question.cell,
        avoid=question.uncertain,
    )
    return answers.Hint.model_validate({"proof": found and found.to_json()})


def advise(question: questions.FlagsQuestion, seconds: float) -> answers.Advice:
    from mines.solvers.strategies.advice import advise as weigh_guesses

    position = question.position()
    if position.mine_count is None:
        raise InputError("weighing guesses needs the mine total of a whole board")
    found = solvers.prove(position, timeout=seconds, trust_flags=question.trust_flags)
    if found.safe_to_play() or len(found.certain_mines) == np.count_nonzero(position.cells < 0):
        return answers.Advice(guesses=[], reason=None, fifty_fifties=[], dead_cells=[])
    weighed = weigh_guesses(position, trust_flags=question.trust_flags, avoid=question.uncertain)
    return answers.Advice.model_validate(weighed, from_attributes=True)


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
    level, click = Level.parse(question.level), question.first_click
    questions.check_fits_page(level.width, level.height, level.grid)
    seed = secrets.randbits(52) if question.seed is None else question.seed  # exact in JavaScript
    if question.no_guess:
        board = solvers.generate(level, click, no_guess=True, seed=seed, rule=question.rule)
    else:
        board = Dealer(level, question.rule, click, seed).deal(0)
    return answers.Deal(
        width=board.width,
        height=board.height,
        mine_cells=cells_where(board.is_mine),
        first_click=click,
        seed=seed,
    )


def review(question: questions.FileQuestion, seconds: float) -> answers.Review:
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
    }
    return answers.Review.model_validate(found.to_json() | extras)


def _changes(before: Position, after: Position) -> list[tuple[int, int, str]]:
    rows = after.rows()
    return [(row, col, rows[row][col]) for row, col in cells_where(before.cells != after.cells)]
