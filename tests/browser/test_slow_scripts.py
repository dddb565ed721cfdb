"""On slow Wi-Fi a form is drawn, and can be typed in, before its scripts have come."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.finger import sent
from tests.table import KNOWN_ROUND_TYPED, play


@contextmanager
def before_the_scripts(page, url):
    held = []
    page.route("**/drafts.js*", lambda route: held.append(route))
    with page.expect_request("**/drafts.js*"):
        page.goto(url, wait_until="commit")
    yield
    (script,) = held
    script.continue_()
    page.wait_for_load_state()
    page.unroute_all()


def test_a_round_that_is_begun_early_is_kept_and_added_up(page):
    with before_the_scripts(page, f"/games/{play()}/rounds/1"):
        page.get_by_role("radio").first.check()
        page.fill("#side0-melded", "685")
    expect(page.get_by_role("radio").first).to_be_checked()
    expect(page.locator("#side0-melded")).to_have_value("685")
    expect(page.get_by_text("+685")).to_be_visible()
    for name, text in KNOWN_ROUND_TYPED.items():
        if name not in ("out", "side0-melded"):
            page.fill(f"[name={name}]", text)
    expect(page.locator("#side0-total")).to_have_text("3,150")


@pytest.mark.parametrize(
    ("url", "box"),
    [
        ("/games/new", "#sides-0-0"),
        ("/paper/sheets", "#g0-s0-p0"),
        ("/rules/topeka/copy", "[name=name]"),
        ("/setup", "#club_name"),
    ],
)
def test_early_typing_reaches_the_draft(page, url, box):
    with before_the_scripts(page, url):
        page.fill(box, "Ada")
    expect(page.locator(box)).to_have_value("Ada")
    sent(page)
    page.reload()
    expect(page.locator(box)).to_have_value("Ada")
