"""An open round form hears of what the scorekeeper does elsewhere."""

from playwright.sync_api import expect

from scorekeeper.club.access.pairing import Role, make_link
from scorekeeper.club.meeting.by_hand import put_in_substitute
from scorekeeper.club.meeting.meetings import close_meeting, tick_only
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.play.game_views import get_game
from tests.browser.finger import Finger, fill_at_once, sent
from tests.browser.screens import PHONE, assert_easy_to_use
from tests.meeting import MEMBERS, games, ids, seated
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, TOPEKA, play, save

NEWCOMER = "Margaret Featherstone"
PLACES = """() => [...document.querySelectorAll("#round :is(input, button, a)")]
  .map((control) => JSON.stringify(control.getBoundingClientRect()))"""


def test_time_and_new_players_are_shown_with_nothing_moved_or_lost(tablet):
    meeting = seated(4, members=["Ada", "Ben", "Cleo", "Dev", NEWCOMER])
    game_id = games(meeting)[1]
    # On a phone, a longer name takes another line unless it is held to its room.
    page = tablet(PHONE, make_link(Role.TABLE, game_id))
    page.clock.install()
    page.goto(f"/games/{game_id}/rounds/1")
    fill_at_once(page, KNOWN_ROUND_TYPED)
    expect(page.locator("#side1-total")).to_have_text("1,335")
    expect(page.locator("#side0-total")).to_have_text("3,150")
    before = page.evaluate(PLACES)

    call_time(meeting)
    put_in_substitute(meeting, get_room(meeting).stamp, "1-0-0", ids()[NEWCOMER], credit_substitute=True)
    page.clock.fast_forward(3000)
    for news in ("Time is up: hand 1 is the last.", "The players have changed."):
        expect(page.locator("#news").get_by_text(news)).to_be_in_viewport()
    for label in ("#side0-name", "#out-0 + span"):
        expect(page.locator(label)).to_contain_text(NEWCOMER)
    assert page.evaluate(PLACES) == before

    Finger(page, may_scroll=True).press("Save hand 1")
    expect(page.locator("#notice")).to_contain_text(f"It will count for {NEWCOMER}")
    page.reload()
    expect(page.locator("#reseated")).to_contain_text(f"It will count for {NEWCOMER}")
    page.get_by_role("button", name="Save it for these players").press("Enter")
    page.wait_for_url(f"**/games/{game_id}")
    game = get_game(game_id)
    assert (game.record.sides[0][0], game.score.totals) == (NEWCOMER, (3150, 1335))


def test_a_side_that_has_gone_outlives_reloads_before_and_after_the_laptop_hears_of_it(tablet):
    meeting = seated(3)
    game_id = games(meeting)[1]
    page = tablet(PHONE, make_link(Role.TABLE, game_id))
    page.route("**/draft?*", lambda route: route.abort())
    page.goto(f"/games/{game_id}/rounds/1")
    fill_at_once(page, KNOWN_ROUND_TYPED | {"side2-melded": "250", "side2-left": "15"})
    tick_only(meeting, [ids()[name] for name in MEMBERS[:4]])
    seat_meeting(meeting, 1, TOPEKA)

    page.reload()
    page.unroute("**/draft?*")
    sent(page)
    page.locator("#save").press("Enter")
    listed = page.locator(".notice .strong .figure")
    expect(listed).to_have_text(["3,150", "1,335", "235"])
    page.reload()
    expect(listed).to_have_text(["3,150", "1,335", "235"])
    expect(page.locator("#side0-melded")).to_have_value("")
    assert_easy_to_use(page, "round reseated")
    assert get_game(game_id).record.rounds == ()


def test_a_form_is_told_that_its_round_was_saved_elsewhere(page):
    page.clock.install()
    page.goto(f"/games/{(game_id := play())}/rounds/1")
    save(game_id, 1, KNOWN_ROUND)
    page.clock.fast_forward(3000)
    expect(page.get_by_text("Hand 1 was changed on another device.")).to_be_visible()


def test_a_form_is_told_that_another_device_finished_its_draft(page, keeper):
    page.clock.install()
    page.goto(url := f"/games/{play()}/rounds/1")
    fill_at_once(page, KNOWN_ROUND_TYPED)
    page.wait_for_function("() => !localStorage.length")
    keeper.open(url).press("Save hand")
    page.clock.fast_forward(3000)
    expect(page.get_by_text("Hand 1 was changed on another device.")).to_be_visible()


def test_a_save_that_a_closed_meeting_shuts_out_can_be_read_and_goes_through_on_reopening(tablet):
    meeting = seated(4)
    game = get_game(games(meeting)[1])
    page = tablet(PHONE, make_link(Role.TABLE, game.id))
    page.clock.install()
    page.goto(f"/games/{game.id}/rounds/1")
    fill_at_once(page, KNOWN_ROUND_TYPED)
    close_meeting(meeting)
    page.locator("#save").press("Enter")
    expect(page.locator("#waiting")).to_contain_text("The scorekeeper can reopen the meeting")
    page.reload()
    expect(page.locator("#outbox")).to_contain_text(
        f"{game.side_names[0]}: Clean books 3, Dirty books 3, Cards on the table (points) 685, "
        "Cards left (points, not red threes) 35, went out."
    )
    close_meeting(meeting, closed=False)
    page.clock.fast_forward(3000)
    expect(page.locator("#outbox")).to_contain_text("Hand 1 is saved.")
    assert get_game(game.id).record.rounds == (KNOWN_ROUND,)
