"""From an empty club, counting every touch but the typing of names."""

from playwright.sync_api import expect

from scorekeeper.club.records.seasons import current_season
from tests.browser.finger import Finger
from tests.browser.screens import TABLET, assert_easy_to_use
from tests.table import play


def test_a_first_game_takes_seven_touches(page):
    page.goto("/")
    finger = Finger(page)
    finger.press("Just a game")
    page.wait_for_url("**/new")
    for seat, name in enumerate(("Ada", "Ben", "Cleo", "Dev")):
        finger.touch(page.locator("[data-seat]").nth(seat))
        page.keyboard.type(name)
    finger.touch(page.get_by_role("radio", name="Topeka"))
    finger.press("Start the game")
    expect(page.get_by_role("link", name="Enter hand 1")).to_be_visible()
    assert finger.touches == 7


def test_a_paper_club_s_first_kit_takes_twelve_touches(tablet):
    page = tablet(TABLET)
    page.goto("/")
    finger = Finger(page)

    def go_on(button, heading):
        finger.press(button)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert_easy_to_use(page)

    go_on("A club", "What is your club called?")
    finger.touch(page.get_by_label("The club's name"))
    page.keyboard.type("Elm Street Card Club")
    go_on("Next", "Which rules do you play?")
    go_on("Topeka", "Who plays?")
    finger.touch(page.get_by_role("textbox"))
    page.keyboard.type("Ada\nBen\nCleo\nDev")
    go_on("Next", "When do you meet?")
    for choice in ("Tuesday", "Second", "Fourth"):
        finger.touch(page.get_by_label(choice))
    go_on("Next", "How will you keep score?")
    go_on("On paper", "Elm Street Card Club")
    with page.expect_response("**/paper/kit*") as kit:
        finger.press("Print the sheets")
    assert (kit.value.status, finger.touches) == (200, 12)
    assert current_season().pattern.in_words() == "the second and fourth Tuesday of the month"


def test_the_meld_check_is_one_touch_from_home(page):
    page.goto("/")
    finger = Finger(page)
    for name in ("May I lay this down?", "Topeka"):
        finger.press(name)
    page.wait_for_url("**topeka")
    finger.touch(page.get_by_label("Hand 2"))
    for card in ("K", "4", "joker", "4", "K", "4", "2", "red3", "black3"):
        finger.touch(page.locator(f".deck [value='{card}']"))
    expect(page.locator(".needed b")).to_have_text("90")
    expect(page.locator(".verdict h2")).to_have_text("Yes: 105 points")
    assert_easy_to_use(page, "meld alone")


def test_a_phone_shows_every_key_and_the_meld_s_answer_at_once(tablet):
    page = tablet((390, 664))
    page.goto(f"/games/{play()}/ask/meld")
    for card in ("A", "A", "A", "joker", "black3"):
        Finger(page).touch(page.locator(f".deck [value='{card}']"))
    expect(page.locator(".verdict h2")).to_have_text("Yes: 60 points")
    expect(page.locator(".verdict h2")).to_be_in_viewport(ratio=1)


def test_the_meld_s_answer_stays_in_view_below_large_keys(tablet):
    page = tablet((768, 950))
    game = play(sides=[[f"{name} Okafor-Stone"] for name in ("Ada", "Ben", "Cleo", "Dev", "Edna", "Frank")])
    page.goto("/")
    finger = Finger(page)
    with page.expect_navigation():
        finger.press("Larger text")
    page.goto(f"/games/{game}/ask/meld")
    for card in "AAA":
        finger.touch(page.locator(f".deck [value='{card}']"))
    expect(page.locator(".verdict h2")).to_have_text("Yes: 60 points")
    for shown in (".needed b", ".verdict h2"):
        assert 0 < page.locator(shown).evaluate("(words) => words.getBoundingClientRect().bottom") <= 950


def test_touching_a_step_keeps_what_was_typed_and_enter_goes_on(page):
    page.goto("/setup")
    page.get_by_label("The club's name").fill("Elm Street")
    page.get_by_role("button", name="3 Players").tap()
    page.get_by_label("Type one name to a line").fill("Kim\nLou")
    page.get_by_role("button", name="1 Name").tap()
    expect(page.get_by_label("The club's name")).to_have_value("Elm Street")
    page.get_by_label("The club's name").press("Enter")
    page.get_by_role("link", name="3 Players").tap()
    expect(page.get_by_text("2 players so far")).to_be_visible()


def test_a_step_keeps_its_typing_through_the_top_bar(page):
    page.goto("/setup/players")
    page.get_by_label("Type one name to a line").fill("Kim\nLou")
    page.get_by_role("link", name="More").tap()
    page.wait_for_url("**/more")
    page.goto("/setup/days")
    page.get_by_label("Tuesday").tap()
    page.get_by_role("link", name="More").tap()
    page.wait_for_url("**/more")
    page.goto("/setup/players")
    expect(page.get_by_label("Type one name to a line")).to_have_value("Kim\nLou")
    page.get_by_role("button", name="Next").tap()
    expect(page.get_by_label("Tuesday")).to_be_checked()
    page.goto("/setup/players")
    expect(page.get_by_text("2 players so far")).to_be_visible()
    expect(page.get_by_label("Type one name to a line")).to_have_value("")
