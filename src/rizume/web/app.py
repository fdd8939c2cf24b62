"""The routes."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from rizume.web import records
from rizume.web.guard import Guard, refusal_response
from rizume.web.jobs import Jobs
from rizume.web.limits import Limits, RefusalError
from rizume.web.operations import OPERATIONS, Operation, sudoku
from rizume.web.operations.shared import Asked
from rizume.web.pool import Pool, out_of_time
from rizume.web.worker import Answer, Call
from rizume.wording import current_language, say

_STATIC = Path(__file__).with_name("static")
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": records.Refusal} for status in (400, 403, 404, 408, 413, 415, 422, 429, 503)
}
_PATIENCE = 0.5
"""Seconds that abandoned work may go on, since most of it ends sooner than a new process starts."""


class _Service:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.hints = Pool(limits.workers, niceness=0)
        self.others = Pool(limits.workers, niceness=5)
        self.jobs = Jobs(limits)

    def call(self, operation: Operation, asked: Asked | None, *, as_job: bool) -> Call:
        limits = self.limits
        most, threads = (limits.job_seconds, limits.threads) if as_job else (limits.request_seconds, 1)
        seconds = min(most, (asked and asked.timeout) or most)
        return Call(operation.function, asked, current_language(), seconds, threads, limits)

    async def answer(self, operation: Operation, asked: Asked | None, request: Request) -> Answer:
        call = self.call(operation, asked, as_job=False)
        pool = self.hints if operation.function is sudoku.hint else self.others
        work, gone = asyncio.create_task(pool.run(call)), asyncio.create_task(_abandoned(request))
        # This limit takes in the wait for a turn.
        limit = self.limits.request_seconds + self.limits.grace_seconds
        try:
            await asyncio.wait([work, gone], timeout=limit, return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise out_of_time(call.seconds)
            return work.result()
        finally:
            work.cancel()
            gone.cancel()

    @asynccontextmanager
    async def running(self, _: FastAPI) -> AsyncIterator[None]:
        call = Call(sudoku.warm_up, None, current_language(), 60, 1, self.limits)
        try:
            await asyncio.gather(self.hints.run(call), self.others.run(call))
            yield
        finally:
            await asyncio.gather(self.jobs.close(), self.hints.close(), self.others.close())


async def _abandoned(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await asyncio.sleep(_PATIENCE)


async def _language(
    lang: Annotated[Literal["en", "ja"] | None, Query(description="By default, Accept-Language.")] = None,
) -> None:
    """Checks and describes the parameter. The guard has put it into effect."""


def _json(data: bytes, status: int = 200) -> Response:
    return Response(data, status, media_type="application/json")


def make_app(limits: Limits, names: Collection[str] = (), *, any_address: bool = False) -> ASGIApp:
    service = _Service(limits)
    app = FastAPI(
        title="Rizume",
        version=version("rizume"),
        openapi_url="/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=service.running,
        dependencies=[Depends(_language)],
        responses=_REFUSALS,
        exception_handlers=dict.fromkeys((RefusalError, RequestValidationError, HTTPException), _refuse),
    )
    for operation in OPERATIONS:
        _add_operation(app, service, operation)
    _add_jobs(app, service.jobs)
    static = StaticFiles(directory=_STATIC, check_dir=False)
    app.mount("/static", static)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await static.get_response("index.html", request.scope)

    return Guard(app, limits, names, any_address, current_language())


def _add_operation(app: FastAPI, service: _Service, operation: Operation) -> None:
    async def get(request: Request) -> Response:
        return _json((await service.answer(operation, None, request)).json)

    async def post(asked: Asked, request: Request) -> Response:
        return _json((await service.answer(operation, asked, request)).json)

    async def start(asked: Asked) -> Response:
        job = service.jobs.start(operation.name, service.call(operation, asked, as_job=True))
        return _json(job.json(), 202)

    post.__annotations__["asked"] = start.__annotations__["asked"] = operation.request
    name, record = operation.name, operation.record
    about: dict[str, Any] = {"summary": name, "description": operation.function.__doc__}
    if operation.direct:
        method, route = ("POST", post) if operation.request else ("GET", get)
        app.add_api_route(f"/api/{name}", route, methods=[method], response_model=record, **about)
    if operation.job:
        model = records.Job.__class_getitem__(record)
        app.post(f"/api/jobs/{name}", status_code=202, response_model=model, **about)(start)


def _add_jobs(app: FastAPI, jobs: Jobs) -> None:
    @app.get("/api/jobs/{id}", response_model=records.Job[dict[str, Any]])
    async def poll(id: str) -> Response:
        """A job's progress, and at the end its result and the addresses of its files."""
        return _json(jobs.find(id).json())

    @app.delete("/api/jobs/{id}", response_model=records.Job[dict[str, Any]])
    async def cancel(id: str) -> Response:
        """Stop a job. One that has ended stays as it is."""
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


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, RefusalError):
        return refusal_response(error)
    if isinstance(error, RequestValidationError):
        faults = [_fault(one) for one in error.errors()[:3]]
        return refusal_response(RefusalError(422, "malformed", say("; ").join(faults)))
    assert isinstance(error, HTTPException)
    code, reason = {
        400: ("malformed", say("the request is not JSON")),
        404: ("not-found", say("there is nothing at this address")),
        405: ("wrong-method", say("this address does not take that method")),
    }.get(error.status_code, ("refused", error.detail))
    return refusal_response(RefusalError(error.status_code, code, reason), error.headers)


def _fault(error: dict[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return say("the request is not JSON")
    name = ".".join(map(str, error["loc"][1:] or error["loc"]))[:80]
    match error["type"], error.get("ctx", {}):
        case "missing", _:
            return say("{field} is missing", field=name)
        case "extra_forbidden", _:
            return say("{field} is not a field of this request", field=name)
        case "less_than_equal", {"le": most}:
            return say("{field} must be at most {most:,}", field=name, most=most)
        case "greater_than_equal", {"ge": least}:
            return say("{field} must be at least {least:,}", field=name, least=least)
    return say("{field} has a wrong value ({cause})", field=name, cause=error["msg"])
