import compileall
import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import rizume
from tests.platforms.systems import not_on_windows

PAGE_TESTS = "tests/web/page/"
FIRST = ("tests/cube/test_solver.py", "tests/web/", "tests/test_", "tests/publish/", "tests/cli/")
"""The cube's table is built before another process must wait for it, and no long file is left to the end."""

# The tests already fill every core, and BLAS threads that spin while they wait slow a fit several times over.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The usual threshold, of 700 objects, spends a tenth of the time on looking for cycles.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, and the tests of Ctrl-C would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure():
    """Where PYTHONDONTWRITEBYTECODE is set, each of the hundreds of commands would compile Rizume again."""
    compileall.compile_dir(rizume.__path__[0], quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps each file in one process, and all of the page's, so that a server or a browser starts once."""
    for item in items:
        group = PAGE_TESTS if item.nodeid.startswith(PAGE_TESTS) else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
        if group == PAGE_TESTS:
            item.add_marker(not_on_windows("the page runs in the browser, and Wine has no Chromium"))
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


def pytest_collection_finish():
    """The modules and the tests last to the end, so the collector need not visit them again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Keeps tests out of the user's cache, and lets all test processes share the cube's default table."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ["RIZUME_CACHE"] = folder = str(shared / "cache")
    return folder
