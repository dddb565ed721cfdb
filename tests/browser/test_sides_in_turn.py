"""With three sides or more the round form shows one at a time, and it and the score pad still fit a tablet."""

import pytest
from playwright.sync_api import expect

from scorekeeper.club.play.game_views import get_game
from tests.browser.finger import Finger, fill_at_once
from tests.browser.screens import TABLETS, assert_easy_to_use, resize
from tests.table import FIVE_PARTNERS, FIVE_ROUNDS, KNOWN_ROUND, KNOWN_ROUND_TYPED, PACHUNKA, play, totals

SIDES = [
    pair.split()
    for pair in ("Margaret Ben", "Cleo Dev", "Eleanor Frank", "Gus Harriet", "Ida Joe", "Kit Lorraine")
]
THIRD = {"side2-count_dirty": "1", "side2-melded": "250", "side2-left": "15"}


def assert_fits(page):
    page.evaluate("document.fonts.ready")
    for size in TABLETS[2:]:
        resize(page, size)
        assert page.evaluate("document.documentElement.scrollHeight") == size[1], page.url
        spilling = "all => all.filter((one) => one.scrollHeight > one.clientHeight + 1).length"
        assert page.locator(".score-pad, .line").evaluate_all(spilling) == 0


def test_five_who_change_partners_need_no_scrolling(page):
    people = [[names[0]] for names in SIDES[:5]]
    for played, address in ((3, ""), (3, "/rounds/4"), (4, ""), (5, "")):
        rounds = (totals(*points) for points in FIVE_ROUNDS[:played])
        page.goto(f"/games/{play(*rounds, sides=people, rules=PACHUNKA, partners=FIVE_PARTNERS)}{address}")
        assert_fits(page)
        if played == 3:
            assert_easy_to_use(page, f"changing partners{address}")


@pytest.mark.parametrize("count", range(2, 7))
def test_the_form_and_the_pad_need_no_scrolling_to_the_end_of_the_game(page, count):
    points = [3150 - 415 * side for side in range(count)]
    game_id = play(totals(*points), totals(*points), sides=SIDES[:count], rules=PACHUNKA)
    page.goto(f"/games/{game_id}")
    for number in (3, 4):
        Finger(page).press(f"Enter round {number}")
        page.wait_for_url("**/rounds/*")
        assert_fits(page)
        fill_at_once(page, {f"side{side}-points": str(total) for side, total in enumerate(points)})
        page.locator("#save").press("Enter")
        expect(page.get_by_text(f"Round {number} is saved.")).to_be_visible()
        assert_fits(page)
    expect(page.locator("h1")).to_have_text("Margaret & Ben win")
    if count == 6:
        for fold in ("#round-4", "#fix"):
            page.locator(f"{fold} > summary").press("Enter")
        assert_easy_to_use(page, "six sides at the end")


def test_next_box_and_the_tabs_lead_through_the_sides(tablet):
    page = tablet(TABLETS[3])
    page.goto(f"/games/{(game_id := play(sides=SIDES[:3]))}/rounds/1")
    finger = Finger(page)
    finger.fill_in(KNOWN_ROUND_TYPED)
    finger.press("Next box")
    expect(page.locator("#side2-name")).to_be_visible()
    expect(page.locator("[data-turn] strong")).to_have_text(["3,150", "1,335", "0"])
    expect(page.locator("[data-state=done]")).to_have_count(2)
    finger.fill_in(THIRD)
    assert_easy_to_use(page, "round in turn")
    finger.press("Save hand 1")
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335", "535"])
    assert get_game(game_id).record.rounds[0][:2] == KNOWN_ROUND


def test_a_blank_or_a_slip_on_another_side_is_brought_into_view(page):
    page.goto(f"/games/{play(sides=SIDES[:3])}/rounds/1")
    finger = Finger(page, may_scroll=True)
    fill_at_once(page, KNOWN_ROUND_TYPED | THIRD | {"side1-melded": "423", "side2-left": ""})
    expect(page.locator("[data-turn='1']")).to_have_attribute("data-state", "check")
    finger.press("Save hand 1")
    expect(page.get_by_text("Cards left is blank")).to_be_visible()
    finger.keys("15")
    finger.press("Save hand 1")
    finger.press("Fix it")
    expect(page.locator("#side1-melded")).to_be_focused()
    finger.keys("420")
    finger.press("Save hand 1")
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335", "535"])


def test_a_box_typed_in_two_places_is_brought_into_view(page, keeper):
    page.clock.install()
    page.route("**/draft?*", lambda route: route.abort())
    page.goto(url := f"/games/{play(sides=SIDES[:3])}/rounds/1")
    fill_at_once(page, {"side2-melded": "250"})
    keeper.open(url).press("Scoreboard", {"side2-melded": "520"})
    expect(page.locator("#side2-melded")).to_be_hidden()
    page.unroute("**/draft?*")
    page.clock.fast_forward(3000)
    expect(page.locator("#side2-melded")).to_be_visible()
    # Digits that were meant for the side before go nowhere.
    expect(page.locator(".aimed")).to_have_count(0)
    page.get_by_role("button", name="520", exact=True).tap()
    expect(page.locator("#side2-melded")).to_have_value("520")
