"""A press reaches what it was aimed at, though the page has something new to show."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.records.drafts import Edit, edit_draft, round_draft_key
from tests.browser.finger import hear, sent
from tests.browser.test_nothing_is_lost import leave_a_waiting_save
from tests.meeting import MEMBERS, games, play_rounds, seated
from tests.table import play


@contextmanager
def slow_press(page, target, news=None):
    """Holds the target down while the block changes something, until the page has fetched `news` or itself."""
    page.clock.install(time="2026-01-13T13:00")
    page.clock.pause_at("2026-01-13T14:00")
    target.hover()
    page.mouse.down()
    with page.expect_request_finished(lambda request: request.url.endswith(news or page.url)):
        yield
        hear(page)
    page.wait_for_timeout(200)
    page.mouse.up()
    page.clock.resume()


def type_sheet(page, game, last="8000"):
    for side, total in enumerate(("9000", last)):
        page.fill(f"#g{game}-s{side}-p0", MEMBERS[2 * game + side])
        page.fill(f"#g{game}-s{side}-total", total)
    sent(page)


@pytest.fixture
def sheets(page):
    add_players(MEMBERS)
    page.goto("/paper/sheets")
    page.select_option("#rules", "topeka")
    return page


@pytest.mark.parametrize("press", ["tap", "click"])
def test_save_is_not_pushed_away_by_the_remark_on_the_box_that_it_leaves(sheets, press):
    type_sheet(sheets, 0, last="80000")
    expect(sheets.locator("#g0-s1-total-said")).not_to_be_empty()
    expect(sheets.locator("#g0-s1-total-said")).to_be_hidden()
    getattr(sheets.locator("#save"), press)()
    expect(sheets.locator("#asking")).to_contain_text("Are these right?")


def test_the_remark_still_comes_once_the_finger_has_lifted(sheets):
    type_sheet(sheets, 0, last="80000")
    sheets.locator("#g1-s0-p0").tap()
    expect(sheets.locator("#g0-s1-total-said")).to_be_visible()


def test_save_is_not_pushed_away_by_a_new_blank_game(sheets, tablet):
    type_sheet(sheets, 0)
    expect(sheets.locator("#tally")).to_contain_text("1 game")
    sheets.locator("#g0-s1-total").blur()
    other = tablet()
    other.goto(sheets.url)
    with slow_press(sheets, sheets.locator("#save")):
        type_sheet(other, 1)
        hear(sheets)
        expect(sheets.locator("#g1-s1-total")).to_have_value("8000")
    expect(sheets.locator("h1")).to_have_text("The sheets are saved")


def test_a_table_opens_though_another_has_just_saved(page):
    meeting = seated(8)
    first, second = games(meeting).values()
    page.goto(f"/meetings/{meeting}")
    with slow_press(page, page.locator(f"#game-{first} .game-card")):
        play_rounds(second, 1)
    page.wait_for_url(f"**/games/{first}/rounds/1*")


def test_a_link_opens_though_a_waiting_save_has_just_gone_through(page):
    page = leave_a_waiting_save(page, play())
    page.route("**/rounds/1", lambda route: route.abort())
    page.goto("/players")
    expect(page.locator("#outbox")).to_contain_text("not saved yet")
    link = page.locator("main a:not(#outbox a)").first
    address = link.evaluate("link => link.href")
    with slow_press(page, link, "/rounds/1"):
        page.unroute_all()
    page.wait_for_url(address)


def test_save_is_not_replaced_when_a_book_is_added_to_the_rules_in_another_place(page, tablet):
    page.goto("/rules/topeka/copy")
    other = tablet()
    other.goto(page.url)
    other.click("#section-books > summary")
    with slow_press(page, page.get_by_role("button", name="Save these rules")):
        other.locator("button[value='add:books:']").click()
        expect(other.locator("#books input:focus")).to_be_empty()
    expect(page.locator("#missed")).to_be_visible()


def test_a_name_is_picked_though_a_question_about_another_has_just_come(page):
    add_players(["John", "Ada"])
    page.goto("/games/new")
    questions = page.locator("[data-as-typed]").get_attribute("data-as-typed")
    with slow_press(page, page.get_by_role("button", name="Ada"), questions):
        page.fill("#sides-0-0", "Jhon")
        page.clock.run_for(400)
    expect(page.locator("#sides-0-1")).to_have_value("Ada")
    expect(page.get_by_label("It is John")).to_be_visible()


def type_in_two_places(game_id):
    edits = [Edit("side0-melded", [""], points) for points in ("685", "785")]
    edit_draft(round_draft_key(game_id, 1, 2), {}, edits)


def test_a_count_is_taken_though_a_question_has_just_come(page):
    page.goto(f"/games/{(game_id := play())}/rounds/1")
    url = page.locator("[data-draft]").get_attribute("data-draft")
    with slow_press(page, page.locator("[data-digit='3']").first, url):
        type_in_two_places(game_id)
    expect(page.locator("#side0-count_clean")).to_have_value("3")
    expect(page.locator(".conflicts button")).to_have_text(["685", "785"])


def test_an_answered_question_is_not_brought_back_by_a_poll_that_was_on_its_way(page):
    type_in_two_places(game_id := play())
    page.add_init_script("""{
      const ask = fetch;
      window.held = [];
      fetch = async (url, more) => {
        const reply = await ask(url, { ...more, signal: null });
        return /draft/.test(url) ? new Promise((give) => held.push(() => give(reply))) : reply;
      };
    }""")
    page.goto(f"/games/{game_id}/rounds/1")
    page.wait_for_function("() => held.length === 1")
    page.get_by_role("button", name="685").press("Enter")
    page.evaluate("held[0]()")
    page.wait_for_function("() => held.length === 2")
    assert page.locator(".conflicts").count() == 0
    expect(page.locator("#side0-melded")).to_have_value("685")
