"""These need `make site`, and `make test-site` runs them."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.data import ROOT
from tests.site.file_server import file_server
from tests.web.page.browsing import Visitor
from tools import chromium

_PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def profile(tmp_path_factory):
    """Opens a tab in a new profile. It is on disk, since a private window can install nothing."""
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:

        @contextmanager
        def profile(**options):
            with playwright.chromium.launch_persistent_context(
                tmp_path_factory.mktemp("profile"),
                executable_path=chromium.find(),
                args=["--disable-gpu", "--disable-quic"],
                permissions=["clipboard-read", "clipboard-write"],
                **options,
            ) as context:
                context.set_default_timeout(_PATIENCE_MS)
                yield context.pages[0]

        yield profile


@pytest.fixture
def server():
    with file_server(ROOT / "build" / "site") as server:
        yield server


@pytest.fixture
def visit(profile, server):
    """As the fixture of the served page's tests."""

    @contextmanager
    def visit(view="", language="en", **options):
        with profile(**{"locale": language} | options) as page:
            visitor = Visitor(page, server.url, language)
            page.goto(f"{server.url}#{view}")
            visitor.arrive()
            yield visitor
            assert not visitor.faults, visitor.faults

    return visit
