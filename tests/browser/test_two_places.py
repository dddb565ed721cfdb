"""One form, open in two tabs or on two devices."""

import json

import pytest
from playwright.sync_api import expect

from scorekeeper.club.access.pairing import Role, make_link
from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import get_game, season_games
from scorekeeper.club.records.drafts import drafted_rounds
from scorekeeper.club.records.rule_sets import all_rule_sets
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.records.settings import club_settings
from tests.browser.finger import Finger, fill_at_once, hear, sent
from tests.browser.screens import PHONE, assert_easy_to_use
from tests.meeting import MEMBERS, games, ids, seated
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, TOPEKA, play

FIRST = {name: text for name, text in KNOWN_ROUND_TYPED.items() if not name.startswith("side1")}
SECOND = {name: text for name, text in KNOWN_ROUND_TYPED.items() if name.startswith("side1")}


def deaf(page):
    """From now on the page hears nothing of the draft, as between one poll and the next."""
    page.evaluate("""() => {
      const ask = fetch;
      fetch = (url, more) => (/draft/.test(url) ? new Promise(() => {}) : ask(url, more));
    }""")


def save(page):
    page.locator("#save").press("Enter")


def totals(page):
    return expect(page.locator(".side .head .figure"))


@pytest.fixture
def game_id(page):
    page.goto(f"/games/{(game_id := play())}/rounds/1")
    return game_id


@pytest.fixture
def phone(tablet, page, game_id):
    phone = tablet(PHONE)
    phone.goto(page.url)
    return phone


def test_a_touch_in_an_older_tab_deletes_nothing(page, game_id):
    Finger(page).count(0, "clean", 3)
    tab = page.context.new_page()
    tab.goto(page.url)
    fill_at_once(tab, {name: text for name, text in KNOWN_ROUND_TYPED.items() if name != "side0-count_dirty"})
    Finger(page).count(0, "dirty", 3)
    for each in (page, tab):
        totals(each).to_have_text(["3,150", "1,335"])
    save(page)
    page.wait_for_url(f"**/{game_id}")
    assert (get_game(game_id).record.rounds, drafted_rounds(game_id)) == ((KNOWN_ROUND,), [])


def test_a_correction_from_a_phone_is_shown_before_the_tablet_saves(page, phone, game_id):
    fill_at_once(page, KNOWN_ROUND_TYPED)
    sent(page)
    deaf(page)
    hear(phone)
    expect(phone.locator("#side1-count_clean")).to_have_value("2")
    Finger(phone, may_scroll=True).count(1, "clean", 4)
    sent(phone)
    save(page)
    expect(page.locator("#missed")).to_contain_text("Clean books for Cleo & Dev: 4. You had: 2.")
    assert get_game(game_id).record.rounds == ()
    assert_easy_to_use(page, "round changed elsewhere")
    save(page)
    expect(page.locator(".totals .total")).to_have_text(["3,150", "2,335"])


def test_two_figures_for_one_box_are_asked_about_and_an_erased_box_stays_erased(page, phone, game_id):
    fill_at_once(page, {"side0-left": "35"})
    sent(page)
    page.context.set_offline(True)
    fill_at_once(page, {"side0-melded": "685"})
    hear(phone)
    expect(phone.locator("#side0-left")).to_have_value("35")
    fill_at_once(phone, {"side0-melded": "785", "side0-left": ""})
    sent(phone)
    page.context.set_offline(False)
    for each in (page, phone):
        expect(each.locator(".conflicts button")).to_have_text(["785", "685"])
        expect(each.locator("#side0-left")).to_have_value("")
    assert_easy_to_use(page, "round typed twice")
    page.get_by_role("button", name="785").tap()
    for each in (page, phone):
        expect(each.locator(".conflicts")).to_have_count(0)
        expect(each.locator("#side0-melded")).to_have_value("785")


def test_two_devices_that_type_a_side_each_save_one_round_and_leave_no_half(page, phone, game_id):
    fill_at_once(page, FIRST)
    fill_at_once(phone, SECOND)
    for each in (page, phone):
        totals(each).to_have_text(["3,150", "1,335"])
    save(phone)
    phone.wait_for_url(f"**/{game_id}")
    page.reload()
    totals(page).to_have_text(["3,150", "1,335"])
    expect(page.locator("#unsaved")).to_be_hidden()
    assert drafted_rounds(game_id) == []


