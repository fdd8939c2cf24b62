"""What every request must pass, and the headers of every response."""

import asyncio
import ipaddress
import json
import re
from collections.abc import Collection, Mapping

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rizume.web.limits import Limits, RefusalError
from rizume.wording import LANGUAGES, language, say

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")


def refusal_response(refusal: RefusalError, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(refusal.to_json()), refusal.status, headers, "application/json")


class Guard:
    """`names` are the server's own. With `any_address`, as when it listens beyond loopback, so is any IP."""

    def __init__(
        self, app: ASGIApp, limits: Limits, names: Collection[str], any_address: bool, language_code: str
    ) -> None:
        self._app, self._limits, self._language = app, limits, language_code
        self._names = {"localhost", "127.0.0.1", "::1", *map(str.lower, names)}
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        unread: list[Message] = []

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        with language(self._language_of(request)):
            try:
                self._check_sender(request)
                unread.append(await self._body(request, receive))
            except RefusalError as refusal:
                closing = {"connection": "close"} if refusal.status == 408 else None
                await refusal_response(refusal, closing)(scope, receive, send_with_headers)
            else:
                await self._app(scope, receive_again, send_with_headers)

    def _language_of(self, request: Request) -> str:
        asked = [request.query_params.get("lang", ""), *request.headers.get("accept-language", "").split(",")]
        codes = (re.split("[-;]", one.strip().lower())[0] for one in asked)
        return next((code for code in codes if code in LANGUAGES), self._language)

    def _check_sender(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        # Another site can point a name of its own at this machine, but never an address.
        if not (match := _HOST.fullmatch(host)) or not self._is_ours(match[1] or match[2]):
            raise RefusalError(403, "forbidden", say("this server does not answer to that Host"))
        is_link = request.method in ("GET", "HEAD") and not request.url.path.startswith("/api/")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
        if is_foreign or request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise RefusalError(403, "forbidden", say("requests from another Origin are refused"))

    def _is_ours(self, name: str) -> bool:
        try:
            return name in self._names or (self._any_address and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False

    async def _body(self, request: Request, receive: Receive) -> Message:
        """All of it at once, or else the news that the client has gone."""
        most, seconds = self._limits.body_bytes, self._limits.upload_seconds
        stated, body = int(request.headers.get("content-length", 0)), bytearray()
        try:
            async with asyncio.timeout(seconds):
                while max(stated, len(body)) <= most:
                    if (message := await receive())["type"] != "http.request":
                        return message
                    body += message.get("body", b"")
                    if not message.get("more_body") and len(body) <= most:
                        _check_type(request, body)
                        return {"type": "http.request", "body": bytes(body)}
        except TimeoutError:
            reason = say("the request did not arrive within {seconds:g} seconds", seconds=seconds)
            raise RefusalError(408, "timeout", reason) from None
        raise RefusalError(413, "too-large", say("the request is larger than {most:,} bytes", most=most))


def _check_type(request: Request, body: bytearray) -> None:
    """A form on another site can send any text, but not under this type."""
    stated = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if body and request.method == "POST" and stated != "application/json":
        raise RefusalError(415, "not-json", say("send JSON, with Content-Type: application/json"))
