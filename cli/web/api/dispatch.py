"""From a request to its reply, in the same way for the server and for the static site's worker."""

import json
from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple

from pydantic import ValidationError

from mines.cli.web.api import answers, questions
from mines.cli.web.api.table import TASKS
from mines.game import InputError, LimitError, MinesError
from mines.game.errors import missing_extra
from mines.game.json_shape import as_json
from mines.game.levels import LEVELS
from mines.game.remedies import Action, Message
from mines.solvers.backends import BACKENDS, is_installed
from mines.solvers.limits import Deadline, OutOfTimeError
from mines.solvers.strategies.table import STRATEGIES

TASK_MODULE = "mines.cli.web.api.tasks"  # by name, since only a worker needs all that it imports
NOT_JSON = "the body must be JSON, sent as application/json"
_WORDING = {
    Action.SOLVE_POSITION: "/api/read takes positions",
    Action.SOLVE_RULES: "on the command line, mines solve reads them",
    Action.PLAY_BOARD: "on the command line, mines play and mines rate read boards",
    Action.REVIEW_GAME: "/api/review reads it",
}


class Reply(NamedTuple):
    status: int  # as in HTTP
    body: str  # JSON


def status(timeout: float) -> answers.Status:
    return answers.Status(
        levels={name: str(level) for name, level in LEVELS.items()},
        strategies=list(STRATEGIES),
        backends=list(filter(is_installed, BACKENDS)),
        missing_backends={
            name: str(missing_extra(f"the {name} backend", name))
            for name in BACKENDS
            if not is_installed(name)
        },
        timeout=timeout,
        max_side=questions.MAX_SIDE,
        max_json_bytes=questions.MAX_JSON_BYTES,
        max_file_bytes=questions.MAX_FILE_BYTES,
    )


def parse(name: str, body: bytes, query: Mapping[str, str]) -> questions.Question:
    """The question in a request. The body is JSON, or a file whose options are in the query."""
    task = TASKS[name]
    try:
        if task.takes_file:
            given = {key: query[key] for key in query_keys(name) if query.get(key)}
            return task.question.model_validate(given | {"data": body})
        return task.question.model_validate(json.loads(body))
    except ValidationError as error:
        raise InputError(_fault(error.errors()[0])) from None
    except (ValueError, RecursionError):
        raise InputError(NOT_JSON) from None


def query_keys(name: str) -> list[str]:
    """The options that go with a task's file."""
    fields = TASKS[name].question.model_fields if TASKS[name].takes_file else {}
    return [key for key in fields if key not in questions.FileQuestion.model_fields]


def _fault(error: Mapping[str, Any]) -> str:
    if error["type"] == "value_error":  # one of ours, which needs no more said
        return str(error["ctx"]["error"])
    place = ".".join(map(str, error["loc"]))[:60]
    return f"{place or 'body'}: {error['msg']}"


def seconds_for(name: str, question: questions.Question, timeout: float) -> float:
    """The time that a task gets, where one position may take `timeout`."""
    allowed = timeout * TASKS[name].time_factor
    return min(question.timeout or allowed, allowed)


def answer(name: str, question: object, seconds: float) -> Reply:
    """Do a task, here and now."""
    task = getattr(import_module(TASK_MODULE), name)
    try:
        return Reply(200, json_text(task(question, seconds)))
    except MinesError as error:
        return failure_of(error)
    except MemoryError:
        return failure_of(LimitError("the machine ran out of memory"))


def failure_of(error: MinesError) -> Reply:
    if isinstance(error, OutOfTimeError) and not error.message.remedies:
        return failure(422, "limit", Message(error.message.cause, Action.ALLOW_MORE_TIME))
    if isinstance(error, answers.UncountedError):
        return failure(422, "limit", error.message, **error.args[1].to_json())
    if isinstance(error, InputError):
        return failure(400, "input", error.message)
    return failure(422, "limit" if isinstance(error, LimitError) else "no-answer", error.message)


def late(seconds: float) -> LimitError:
    """The error for a task that had to be ended from outside."""
    return Deadline(seconds).error()


def too_large(limit: int) -> Reply:
    return failure(413, "limit", f"the body is over the limit of {limit:,} bytes")


def failure(status: int, kind: str, message: str | Message, **more: object) -> Reply:
    fields = {"error": Message.of(message).worded(_WORDING), "kind": kind}
    return Reply(status, json_text(more | fields | {"notice": answers.Notice.of(message)}))


def json_text(answer: object) -> str:
    # As ASCII, since a message may quote half of a surrogate pair, which UTF-8 cannot hold.
    return json.dumps({"format": 1} | as_json(answer), allow_nan=False, separators=(",", ":"))