def test_after_a_change_of_name_a_touch_leaves_the_other_side(page, phone, game_id, keeper):
    fill_at_once(phone, SECOND)
    sent(phone)
    keeper.open(f"/games/{game_id}").follow("Change the players").press("Save", {"sides-0-0": "Zed"})
    assert get_game(game_id).side_names[0] == "Zed & Ben"
    Finger(page).count(0, "clean", 3)
    sent(page)
    page.reload()
    totals(page).to_have_text(["1,500", "1,335"])


def test_check_in_on_two_devices_adds_up(page, tablet):
    add_players(MEMBERS)
    meeting, laptop = begin_meeting(), tablet()
    for each in (page, laptop):
        each.goto(f"/meetings/{meeting}/check-in")
    deaf(laptop)
    for each, names in ((page, MEMBERS[:6]), (laptop, MEMBERS[6:8])):
        for name in names:
            each.get_by_label(name).tap()
    sent(page)
    laptop.get_by_text("Someone new").tap()
    laptop.get_by_label("Name", exact=True).fill("Zed")
    laptop.get_by_role("button", name="Add and check in").tap()
    expect(laptop.get_by_text("Zed is added")).to_be_visible()
    assert len(get_room(meeting).present) == 9
    expect(page.locator("#how-many")).to_have_text("these 9 people")
    page.get_by_role("button", name="Seat these").tap()
    expect(page.locator("#missed")).to_be_visible()
    page.get_by_role("button", name="Seat these 9").tap()
    page.wait_for_url(f"**/meetings/{meeting}")


def test_sheets_typed_on_two_devices_are_all_saved(page, tablet):
    def type_sheet(on, game, total):
        boxes = {
            "s0-p0": MEMBERS[2 * game],
            "s0-total": total,
            "s1-p0": MEMBERS[2 * game + 1],
            "s1-total": "8000",
        }
        for box, text in boxes.items():
            on.fill(f"#g{game}-{box}", text)
        sent(on)

    add_players(MEMBERS)
    page.goto("/paper/sheets")
    page.select_option("#rules", "topeka")
    type_sheet(page, 0, "9000")
    other = tablet()
    other.goto(page.url)
    type_sheet(other, 1, "9100")
    type_sheet(other, 2, "9200")
    page.fill("#g0-s0-total", "9050")
    # Until the box that was typed last has come, Save stops to show what this page had not seen.
    expect(page.locator("#g2-s1-total")).to_have_value("8000")
    page.click("#save")
    expect(page.locator("h1")).to_have_text("The sheets are saved")
    assert sorted(game.score.totals[0] for game in season_games(current_season().id)) == [9050, 9100, 9200]


def test_a_copy_of_the_rules_saved_from_each_of_two_tabs_gives_two_rule_sets(page):
    page.goto("/rules/topeka/copy")
    page.click("#section-cards > summary")
    page.fill("#cards-JOKER", "60")
    page.fill("#name", "Alpha")
    sent(page)
    tab = page.context.new_page()
    tab.goto("/rules/topeka/copy")
    for each, name in ((page, "Alpha"), (tab, "Beta")):
        expect(each.locator("#name")).to_have_value("Alpha")
        each.fill("#name", name)
        each.get_by_role("button", name="Save these rules").tap()
        expect(each.get_by_text("These rules are saved")).to_be_visible()
    own = [view.rules for view in all_rule_sets() if view.own]
    assert [(rules.name, rules.cards["joker"]) for rules in own] == [("Alpha", 60), ("Beta", 60)]


def test_a_new_game_s_names_and_rules_outlast_leaving_its_page(page, tablet):
    names = ["Ada", "Ben", "Cleo", "Dev"]
    page.goto("/games/new")
    for seat, name in zip(page.locator("[data-seat]").all(), names, strict=True):
        seat.fill(name)
    page.get_by_label("Pachunka").check()
    page.get_by_role("button", name="Larger text").tap()
    expect(page.get_by_role("button", name="Smaller text")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Our rules are different").tap()
    page.wait_for_url("**/rules")
    page.go_back()
    other = tablet()
    other.goto("/games/new")
    expect(other.locator("#sides-0-0")).to_have_value("")
    expect(page.locator("#sides-1-1")).to_have_value("Dev")
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("h1")).to_have_text("Round 1 of 4")
    (game,) = season_games(current_season().id)
    assert (game.side_names, game.rules.name) == (("Ada & Ben", "Cleo & Dev"), "Pachunka")
    page.goto("/games/new")
    expect(page.locator("#sides-0-0")).to_have_value("")


