"""What is particular to the static site: its download, its loading, and life offline."""

import io
import re
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect

import rizume
from rizume import numberlink, sudoku
from tests.data import ROOT
from tests.site.file_server import file_server
from tests.web.page.browsing import FIRST, OTHER, Visitor
from tests.web.serving import until

pytestmark = pytest.mark.site

SPEC = 'title = "Spring"\nseed = 7\n[cover]\n[[chapter]]\ncount = 2\n'
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def sees_hint(user):
    puzzle = "".join(user.digits())
    user.press("hint.ask")
    expect(user(".hints [role=status]")).to_have_text(sudoku.hint(puzzle).steps[0].tell("nudge"))


def go_offline(user, server):
    """The server goes, since a browser's own switch does not reach every worker."""
    server.stop()
    user.page.context.set_offline(True)
    user.reload()


def make_book(user):
    user.go("book")
    user.paste(SPEC)
    expect(user.toast).to_contain_text(user.words["book.replaced"])
    user.press("book.make")
    return user.download("book.pdf")


def test_the_grid_is_played_while_the_engine_loads(visit, server):
    server.packs_flow.clear()
    with visit(**PHONE) as user:
        puzzle = "".join(user.digits())
        digit = sudoku.solve(puzzle).solution[0]
        user.keys(digit)
        user.sees_digits(digit + puzzle[1:])
        user.press("hint.ask")
        expect(user.page.locator(".loading")).to_be_in_viewport()
        server.packs_flow.set()
        expect(user(".hints [role=status]")).to_contain_text("Look at")
        expect(user.page.locator(".loading")).to_have_count(0)
        user.is_accessible()


def test_one_visit_of_under_8_mb_gives_everything_but_books_offline(visit, server):
    with visit() as user:
        sees_hint(user)
        assert sum(size for _, size in server.sent) <= 8_000_000
        assert not server.has_sent("/books-")
        devtools = user.page.context.new_cdp_session(user.page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        go_offline(user, server)

        user.open(FIRST)
        expect(user(".answer")).to_contain_text(f"Level {sudoku.rate(FIRST).level}")
        sees_hint(user)
        user.press("mode.explain")
        expect(user(".step-text")).to_contain_text("r1c9=6")

        user.go("generate")
        user.press("generate.submit")
        expect(user(".gallery button").first).to_be_visible()

        user.go("audit")
        workbook = openpyxl.Workbook()
        for puzzle in ("puzzle", FIRST, OTHER, FIRST[::-1]):
            workbook.active.append([puzzle])
        workbook.save(file := io.BytesIO())
        user.choose_file("may.xlsx", file.getvalue())
        expect(user(".findings b").first).to_have_text("Duplicate")

        user.go("numberlink")
        user.paste(numberlink.convert(next(numberlink.generate(size=6, seed=3)).board, "grid"))
        expect(user(".links .cell")).to_have_count(36)
        user.sees_verdict("status.unique")

        user.page.locator("nav a[href='#book']").click()
        expect(user.page.locator("body")).to_contain_text("needs a download that failed")
        user.faults[:] = [fault for fault in user.faults if "Failed to load resource" not in fault]


def test_a_book_brings_its_fonts_once_and_is_then_made_offline(visit, server):
    with visit() as user:
        assert make_book(user) == rizume.book(SPEC).pdf
        assert server.has_sent("/books-")
        assert not server.has_sent("japanese-font")
        go_offline(user, server)
        user.page.get_by_label("Title", exact=True).fill("Summer")
        user.press("book.remake")
        assert user.download("book.pdf") == rizume.book(SPEC.replace("Spring", "Summer")).pdf


def test_a_hint_comes_during_a_long_job_which_is_then_cancelled(visit):
    with visit("generate") as user:
        user.field("order.n").fill("1000")
        user("[name=level]").fill("12")
        user.press("generate.submit")
        expect(user(".job")).to_contain_text(re.compile("[1-9][0-9]* / 1000"))
        user.go("sudoku")
        sees_hint(user)
        user.go("generate")
        user.press("job.cancel")
        expect(user(".notice")).to_contain_text("cancelled")
        expect(user(".gallery button").first).to_be_visible()


def test_a_pdf_is_refused_in_the_pages_language(visit):
    with visit("audit", "ja") as user:
        user.choose_file("book.pdf", rizume.book(SPEC).pdf)
        expect(user.page.locator("main")).to_contain_text("ブラウザだけでは")


def test_the_site_works_where_nothing_can_be_stored(visit):
    with visit(service_workers="block") as user:
        sees_hint(user)


def test_a_new_version_takes_over_once_the_old_tabs_have_closed(profile, tmp_path):
    site = shutil.copytree(ROOT / "build" / "site", tmp_path / "site")
    with file_server(site) as server, profile() as page:
        user = Visitor(page, server.url, "en")
        page.goto(server.url)
        user.arrive()
        sees_hint(user)
        for name, old, new in (
            ("index.html", "<body", "<body data-new"),
            ("service-worker.js", '= "', '= "2'),
        ):
            (site / name).write_text((site / name).read_text("utf-8").replace(old, new, 1), "utf-8")
        page.evaluate("navigator.serviceWorker.ready.then((one) => one.update()).then(() => {})")
        until(lambda: page.evaluate("navigator.serviceWorker.ready.then((one) => Boolean(one.waiting))"))
        server.stop()
        user.reload()
        expect(page.locator("body[data-new]")).to_have_count(0)

        def is_new():
            page.goto("about:blank")
            page.wait_for_timeout(500)
            page.goto(f"{server.url}index.html?from=home")
            return page.locator("body[data-new]").count()

        until(is_new)
        user.sees_verdict("status.unique")
        assert len([name for name in page.evaluate("caches.keys()") if "later" not in name]) == 1
