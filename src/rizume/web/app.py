"""The routes."""

import json
import mimetypes
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp

from rizume.core.kind import Json
from rizume.operations.base import MalformedError, Operation
from rizume.operations.registry import operations
from rizume.web.guard import Guard, refusal_response
from rizume.web.jobs import JobReport, Jobs
from rizume.web.limits import Refusal, RefusalError
from rizume.web.service import Service
from rizume.wording import LANGUAGES, current_language, say

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
"""Python takes these from Windows's registry, where a wrong one would stop the page."""
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal} for status in (400, 403, 404, 408, 413, 415, 422, 429, 503)
}


async def _language(
    lang: Annotated[Literal["en", "ja"] | None, Query(description="By default, Accept-Language.")] = None,
) -> None:
    """Checks and describes the parameter. The guard has put it into effect."""


def _json(data: bytes, status: int = 200) -> Response:
    return Response(data, status, media_type="application/json")


def make_app(service: Service, names: Collection[str] = (), *, any_address: bool = False) -> ASGIApp:
    app = FastAPI(
        title="Rizume",
        version=version("rizume"),
        openapi_url="/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(_language)],
        responses=_REFUSALS,
        exception_handlers=dict.fromkeys((RefusalError, RequestValidationError, HTTPException), _refuse),
    )
    for operation in operations().values():
        _add_operation(app, service, operation)
    _add_jobs(app, service.jobs)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    static = StaticFiles(directory=_STATIC, check_dir=False)
    app.mount("/static", static)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await static.get_response("index.html", request.scope)

    return Guard(app, service.limits, names, any_address, current_language())


def _add_operation(app: FastAPI, service: Service, operation: Operation) -> None:
    async def fields(request: Request) -> Json:
        try:
            return operation.check(json.loads(await request.body()) if operation.request else {})
        except MalformedError as error:
            raise RefusalError(422, "malformed", str(error)) from None
        except (ValueError, RecursionError):
            raise RefusalError(422, "malformed", say("the request is not JSON")) from None

    async def answer(request: Request) -> Response:
        return _json((await service.answer(operation, await fields(request), request.receive)).json)

    async def start(request: Request) -> Response:
        call = service.call(operation, await fields(request), as_job=True)
        return _json(service.jobs.start(operation.name, call).json(), 202)

    name, response = operation.name, operation.response
    about: dict[str, Any] = {"summary": name, "description": operation.function.__doc__}
    if operation.request:
        body = {"required": True, "content": {"application/json": {"schema": operation.schema()}}}
        about["openapi_extra"] = {"requestBody": body}
    if operation.direct:
        method = "POST" if operation.request else "GET"
        app.add_api_route(f"/api/{name}", answer, methods=[method], response_model=response, **about)
    if operation.job:
        report = JobReport[response]  # type: ignore[valid-type]
        app.post(f"/api/jobs/{name}", status_code=202, response_model=report, **about)(start)


def _add_jobs(app: FastAPI, jobs: Jobs) -> None:
    @app.get("/api/jobs/{id}", response_model=JobReport[Json])
    async def poll(id: str) -> Response:
        """A job's progress, and at the end its result and the addresses of its files."""
        return _json(jobs.find(id).json())

    @app.delete("/api/jobs/{id}", response_model=JobReport[Json])
    async def cancel(id: str) -> Response:
        """Stop a job. An order's `result` is the puzzles made so far. A job that has ended stays as it is."""
        await jobs.cancel(job := jobs.find(id))
        return _json(job.json())

    @app.get(
        "/api/jobs/{id}/files/{name}", response_class=Response, responses={200: {"content": {"*/*": {}}}}
    )
    async def download(id: str, name: str) -> Response:
        """One of the files that a finished job lists."""
        answer = jobs.find(id).answer
        if answer is None or name not in answer.files:
            raise RefusalError(404, "not-found", say("the job has no such file"))
        media_type, data = answer.files[name]
        return Response(data, 200, {"content-disposition": f'attachment; filename="{name}"'}, media_type)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RefusalError):
        return refusal_response(error)
    if isinstance(error, RequestValidationError):
        reason = say("{field} must be one of {choices}", field="lang", choices=", ".join(LANGUAGES))
        return refusal_response(RefusalError(422, "malformed", reason))
    assert isinstance(error, HTTPException)
    code, reason = {
        404: ("not-found", say("there is nothing at this address")),
        405: ("wrong-method", say("this address does not take that method")),
    }.get(error.status_code, ("refused", error.detail))
    headers = dict(error.headers or {})
    if error.status_code == 405:
        # The router names only the methods of the first route at this address.
        routes = (route for route in request.app.routes if isinstance(route, Route))
        here = (route for route in routes if route.path_regex.match(request.url.path))
        headers["Allow"] = (
            ", ".join(method for route in here for method in route.methods or ()) or "GET, HEAD"
        )
    return refusal_response(RefusalError(error.status_code, code, reason), headers)
