"""Slips of the finger and of attention, none of which may change a score unnoticed."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.records.drafts import get_draft, round_draft_key
from tests.browser.finger import Finger, fill_at_once
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play, save


@pytest.fixture
def game_id(page):
    game_id = play()
    page.goto(f"/games/{game_id}/rounds/1")
    return game_id


def typed(page):
    return page.evaluate("[...document.querySelectorAll('[data-number]')].map((box) => box.value).join()")


def until(page, condition):
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("It never came about.")


def test_a_second_tap_does_not_land_on_what_the_first_uncovered(page, game_id):
    finger = Finger(page)
    fill_at_once(page, KNOWN_ROUND_TYPED | {"side0-melded": "683"})
    finger.press("Save hand 1")
    fix = page.get_by_role("link", name="Fix it").bounding_box()
    before, spot = typed(page), (fix["x"] + fix["width"] / 2, fix["y"] + fix["height"] / 2)
    page.clock.set_fixed_time("2026-01-13")
    for _ in range(2):
        page.touchscreen.tap(*spot)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('[data-digit]')", spot)
    assert typed(page) == before


def test_nor_on_the_page_that_the_first_opened(page, game_id):
    digit = page.locator("[data-digit='4']").first.bounding_box()
    spot = (digit["x"] + 20, digit["y"] + 20)
    page.clock.set_fixed_time("2026-01-13")
    page.goto("/guide")
    page.touchscreen.tap(*spot)
    page.goto(f"/games/{game_id}/rounds/1")
    page.touchscreen.tap(*spot)
    expect(page.locator("#side0-count_clean")).to_have_value("")
    page.clock.set_fixed_time("2026-01-14")
    page.touchscreen.tap(*spot)
    expect(page.locator("#side0-count_clean")).to_have_value("4")


def test_touching_the_same_box_again_starts_its_number_afresh(page, game_id):
    finger = Finger(page)
    finger.type("side0-left", "30")
    finger.touch(page.locator("#side0-left"))
    finger.keys("35")
    expect(page.locator("#side0-left")).to_have_value("35")


def test_a_waiting_save_is_changed_only_on_purpose(page, game_id):
    finger = Finger(page)
    fill_at_once(page, KNOWN_ROUND_TYPED)
    page.context.set_offline(True)
    finger.press("Save hand 1")
    expect(page.locator("#waiting")).to_be_visible()
    before = typed(page)
    finger.count(0, "clean", 1)
    page.locator("#side1-left").focus()
    page.keyboard.type("9")
    finger.press("Scoreboard")
    expect(page.locator("#kept")).to_contain_text("No connection")
    assert typed(page) == before
    finger.press("Change hand 1")
    finger.count(0, "clean", 4)
    page.context.set_offline(False)
    finger.press("Save hand 1")
    expect(page.locator(".totals .total")).to_have_text(["3,650", "1,335"])


def test_two_devices_typing_one_round_lose_neither_s_entries(page, tablet, game_id):
    def draft():
        return get_draft(round_draft_key(game_id, 1, 2)).typed

    Finger(page).count(0, "clean", 3)
    until(page, draft)
    other = tablet()
    other.goto(page.url)
    Finger(page).fill_in({"side0-melded": "685", "side0-count_clean": "4"})
    until(page, lambda: draft()["side0-count_clean"] == "4")
    Finger(other).count(1, "dirty", 1)
    until(page, lambda: "side1-count_dirty" in draft())
    page.reload()
    expect(page.locator(".side .head .figure")).to_have_text(["2,685", "300"])


def test_what_was_typed_after_the_round_was_saved_comes_back_marked(page, game_id):
    # Had the page heard of the save first, the typing would be a correction of what it showed.
    page.route(re.compile(r"/draft\b"), lambda route: route.abort())
    page.reload()
    save(game_id, 1, KNOWN_ROUND)
    Finger(page).type("side1-melded", "520")
    page.unroute_all()
    expect(page.get_by_text("changed on another device")).to_be_visible()
    page.reload()
    expect(page.locator("#side1-melded")).to_have_value("520")
    page.get_by_role("button", name="420", exact=True).tap()
    page.get_by_role("link", name="Scoreboard").tap()
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)
