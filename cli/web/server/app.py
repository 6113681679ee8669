"""The routes: the page's files, and one endpoint for each task."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic.json_schema import models_json_schema
from starlette.exceptions import HTTPException

from mines.cli.web.api import answers, dispatch
from mines.cli.web.api.table import TASKS
from mines.cli.web.server.guard import Guard, response_of
from mines.cli.web.server.schema import model_of
from mines.cli.web.server.workers import TaskRunner
from mines.game import InputError, MinesError
from mines.solvers.release import RELEASE

STATIC = Path(__file__).parents[1] / "static"
# The Windows registry may say otherwise, and a browser refuses a file of the wrong type.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_JSON = "application/json"
_SCHEMA = "#/components/schemas/{model}"


def create_app(timeout: float) -> FastAPI:
    """The server. `timeout` is the seconds that one position may take."""
    app = FastAPI(
        title="Mines",
        version=RELEASE,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both stock viewers load their scripts from other hosts
        redoc_url=None,
        lifespan=_with_runner,
        exception_handlers={MinesError: _library_failure, HTTPException: _routing_failure},
        responses={"4XX": {"model": model_of(answers.Failure, True), "description": "Failure"}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.timeout = timeout
    app.add_middleware(Guard)
    app.add_api_route("/api/status", status, response_model=model_of(answers.Status, True))
    for name, task in TASKS.items():
        app.add_api_route(
            f"/api/{name}",
            _ask,
            methods=["POST"],
            name=name,
            description=task.answer.__doc__,
            response_model=model_of(task.answer, True),
            openapi_extra=_request_schema(name),
        )
    app.add_api_route("/", _page, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/favicon.ico", _icon, include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    # `dispatch` parses the questions, so FastAPI does not know their shapes by itself.
    bodies = [task.question for task in TASKS.values() if not task.takes_file]
    _, shapes = models_json_schema([(body, "validation") for body in bodies], ref_template=_SCHEMA)
    app.openapi()["components"]["schemas"].update(shapes["$defs"])
    return app


def _request_schema(name: str) -> dict[str, Any]:
    task = TASKS[name]
    body = {"schema": {"$ref": _SCHEMA.format(model=task.question.__name__)}}
    content = {"application/octet-stream": {}} if task.takes_file else {_JSON: body}
    keys = dispatch.query_keys(name)
    return {
        "requestBody": {"required": True, "content": content},
        "parameters": [{"name": key, "in": "query", "schema": {"type": "string"}} for key in keys],
    }


async def _page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


async def _icon() -> FileResponse:
    return FileResponse(STATIC / "images" / "logo.svg")


@asynccontextmanager
async def _with_runner(app: FastAPI) -> AsyncIterator[None]:
    app.state.runner = TaskRunner()
    starting = asyncio.create_task(app.state.runner.start())
    yield
    await starting


async def status(request: Request) -> Response:
    body = dispatch.json_text(dispatch.status(request.app.state.timeout))
    return Response(body, media_type=_JSON)


async def _ask(request: Request) -> Response:
    """Have a worker do the route's task, for as long as the client waits for it."""
    name, state = request.scope["route"].name, request.app.state
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if not TASKS[name].takes_file and media_type.strip().lower() != _JSON:
        raise InputError(dispatch.NOT_JSON)
    question = dispatch.parse(name, await request.body(), request.query_params)
    seconds = dispatch.seconds_for(name, question, state.timeout)
    unwanted = asyncio.Event()
    hang_up = asyncio.ensure_future(request.receive())  # the body is read, so nothing else comes
    hang_up.add_done_callback(lambda _: unwanted.set())
    try:
        return response_of(await state.runner.run(name, question, seconds, unwanted))
    finally:
        hang_up.cancel()


async def _library_failure(_: Request, error: MinesError) -> Response:
    return response_of(dispatch.failure_of(error))


async def _routing_failure(_: Request, error: HTTPException) -> Response:
    response = response_of(dispatch.failure(error.status_code, "input", error.detail))
    response.headers.update(error.headers or {})
    return response
