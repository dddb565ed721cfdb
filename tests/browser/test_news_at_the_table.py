"""An open round form hears of what the scorekeeper does elsewhere."""

from playwright.sync_api import expect

from scorekeeper.club.access.pairing import Role, make_link
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seat_changes import put_in_substitute
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.play.game_views import get_game
from tests.browser.finger import Finger
from tests.meeting import games, ids, seated
from tests.table import KNOWN_ROUND_TYPED

NEWCOMER = "Margaret Featherstone"
PLACES = """() => [...document.querySelectorAll("#round :is(input, button, a)")]
  .map((control) => JSON.stringify(control.getBoundingClientRect()))"""


def test_time_and_new_players_are_shown_with_nothing_moved_or_lost(tablet):
    meeting = seated(4, members=["Ada", "Ben", "Cleo", "Dev", NEWCOMER])
    game_id = games(meeting)[1]
    # On a phone, a longer name takes another line unless it is held to its room.
    page = tablet((390, 844), make_link(Role.TABLE, game_id))
    page.clock.install()
    page.goto(f"/games/{game_id}/rounds/1")
    for name, text in KNOWN_ROUND_TYPED.items():
        if name != "out":
            page.fill(f"[name='{name}']", text)
    page.check("#out-0")
    expect(page.locator("#side1-total")).to_have_text("1,335")
    expect(page.locator("#side0-total")).to_have_text("3,150")
    before = page.evaluate(PLACES)

    call_time(meeting)
    put_in_substitute(meeting, "1-0-0", ids()[NEWCOMER], get_room(meeting).stamp, credit_substitute=True)
    page.clock.fast_forward(3000)
    for news in ("Time is up: round 1 is the last.", "The players have changed."):
        expect(page.locator("#news").get_by_text(news)).to_be_in_viewport()
    for label in ("#side0-name", "#out-0 + span"):
        expect(page.locator(label)).to_contain_text(NEWCOMER)
    assert page.evaluate(PLACES) == before

    Finger(page, may_scroll=True).press("Save round 1")
    expect(page.locator("#notice")).to_contain_text(f"It will count for {NEWCOMER}")
    page.locator("#save").press("Enter")
    page.wait_for_url(f"**/games/{game_id}")
    game = get_game(game_id)
    assert (game.record.sides[0][0], game.score.totals) == (NEWCOMER, (3150, 1335))
