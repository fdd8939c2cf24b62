"""The player in a real Chromium."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from rizume import search
from tests.platforms.systems import WINDOWS
from tests.search.test_watching import MARKUP, Graph, recorded
from tools import chromium

GRAPH = Graph({(0, 1), (1, 2), (0, 3), (3, 7)})


@pytest.fixture(scope="module")
def page():
    if WINDOWS:
        pytest.skip("the player runs in the browser, and Wine has no Chromium")
    if not (path := chromium.find()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium: run `make browser`")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        page, faults = browser.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        yield page
        browser.close()
    assert not faults


def listed(page):
    return page.locator("#frontiers li span").all_text_contents()


def test_the_keys_step_through_a_stack_and_a_queue(page, tmp_path):
    expected = {
        search.depth_first: [
            ["Start"],
            ["(0, 1)", "Start"],
            ["(1, 2)", "(0, 1)", "Start"],
            ["(0, 3)", "Start"],
        ],
        search.breadth_first: [["(0, 1)", "(0, 3)"], ["(0, 3)", "(0, 1) (1, 2)"]],
    }
    for run, frontiers in expected.items():
        recorded(run, GRAPH)[1].save(tmp_path / "search.html")
        page.goto((tmp_path / "search.html").as_uri())
        for frontier in frontiers:
            assert listed(page) == frontier
            page.keyboard.press("ArrowRight")
        page.keyboard.press("End")
        assert page.locator("#event").text_content() == "Found a path of 2 moves."
        assert page.locator("#board").text_content() == "7"
        page.keyboard.press("Home")
        assert page.locator("#board").text_content() == "0"
    page.keyboard.press("Space")
    expect(page.locator("#counter")).to_have_text("End")


def test_a_notebook_shows_it_with_text_as_text(page, tmp_path):
    recorder = search.Recorder(label=lambda move: MARKUP)
    search.bidirectional(GRAPH, observer=recorder)
    (tmp_path / "notebook.html").write_text(recorder.picture(MARKUP)._repr_html_(), encoding="utf-8-sig")
    page.goto((tmp_path / "notebook.html").as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator("h1")).to_contain_text(MARKUP)
    assert listed(frame) == [MARKUP, MARKUP, "Goal"]
    assert frame.locator("img").count() == 0
