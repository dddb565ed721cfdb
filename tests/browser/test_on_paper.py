"""Typing in paper sheets. The club and its scores are made up."""

import pytest
from playwright.sync_api import expect

from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.records.roster import Roster
from scorekeeper.club.records.seasons import current_season
from scorekeeper.store.database import writing
from scorekeeper.store.models import Season
from tests.browser.finger import hear
from tests.browser.screens import assert_easy_to_use

SHEETS = [
    [("Ada", "Ben", 9150), ("Cleo", "Dev", 7420)],
    [("Edith", "Frank", 11035), ("Gus", "Hazel", 8860)],
    [("Ida B", "Joan", 6905), ("Ida K", "John", 10240)],
    [("Lois", "Marge", 12310), ("Mary", "Ned", 9975)],
    [("Opal", "Pearl", 7780), ("Ruth", "Sam", 8125), ("Vera", "Walt", 5490)],
]
ROSTER = [name for sheet in SHEETS for *names, _ in sheet for name in names] + ["Anna", "Bea", "Rose", "Tom"]


@pytest.fixture
def page(page):
    season_id = current_season().id
    with writing() as session:
        session.get(Season, season_id).rules_key = "topeka"
        roster = Roster(session)
        for name in ROSTER:
            roster.find_or_add(name)
    return page


def fewest_letters(name):
    """What a typist needs before no other name on the roster fits."""
    starts = (name[:length].lower() for length in range(1, len(name) + 1))
    return next(start for start in starts if sum(other.lower().startswith(start) for other in ROSTER) == 1)


def test_22_peoples_sheets_are_typed_in_as_game_totals_by_keyboard_alone(page, record_property):
    keys = []

    def press(*these):
        for key in these:
            page.keyboard.press(key)
            keys.extend(key.split("+"))

    page.goto("/paper/sheets")
    for number, sheet in enumerate(SHEETS):
        expect(page.locator(f"#g{number}-s0-p0")).to_be_focused()
        if len(sheet) == 3:
            press("Shift+Tab", "Shift+Tab", "3", "Enter")
            page.wait_for_selector(f"#g{number}-s2-p0")
        page.wait_for_selector(f"#game-{number}")
        for *names, total in sheet:
            for name in names:
                press(*fewest_letters(name), "Enter")
            page.wait_for_selector(f"#game-{number + 1}")
            press(*str(total), "Enter")
    expect(page.locator("#tally")).to_have_text("5 games and 22 players so far.")
    press("Enter")
    assert season_games(current_season().id) == []
    press("Enter")

    expect(page.locator("h1")).to_have_text("The sheets are saved")
    games = sorted(season_games(current_season().id), key=lambda game: game.table_number)
    assert [
        [(*side, total) for side, total in zip(game.record.sides, game.score.totals, strict=True)]
        for game in games
    ] == SHEETS
    print(f"{len(keys)} keystrokes")
    record_property("keystrokes", len(keys))
    assert len(keys) <= 135
    page.wait_for_function("() => !localStorage.length")
    assert_easy_to_use(page, "paper saved")


def test_a_name_is_completed_only_when_one_fits_and_a_new_one_is_asked_about(page):
    page.goto("/paper/sheets")
    first, keyboard = page.locator("#g0-s0-p0"), page.keyboard
    expect(first).to_be_focused()
    keyboard.type("ida\n")
    keyboard.press("Tab")
    expect(first).to_be_focused()
    expect(page.locator("#names li")).to_have_text(["Ida B", "Ida K", "Someone new: “ida”"])
    # A typist who pauses is offered "A guest" for the half name, which must not catch the Tab.
    page.wait_for_selector("#g0-s0-p0-said.new-name", state="attached")
    for key in ("ArrowDown", "ArrowDown", "Tab"):
        keyboard.press(key)
    expect(first).to_have_value("Ida K")
    keyboard.type("Ann\n100\nRos")
    expect(page.locator(".completed")).to_have_text("You typed “Ann”.")
    keyboard.press("Escape")
    keyboard.type("\nj")
    page.locator("#names li", has_text="John").tap()
    expect(page.locator("#g0-s1-p0-said")).to_have_text("Ros is a new name. Did you mean Rose?")
    expect(page.locator(".tick:visible", has_text="A guest")).to_have_count(1)
    keyboard.type("2oo")
    page.locator("#g0-s1-total + button").tap()
    expect(page.locator("#g0-s1-total")).to_have_value("-2oo")
    expect(page.locator("#g0-s1-total")).to_have_attribute("inputmode", "numeric")
    keyboard.press("Enter")
    page.click("#save")
    expect(page.locator("#g0-s1-total")).to_be_focused()
    assert_easy_to_use(page, "paper grid")


def test_tallies_are_checked_as_they_are_typed_and_outlast_a_laptop_that_is_away(page):
    page.goto("/paper/sheets")
    page.keyboard.type("ad\nben\n")
    page.select_option("#g0-detail", "tallies")
    page.focus("#g0-s0-r1-count_clean")
    page.keyboard.type("3\n3\n\n685\n35\n \n3100\n")
    expect(page.locator("#g0-s0-r1-total-said")).to_contain_text("says 3,100, but the tallies come to 3,150")
    expect(page.locator("#g0-s0-r2-count_clean")).to_be_focused()

    page.route("**/draft?*", lambda route: route.abort())
    page.keyboard.type("7")
    expect(page.locator("#kept")).to_contain_text("kept here")
    page.reload()
    expect(page.locator("#g0-s0-r2-count_clean")).to_have_value("7")
    page.unroute("**/draft?*")
    hear(page)
    expect(page.locator("#kept")).to_be_empty()

    page.fill("#g0-s0-r2-count_clean", "")
    page.fill("#g0-s1-p0", "Zed")
    page.fill("#g0-s1-r1-total", "900")
    page.check("#g0-short")
    page.click("#save")
    expect(page.locator("#asking li")).to_have_count(2)
    expect(page.locator("#asking li").first).to_contain_text("Game 1, side 1, hand 1")
    expect(page.locator("#asking")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Save anyway")).to_be_focused()
    assert_easy_to_use(page, "paper tallies")
    page.goto("/paper")
    expect(page.get_by_text("Go on typing")).to_be_visible()
    assert_easy_to_use(page, "paper")
