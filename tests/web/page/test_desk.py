import json

import pypdfium2
import pytest
from playwright.sync_api import expect

from rizume import sudoku
from tests.data import RELEASES
from tests.sudoku.layouts import SMALL_KILLER
from tests.web.page.browsing import OTHER, WORDS

VIEWS = ("sudoku", "collections", "generate", "audit", "book", "numberlink", "cube")


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_what_a_release_kept_in_the_browser_comes_back(visit, release):
    stored = json.loads((release / "browser.json").read_bytes())
    kept = {name.removeprefix("rizume."): json.loads(text)["value"] for name, text in stored.items()}

    def digits(game):
        return [str(max(pair) or ".") for pair in zip(game["givens"], game["placed"], strict=True)]

    def go(view):
        user.page.evaluate("view => location.hash = view", view)
        expect(user("h1")).to_have_text(user.words[f"{view}.title"])

    with visit() as user:
        user.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
        user.reload()
        user.words = WORDS[kept["language"]]
        go("sudoku")
        expect(user(".cell").nth(2)).to_have_text("3 7")
        assert user.digits() == digits(kept["sudoku"]["game"])
        user.press("tool.redo")
        assert user.digits() == digits(kept["sudoku"]["future"][-1])
        go("numberlink")
        expect(user(".links .cell")).to_have_text(
            [str(one or "") for row in kept["numberlink"] for one in row]
        )
        go("cube")
        expect(user(".face-U .cell")).to_have_text([user.words[f"colour.{c}"] for c in kept["cube"][:9]])
        go("book")
        expect(user.field("book.spec")).to_have_value(kept["spec"])


@pytest.mark.slow
def test_damaged_storage_breaks_nothing(visit):
    with visit() as user:
        for damage in ('{"version": 1, "val', '{"version": 1, "value": [[]]}'):
            names = ["sudoku", "language", "numberlink", "cube", "spec"]
            script = "([names, text]) => names.forEach(name => localStorage[`rizume.${name}`] = text)"
            user.page.evaluate(script, [names, damage])
            user.reload()
            expect(user(".given")).to_have_count(40)
            for view in ("numberlink", "book", "cube", "sudoku"):
                user.page.evaluate("view => location.hash = view", view)
                expect(user("h1")).to_have_text(user.words[f"{view}.title"])


@pytest.mark.slow
def test_a_server_that_has_gone_is_reported(visit):
    with visit() as user:
        user.page.route("**/api/sudoku/hint", lambda route: route.abort(), times=1)
        user.press("hint.ask")
        user.sees_refusal(user.words["error.offline"])
        user.press("hint.ask", "hint.technique")


def test_every_view_is_accessible_and_fits_a_phone(visit):
    with visit() as user:
        user.page.set_viewport_size({"width": 390, "height": 720})
        for view in VIEWS:
            user.go(view)
            user.is_accessible()


@pytest.mark.slow
def test_a_phone_in_japanese_fits_every_view_and_switches_language(visit):
    with visit(language="ja", locale="ja-JP", viewport={"width": 360, "height": 640}, has_touch=True) as user:
        user(".cell").nth(1).tap()
        user(".pad button").nth(5).tap()
        assert user.digits()[1] == "6"
        user.press("hint.ask")
        expect(user(".hints [role=status]")).to_contain_text("注目して")
        user.sees_in_view(".hints [role=status]")
        user.press("language.other")
        expect(user(".hints [role=status]")).to_contain_text("Look at")
        user.reload()
        for code in ("en", "ja"):
            user.words = WORDS[code]
            for view in reversed(VIEWS):
                user.page.get_by_role("link", name=user.words[f"nav.{view}"], exact=True).tap()
                expect(user("h1")).to_have_text(user.words[f"{view}.title"])
                assert user.page.evaluate("document.documentElement.scrollWidth") <= 360, (code, view)
            user.press("language.other")


@pytest.mark.slow
def test_two_tabs_keep_their_own_games_and_share_their_collections(visit):
    with visit() as user:
        before = user.digits()
        other = user.new_tab()
        other.paste(OTHER)
        other.sees_digits(OTHER)
        user.press("tool.fill")
        for tab in (user, other):
            tab.reload()
        assert (user.digits(), other.digits()) == (before, list(OTHER))
        other.page.close(run_before_unload=True)
        user.press("open")
        user(".shelf button").click()
        user(".gallery button").click()
        user.sees_digits(OTHER)


def test_back_closes_a_dialog_and_passes_over_a_closed_one(visit):
    with visit("audit") as user:
        user.go("sudoku")
        user.press("open")
        user.page.go_back()
        expect(user.page.locator("dialog[open]")).to_have_count(0)
        user.press("open", "close")
        user.page.evaluate("history.back()")
        expect(user("h1")).to_have_text(user.words["audit.title"])


def test_a_puzzle_is_copied_linked_pictured_and_printed(visit):
    with visit() as user:
        user.paste(json.dumps(SMALL_KILLER))
        expect(user(".cell")).to_have_count(16)
        user.press("share", "share.copyText")
        clipboard = "navigator.clipboard.readText()"
        assert sudoku.parse(user.page.evaluate(clipboard)) == sudoku.Grid.from_json(SMALL_KILLER)
        assert user.download("share.png").startswith(b"\x89PNG")
        user.press("share.copyLink")
        link = user.page.evaluate(clipboard)
        user.page.evaluate("() => { window.print = () => {} }")
        user.press("share.print")
        with pypdfium2.PdfDocument(user.page.pdf()) as pdf:
            (text,) = (page.get_textpage().get_text_range() for page in pdf)
        assert "cage" in text
        assert user.words["nav.book"] not in text
        user.open(OTHER)
        user.page.goto(link)
        expect(user(".sentences")).to_contain_text("cage")
        assert user.page.url.endswith("#sudoku")


@pytest.mark.slow
def test_a_message_of_the_engine_follows_the_language(visit):
    with visit() as user:
        user.paste(OTHER[:-2])
        english = user("[role=alert]:visible").inner_text()
        assert "ine 1" not in english
        user.page.evaluate("document.querySelector('.masthead > .quiet').click()")
        expect(user("[role=alert]:visible")).to_contain_text("マス")
        user.page.evaluate("document.querySelector('.masthead > .quiet').click()")
        expect(user("[role=alert]:visible")).to_have_text(english)
