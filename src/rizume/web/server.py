"""Listening on a socket."""

import asyncio
import errno
import ipaddress
import socket
import sys
from collections.abc import Callable

import uvicorn

from rizume.errors import RizumeError
from rizume.web.app import make_app
from rizume.web.limits import Limits
from rizume.web.service import Service
from rizume.wording import say

_USUAL_PORTS = range(8000, 8020)
_IN_USE = errno.EADDRINUSE, getattr(errno, "WSAEACCES", errno.EADDRINUSE)
"""Windows denies access to a port that a service has reserved."""


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, service: Service, on_start: Callable[[], object]) -> None:
        super().__init__(config)
        self._service, self._on_start = service, on_start

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows's default loop prints a traceback whenever a browser drops a connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().serve(sockets)
        finally:
            await self._service.close()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.start()
        await super().startup(sockets)
        if not self.should_exit:
            self._on_start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, so that requests under way get their refusal at once.
        await self._service.close()
        await super().shutdown(sockets)


def run(host: str, port: int | None, limits: Limits, ready: Callable[[str], object] | None) -> None:
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        names = [host, bound]
        if not address.is_loopback:
            names += [socket.gethostname(), f"{socket.gethostname()}.local"]
            warning = say(
                "Warning: anyone who can reach {host} can use this server, with no password.", host=host
            )
            print(warning, file=sys.stderr)
        shown = "localhost" if address.is_unspecified else f"[{bound}]" if address.version == 6 else bound
        service = Service(limits)
        config = uvicorn.Config(
            make_app(service, names, any_address=not address.is_loopback),
            ws="none",
            lifespan="off",
            log_level="warning",
            use_colors=False,  # The command spells out every escape sequence that is not its own.
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
        )
        _Server(config, service, lambda: (ready or _announce)(f"http://{shown}:{port}/")).run([listener])


def _announce(url: str) -> None:
    print(say("Rizume is at {url} (Ctrl-C stops it)", url=url), flush=True)


def _listen(host: str, port: int | None) -> socket.socket:
    for one in _USUAL_PORTS if port is None else [port]:
        try:
            found = socket.getaddrinfo(host.strip("[]"), one, type=socket.SOCK_STREAM)
            family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            listener = socket.create_server(address, family=family)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) not in _IN_USE:
                cause = getattr(error, "strerror", error)
                raise RizumeError(say("cannot listen on {host}: {cause}", host=host, cause=cause)) from None
        else:
            # Connections inherit this. Without it, a body waits 40 ms for its headers to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise RizumeError(
        say("port {port} is in use: choose another with --port, or any with --port 0", port=one)
    )