def test_a_page_that_answers_a_post_is_not_posted_again_by_a_reload_or_by_back(page):
    page.goto("/games/new")
    page.fill("#sides-0-0", "Ada")
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".notice.problem")).to_be_visible()
    page.fill("#sides-1-0", "Ben")
    page.get_by_role("link", name="Our rules are different").press("Enter")
    page.wait_for_url("**/rules")
    assert page.go_back().request.method == page.reload().request.method == "GET"
    expect(page.locator("#sides-1-0")).to_have_value("Ben")


def test_a_table_that_typed_and_took_it_back_can_be_reseated(tablet):
    meeting = seated(3)
    phone = tablet(PHONE, make_link(Role.TABLE, game_id := games(meeting)[1]))
    phone.goto(f"/games/{game_id}/rounds/1")
    finger = Finger(phone, may_scroll=True)
    for count, drafted in ((1, [1]), (0, [])):
        finger.count(0, "clean", count)
        sent(phone)
        assert drafted_rounds(game_id) == drafted
    finger.went_out(0)
    phone.reload()
    sent(phone)
    phone.reload()
    phone.get_by_text("Start over").press("Enter")
    phone.get_by_role("button", name="Throw away all").press("Enter")
    phone.wait_for_url(f"**/{game_id}")
    tick_only(meeting, [ids()[name] for name in MEMBERS[:4]])
    seat_meeting(meeting, 1, TOPEKA)
    assert get_game(game_id).record.side_sizes == (2, 2)


def test_a_lost_connection_is_shown_and_no_link_leads_to_the_browser_s_error_page(page, game_id):
    page.clock.install()
    page.reload()
    fill_at_once(page, FIRST)
    sent(page)
    page.context.set_offline(True)
    page.clock.fast_forward(3000)
    expect(page.locator("#kept")).to_contain_text("No connection")
    page.get_by_role("link", name="May I").tap()
    expect(page.locator("#kept")).to_contain_text("stay on this page")
    page.context.set_offline(False)
    page.get_by_role("link", name="May I").press("Enter")
    expect(page.locator("h1")).to_have_text("May I lay this down?")


def test_the_keypad_follows_the_side_whose_counts_are_touched(page, game_id):
    finger = Finger(page)
    finger.count(1, "clean", 2)
    finger.keys("420")
    expect(page.locator("#side1-melded")).to_have_value("420")
    expect(page.locator("#side0-melded")).to_have_value("")


def test_what_release_1_0_0_left_in_the_browser_is_sent(page):
    typed, waiting, sheets = play(), play(), f"/paper/sheets/{'a' * 20}"
    hidden = {"players": "Ada & Ben\tCleo & Dev", "epoch": club_settings().epoch}
    left = {
        f"draft:/games/{typed}/rounds/1": {"title": "Round 1", "fields": hidden | FIRST, "base": hidden},
        f"draft:/games/{waiting}/rounds/1": {
            "title": "Round 1",
            "fields": hidden | KNOWN_ROUND_TYPED | {"save_id": "b" * 20},
            "base": hidden,
            "waiting": {},
        },
        f"sheets:{sheets}": {"games": "2", "g0-s0-p0": "Zoë"},
        "rules:/rules/topeka/copy": {"sent": '[["name", ""]]', "fields": [["name", "Cabin"]]},
    }
    page.goto("/guide")
    for key, kept in left.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(kept)])
    page.goto("/")
    expect(page.locator("#outbox")).to_contain_text("Hand 1 is saved.")
    sent(page)
    assert (get_game(waiting).record.rounds, drafted_rounds(waiting)) == ((KNOWN_ROUND,), [])
    for address, box, text in (
        (f"/games/{typed}/rounds/1", "side0-melded", "685"),
        (sheets, "g0-s0-p0", "Zoë"),
        ("/rules/topeka/copy", "name", "Cabin"),
    ):
        page.goto(address)
        expect(page.locator(f"#{box}")).to_have_value(text)
