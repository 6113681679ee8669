"""The routes: the page's files, and one endpoint for each task."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from mines.cli.web.api import answers, questions
from mines.cli.web.server.failures import report_failures
from mines.cli.web.server.guard import Guard
from mines.cli.web.server.workers import TaskRunner
from mines.game.levels import LEVELS
from mines.solvers.backends import BACKENDS, is_installed
from mines.solvers.release import RELEASE
from mines.solvers.strategies.table import STRATEGIES

STATIC = Path(__file__).parents[1] / "static"
# The Windows registry may say otherwise, and a browser refuses a file of the wrong type.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_LONG_TASKS = ("read", "check", "deal", "rate", "review")  # each is many counts
_LONG_FACTOR = 6
_FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": answers.Failure, "description": "Failure"}
}

api = APIRouter(prefix="/api", responses=_FAILURES, generate_unique_id_function=lambda r: r.name)
Word = Annotated[str, Query(max_length=300)]


def create_app(timeout: float) -> FastAPI:
    """The server. `timeout` is the seconds that one position may take."""
    app = FastAPI(
        title="Mines",
        version=RELEASE,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both stock viewers load their scripts from other hosts
        redoc_url=None,
        lifespan=_with_runner,
    )
    app.state.timeout = timeout
    app.add_middleware(Guard)
    report_failures(app)
    app.include_router(api)
    app.add_api_route("/", _page, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/favicon.ico", _icon, include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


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


@api.get("/status")
async def status(request: Request) -> answers.Status:
    """The choices and limits of this server."""
    return answers.Status(
        levels={name: str(level) for name, level in LEVELS.items()},
        strategies=list(STRATEGIES),
        backends=list(filter(is_installed, BACKENDS)),
        timeout=request.app.state.timeout,
        max_side=questions.MAX_SIDE,
        max_json_bytes=questions.MAX_JSON_BYTES,
        max_file_bytes=questions.MAX_FILE_BYTES,
    )


@api.post("/identify", response_model=answers.Identity, openapi_extra=_FILE_BODY)
async def identify(request: Request) -> Response:
    """Whether a file holds a played game, by its content."""
    return await _ask(request, "identify", questions.FileQuestion(data=await request.body()))


@api.post("/read", response_model=answers.Reading, openapi_extra=_FILE_BODY)
async def read(request: Request, dialect: Word = "", size: Word = "") -> Response:
    """The position in a screenshot or a text."""
    data = await request.body()
    question = questions.FileQuestion(data=data, dialect=dialect or None, size=size or None)
    return await _ask(request, "read", question)


@api.post("/analyze", response_model=answers.Analysis)
async def analyze(request: Request, question: questions.AnalysisQuestion) -> Response:
    """Safe cells, certain mines and probabilities; or the clues that conflict.

    At a limit the failure also has these fields, with the cells that are proven.
    """
    return await _ask(request, "analyze", question)


@api.post("/model", response_model=answers.Model)
async def model(request: Request, question: questions.FlagsQuestion) -> Response:
    """The constraints, and the components that are left when single clues have been used."""
    return await _ask(request, "model", question)


@api.post("/hint", response_model=answers.Hint)
async def hint(request: Request, question: questions.HintQuestion) -> Response:
    """The proof of one cell, or of the easiest one."""
    return await _ask(request, "hint", question)


@api.post("/advise", response_model=answers.Advice)
async def advise(request: Request, question: questions.AdviceQuestion) -> Response:
    """The guess to make and its rivals. While a cell is safe there are none, but for `cells`."""
    return await _ask(request, "advise", question)


@api.post("/check", response_model=answers.Check)
async def check(request: Request, question: questions.CountQuestion) -> Response:
    """Every backend's answer and time, and whether they agree."""
    return await _ask(request, "check", question)


@api.post("/choose", response_model=answers.Choice)
async def choose(request: Request, question: questions.ChoiceQuestion) -> Response:
    """The cells that a built-in strategy opens now."""
    return await _ask(request, "choose", question)


@api.post("/deal", response_model=answers.Deal)
async def deal(request: Request, question: questions.DealQuestion) -> Response:
    """A board for a first click."""
    return await _ask(request, "deal", question)


@api.post("/rate", response_model=answers.Rating)
async def rate(request: Request, question: questions.RatingQuestion) -> Response:
    """A board's 3BV, and its difficulty or that it needs a guess."""
    return await _ask(request, "rate", question)


@api.post("/review", response_model=answers.Review, openapi_extra=_FILE_BODY)
async def review(request: Request, name: Word = "") -> Response:
    """The verdict on each click of a replay or a game record. `name` hints at the format."""
    question = questions.FileQuestion(data=await request.body(), name=name)
    return await _ask(request, "review", question)


async def _ask(request: Request, task: str, question: questions.Question) -> Response:
    """Have a worker do `task`, for as long as the client waits for it."""
    state = request.app.state
    allowed = state.timeout * (_LONG_FACTOR if task in _LONG_TASKS else 1)
    seconds = min(question.timeout or allowed, allowed)
    unwanted = asyncio.Event()
    hang_up = asyncio.ensure_future(request.receive())  # the body is read, so nothing else comes
    hang_up.add_done_callback(lambda _: unwanted.set())
    try:
        answer = await state.runner.run(task, question, seconds, unwanted)
        return Response(answer, media_type="application/json")
    finally:
        hang_up.cancel()
