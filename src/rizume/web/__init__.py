"""The local web page, and the JSON routes behind it."""

from collections.abc import Callable
from importlib.util import find_spec

from rizume.errors import RizumeError, check_timeout, check_whole
from rizume.wording import say

__all__ = ["serve"]


def serve(
    host: str = "127.0.0.1",
    port: int | None = None,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    ready: Callable[[str], object] | None = None,
) -> None:
    """Serve the page until Ctrl-C. `ready` is called with its address, which is otherwise printed.

    Without `port` it takes the first free one from 8000, and with 0 any. `jobs` is the number of threads for
    each long job, and `timeout` the seconds that one may take. Raises RizumeError without the extra `web`
    or if it cannot listen there, and OptionError.
    """
    if missing := [module for module in ("fastapi", "uvicorn") if not find_spec(module)]:
        raise RizumeError(
            say(
                "serve needs {modules}: run pip install fastapi uvicorn, or in a clone pip install '.[web]'",
                modules=", ".join(missing),
            )
        )
    from rizume.jobs.batch import job_count
    from rizume.web.limits import Limits
    from rizume.web.server import run

    if port is not None:
        check_whole("port", port, 0, 65535)
    limits = Limits(threads=job_count(jobs), job_seconds=check_timeout(timeout) or Limits.job_seconds)
    run(host, port, limits, ready)
