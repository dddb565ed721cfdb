from playwright.sync_api import expect

from scorekeeper.club.demo import fill_demo_club
from tests.browser.screens import assert_easy_to_use
from tests.short_season import short_season


def test_the_leaderboard_and_every_page_that_it_leads_to_are_easy_to_use(page):
    fill_demo_club()
    ways = {
        "player": ["Zoë O'Brien-Núñez"],
        "honors": ["Best game, best round"],
        "games behind": ["Best game, best round", "Best round"],
        "race": ["The race"],
        "meetings": ["Each meeting"],
        "results": ["Each meeting", "4 games"],
        "printing": ["Large print"],
        "leaderboard": [],
    }
    for name, links in ways.items():
        page.goto("/leaderboard")
        page.locator("main summary").tap()
        for link in links:
            page.goto(page.get_by_role("link", name=link).first.get_attribute("href"))
        page.locator("details").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
        assert_easy_to_use(page, name)


def test_the_newsletter_s_text_is_copied_without_the_clipboard_that_plain_http_withholds(page):
    page.goto(f"/seasons/{short_season().id}/newsletter")
    assert page.evaluate("navigator.clipboard") is None
    text = page.get_by_label("For a newsletter").input_value()
    page.get_by_role("button", name="Copy the text").tap()
    expect(page.locator("#copied")).to_contain_text("Copied")
    assert_easy_to_use(page, "newsletter")
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'letter'}))")
    page.locator("#letter").press("ControlOrMeta+v")
    expect(page.locator("#letter")).to_have_value(text)
