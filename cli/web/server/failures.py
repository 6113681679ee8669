"""Every way that a request can fail, as one kind of response."""

import json

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from mines.cli.web.api.answers import Notice, UncountedError
from mines.game import InputError, LimitError, MinesError
from mines.game.remedies import Action, Message

_WORDING = {
    Action.SOLVE_POSITION: "/api/read takes positions",
    Action.SOLVE_RULES: "on the command line, mines solve reads them",
    Action.PLAY_BOARD: "on the command line, mines play and mines rate read boards",
    Action.REVIEW_GAME: "/api/review reads it",
}


def failure(status: int, kind: str, message: str | Message, **more: object) -> Response:
    # As ASCII, since a message may quote half of a surrogate pair, which UTF-8 cannot hold.
    fields = {"format": 1, "error": Message.of(message).worded(_WORDING), "kind": kind}
    body = json.dumps(more | fields | {"notice": Notice.of(message).model_dump()})
    return Response(body, status, media_type="application/json")


def report_failures(app: FastAPI) -> None:
    @app.exception_handler(MinesError)
    async def from_library(_: Request, error: MinesError) -> Response:
        message = error.message
        if isinstance(error, UncountedError):
            return failure(422, "limit", message, **error.args[1].model_dump())
        if isinstance(error, InputError):
            return failure(400, "input", message)
        return failure(422, "limit" if isinstance(error, LimitError) else "no-answer", message)

    @app.exception_handler(RequestValidationError)
    async def from_validation(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or isinstance(first.get("input"), bytes):
            return failure(400, "input", "the body must be JSON, sent as application/json")
        if first["type"] == "value_error":  # one of ours, which needs no more said
            return failure(400, "input", str(first["ctx"]["error"]))
        place = ".".join(map(str, first["loc"][1:] or first["loc"]))[:60]
        return failure(400, "input", f"{place}: {first['msg']}")

    @app.exception_handler(HTTPException)
    async def from_routing(_: Request, error: HTTPException) -> Response:
        response = failure(error.status_code, "input", error.detail)
        response.headers.update(error.headers or {})
        return response
