"""The addresses that the page calls."""

import json
import mimetypes
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from cpsolver import limits
from cpsolver.arguments import check_type
from cpsolver.errors import Error, InputError, warnings_to
from cpsolver.formats.files import InputFile
from cpsolver.scorekeeping.storage import NoSuchGame
from .request import Json, called, page_text
from .searches import SearchRunner, Work
from .service import ConfirmationNeeded, GameService, StaleRevision
from .settings import ServerSettings

Endpoint = Callable[[Request], Awaitable[Response]]

_STATUSES: dict[type, int] = {NoSuchGame: 404, StaleRevision: 409, ConfirmationNeeded: 428}
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}


def application(settings: ServerSettings, searches: SearchRunner) -> Starlette:
    service = GameService(settings)

    def as_search(prepare: Callable[..., Work]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            *names, ticket = request.path_params.values()
            work = await run_in_threadpool(called, prepare, await _json(request), *names)
            lines = searches.lines(ticket, work)
            return StreamingResponse(lines, media_type="application/x-ndjson")

        return endpoint

    async def stop(request: Request) -> Response:
        searches.stop(request.path_params["ticket"])
        return _reply({})

    for suffix, media_type in _MEDIA_TYPES.items():  # a Windows registry may say otherwise
        mimetypes.add_type(media_type, suffix)
    post = partial(Route, methods=["POST"])
    game = "/api/games/{key}"
    opening = _with_file(service.open, limits.SCREENSHOT_BYTES)
    adding = _with_file(service.add_list, limits.WORD_LIST_BYTES)
    routes = [
        post("/api/settings", _with_json(service.settings)),
        post("/api/games", _with_json(service.games)),
        post("/api/games/new", _with_json(service.new)),
        post(game + "/show", _with_json(service.show)),
        post(game + "/do/{action}", _with_json(service.act)),
        post(game + "/ask/advance/{ticket}", as_search(service.advance)),
        post(game + "/ask/{question}/{ticket}", as_search(service.question)),
        post(game + "/new-match", _with_json(service.new_match)),
        post(game + "/new-exercise", _with_json(service.new_exercise)),
        post(game + "/mistakes", _with_json(service.mistakes)),
        post(game + "/join", _with_json(service.join)),
        post(game + "/typed", _with_json(service.typed)),
        post(game + "/copy", _with_json(service.copy)),
        post(game + "/delete", _with_json(service.delete)),
        post(game + "/open/{revision:int}", opening),
        post(game + "/add-list/{revision:int}", adding),
        post(game + "/remove-list", _with_json(service.remove_list)),
        post(game + "/gcg", _with_json(service.gcg)),
        post(game + "/picture", _with_json(service.picture)),
        post("/api/stop/{ticket}", stop),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True)),
    ]
    handlers: dict[Any, Any] = {Error: _refusal, ClientDisconnect: lambda *_: Response(None, 400)}
    return Starlette(routes=routes, exception_handlers=handlers)


def _with_json(work: Callable[..., Json]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        arguments = await _json(request)
        return await _done(partial(called, work, arguments, *request.path_params.values()))

    return endpoint


def _with_file(work: Callable[..., Json], most: int) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        name = request.query_params.get("name", "")[-limits.NAME_LENGTH :]
        file = InputFile(name, content=await _body(request, most))
        return await _done(partial(work, *request.path_params.values(), file))

    return endpoint


async def _done(work: Callable[[], Json]) -> Response:
    def with_warnings() -> Json:
        warnings: list[str | Error] = []
        with warnings_to(warnings.append):
            return work() | {"warnings": list(dict.fromkeys(map(page_text, warnings)))}

    return _reply(await run_in_threadpool(with_warnings))


async def _body(request: Request, most: int) -> bytes:
    body, declared = bytearray(), int(request.headers.get("content-length", 0))
    async for chunk in request.stream():
        body += chunk
        if max(declared, len(body)) > most:
            raise InputError(f"that is over the page's limit of {most:,} bytes")
    return bytes(body)


async def _json(request: Request) -> Json:
    body = await _body(request, limits.REQUEST_BYTES)
    try:
        arguments: Json = json.loads(body or "{}")
        json.dumps(arguments, ensure_ascii=False).encode()  # half a surrogate pair is not text
    except (ValueError, RecursionError):
        raise InputError("the request is not JSON") from None
    check_type("the request", arguments, dict)
    return arguments


def _reply(content: Json, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")


async def _refusal(request: Request, error: Exception) -> Response:
    return _reply({"error": page_text(error)}, _STATUSES.get(type(error), 400))
