"""The routes. docs/play.md lists them, and they are a promise."""

from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.web.answers import Answers
from slidegroup.web.assets import served
from slidegroup.web.description import Json
from slidegroup.web.gallery import gallery
from slidegroup.web.guard import LoopbackOnly, read_json
from slidegroup.web.jobs import Jobs, failure, reply
from slidegroup.web.loader import Loader

API_VERSION = 1

_MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_ASSET_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def application(loader: Loader, jobs: Jobs) -> ASGIApp:
    answers = Answers(loader)

    async def status(request: Request) -> Response:
        return reply(200, {"api": API_VERSION, "jobs": len(jobs)})

    async def pictures(request: Request) -> Response:
        return await jobs.run(lambda budget: gallery())

    async def hint(request: Request) -> Response:
        fields = await read_json(request)
        if instant := answers.instant_hint(fields):
            return reply(200, instant)
        return await jobs.run(partial(answers.hint, fields))

    def question(answer: Callable[[Json, Budget], Json]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await jobs.run(partial(answer, await read_json(request)))

        return Route(f"/api/{answer.__name__}", endpoint, methods=["POST"])

    questions = (
        answers.open,
        answers.facts,
        answers.scramble,
        answers.solve,
        answers.review,
        answers.export,
        answers.painted,
    )
    routes = [
        Route("/api/status", status),
        Route("/api/hint", hint, methods=["POST"]),
        Route("/api/gallery", pictures),
        *map(question, questions),
        Route("/", _asset),
        Route("/static/{name}", _asset),
    ]
    handlers = {HTTPException: _refusal, InputError: _refusal}
    return LoopbackOnly(Starlette(routes=routes, exception_handlers=handlers))


async def _asset(request: Request) -> Response:
    name = request.path_params.get("name", "page.html")
    if name not in served():
        raise HTTPException(404)
    media_type = _MEDIA.get(name.rpartition(".")[2])
    return Response(served()[name], headers=_ASSET_HEADERS, media_type=media_type)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return reply(error.status_code, {"error": error.detail})
    assert isinstance(error, InputError)
    return reply(400, failure(error))
