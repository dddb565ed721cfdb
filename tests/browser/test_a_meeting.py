import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.club.access.devices import all_passes, revoke_device
from scorekeeper.club.access.pairing import Role, lasting_link
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.people.roster_changes import add_players
from tests.browser.downloads import fetched
from tests.browser.finger import Finger, fill_at_once
from tests.browser.screens import PHONE, assert_easy_to_use, resize
from tests.meeting import MEMBERS, games, play_rounds, seated, seats


def printed_lines(page, finger, label):
    """Touch a print button, and read the lines of the PDF that it leads to."""
    page.wait_for_load_state()
    # An empty answer keeps the browser on this page, and out of its own PDF viewer.
    page.route(
        "**",
        lambda route: (
            route.fulfill(status=204) if route.request.is_navigation_request() else route.fallback()
        ),
    )
    with page.expect_response(lambda reply: reply.status == 204) as asked:
        finger.press(label)
    page.unroute("**")
    pages = PdfReader(io.BytesIO(fetched(page, asked.value.url))).pages
    return [" ".join(line.split()) for each in pages for line in each.extract_text().splitlines()]


def enter_round(page, melded):
    """The first side goes out with three books of each kind. The others hold one of each, and 40 in cards."""
    for side, points in enumerate(melded):
        books, left = (1, 40) if side else (3, 0)
        typed = {"count_clean": books, "count_dirty": books, "melded": points, "left": left}
        fill_at_once(page, {f"side{side}-{name}": str(figure) for name, figure in typed.items()})
    page.locator("[name=out][value='0']").check()
    page.get_by_role("button", name=re.compile("^Save hand")).last.click()


def topeka_points(side, melded):
    """Worked out from the Topeka rules, with nothing of the app's: clean 500, dirty 300, going out 100."""
    return 500 + 300 + melded - 40 if side else 3 * 500 + 3 * 300 + melded + 100


def test_eighteen_people_from_check_in_to_the_printed_leaderboard(page, tablet, site):
    add_players(MEMBERS)
    on_time, late = MEMBERS[:17], MEMBERS[17]
    finger = Finger(page)
    page.goto("/meetings")
    finger.press("Begin today's meeting")
    page.wait_for_url("**/check-in")
    for name in on_time:
        finger.touch(page.get_by_label(name))
    finger.press("Seat these 17 people")
    page.wait_for_url(re.compile(r"/meetings/\w+$"))
    room = page.url
    cards = printed_lines(page, finger, "Print the table cards")
    # Of the five touches allowed besides the names, that leaves one for the print dialog and one to get here.
    assert finger.touches == len(on_time) + 3

    finger = Finger(page, may_scroll=True)
    page.goto(room)
    finger.press("Seat a latecomer")
    page.get_by_label(late).check()
    finger.press("Find a seat")
    finger.press("Seat at table 4")
    expect(page.locator(".game-card").last).to_contain_text(late)
    sides = [
        [pair.strip().split(" & ") for pair in card.locator(".pair").all_inner_texts()]
        for card in page.locator(".game-card").all()
    ]
    assert [list(map(len, table)) for table in sides] == [[2, 2], [2, 2], [2, 2], [2, 2, 2]]

    phone = tablet(PHONE, token=re.findall(r"/pair/(\w+)", " ".join(cards))[0])
    expect(phone.locator(".names")).to_contain_text(" & ".join(sides[0][0]))
    melded = {}

    def play(table, number):
        device = phone if table == 1 else page
        # The scorekeeper is led back to the room each time, so a table's form is always one touch away.
        within = page.locator(".tile").nth(table - 1) if device is page else phone
        within.get_by_role("link", name=f"Enter hand {number}").tap()
        melded[table, number] = [600 + 35 * table + 5 * number - 90 * n for n in range(len(sides[table - 1]))]
        enter_round(device, melded[table, number])
        expect(device.get_by_text(f"Hand {number} is saved.")).to_be_visible()

    play(2, 1)
    melded[2, 1][1] += 200
    finger.press("Scores at table 2")
    finger.open_round(1)
    finger.press("Correct hand 1")
    enter_round(page, melded[2, 1])
    expect(page.get_by_text("Corrected", exact=True)).to_be_visible()
    page.goto(room)
    for number in range(1, 5):
        play(1, number)
    expect(page.locator(".game-card").first).to_contain_text("Finished")

    finger.press("Time is up")
    expect(page.get_by_text("The hand in play is the last")).to_be_visible()
    for table, number in ((2, 2), (3, 1), (4, 1)):
        play(table, number)
    page.goto(room)
    expect(page.get_by_text("Ended early")).to_have_count(3)
    finger.press("Close the meeting")
    finger.press("See the leaderboard")
    page.wait_for_url("**/seasons/*")
    lines = printed_lines(page, finger, "Print the leaderboard")

    totals = {
        name: sum(topeka_points(side, points[side]) for (at, _), points in melded.items() if at == table)
        for table in range(1, 5)
        for side, names in enumerate(sides[table - 1])
        for name in names
    }
    assert sorted(totals) == MEMBERS[:18]
    rounds = {name: (4, 2, 1, 1)[table] for table in range(4) for names in sides[table] for name in names}
    won = {
        name: totals[name] == max(totals[s[0]] for s in table) for table in sides for s in table for name in s
    }
    measures = {name: (total / rounds[name], won[name], total) for name, total in totals.items()}
    for name, total in totals.items():
        rank = 1 + sum(other > measures[name] for other in measures.values())
        (line,) = (line for line in lines if name in line and line[0].isdigit())
        assert line.startswith(f"{rank} {name} {int(total / rounds[name] + 0.5):,}")


def test_ticks_survive_a_reload_and_a_lost_connection(page):
    add_players(MEMBERS)
    page.goto("/meetings")
    Finger(page).press("Begin today's meeting")
    page.wait_for_url("**/check-in")
    page.context.set_offline(True)
    for name in (*MEMBERS[:3], MEMBERS[1]):
        page.get_by_label(name).tap()
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("No connection")).to_be_hidden()
    page.reload()
    assert page.locator("[name^=came]:checked + span").all_inner_texts() == [MEMBERS[0], MEMBERS[2]]
    page.get_by_text("Someone new").tap()
    page.get_by_label("Name", exact=True).fill("Hazel")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Is this Hazel Kim?")).to_be_visible()
    assert_easy_to_use(page, "check-in")


def test_the_meeting_s_pages_are_easy_to_use(page):
    meeting = seated(18)
    finger = Finger(page, may_scroll=True)
    page.goto(f"/meetings/{meeting}")
    assert_easy_to_use(page, "room seated")
    play_rounds(games(meeting)[1], 2)
    play_rounds(games(meeting)[2])
    for name, address, *presses in (
        ("meetings", "/meetings"),
        ("leaver", f"/meetings/{meeting}/leaver"),
        ("swap", f"/meetings/{meeting}/swap", "Swap them"),
        ("substitute", f"/meetings/{meeting}/substitute", "Put them in"),
        ("latecomer", f"/meetings/{meeting}/latecomer", "Find a seat"),
    ):
        page.goto(address)
        for label in presses:
            finger.press(label)
            expect(page.get_by_role("alert")).to_be_visible()
        assert_easy_to_use(page, name)
    page.get_by_label(MEMBERS[-1]).check()
    finger.press("Find a seat")
    page.get_by_text("If they have begun").tap()
    assert_easy_to_use(page, "offers")
    finger.press("Join table 1")
    finger.press("Time is up")
    expect(page.get_by_text("Undo, and play on")).to_be_visible()
    page.get_by_text("More for this meeting").tap()
    assert_easy_to_use(page, "room in play")


def test_the_pages_of_devices_are_easy_to_use(page):
    lasting_link(Role.TABLE, games(seated(4))[1])
    finger = Finger(page, may_scroll=True)
    page.goto("/devices/viewer-link")
    assert_easy_to_use(page, "viewer link")
    for label, heading in (
        ("Phones and screens", "Phones and screens"),
        ("Tablet code", "Tablet code"),
        ("Switch off the link", "Shut yourself out?"),
    ):
        finger.press(label)
        expect(page.locator("h1")).to_have_text(heading)
        assert_easy_to_use(page, heading)
    finger.press("No, stay connected")
    finger.press("This device")
    page.get_by_label("Its name").fill("")
    finger.press("Save the name")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_easy_to_use(page, "device")


_CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("main, section, .table")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.textContent.replace(/\\s+/g, " ").slice(0, 60))"""


@pytest.mark.parametrize("people", [25, 26])
def test_the_tv_updates_by_itself_and_nothing_runs_off_it(tablet, people):
    members = [*MEMBERS, *(f"{name} Jr" for name in MEMBERS)]
    meeting = seated(people, members=members)
    for number in (1, 2, 3):
        play_rounds(games(meeting)[number])
    tv = tablet((1920, 1080), token=lasting_link(Role.VIEWER))
    tv.goto("/display")
    play_rounds(games(meeting)[6], 1, [12345] + [-300] * (len(seats(meeting)[6]) - 1))
    call_time(meeting)
    expect(tv.get_by_text("Time is up")).to_be_visible()
    expect(tv.get_by_text("12,345")).to_be_visible()
    for size in ((1280, 720), (1024, 768), (1920, 1080)):
        resize(tv, size)
        assert tv.evaluate(_CUT_OFF) == [], size
    assert tv.locator(".who").evaluate_all(
        "all => all.every((e) => parseFloat(getComputedStyle(e).fontSize) >= 31)"
    )
    if people == 26:
        assert_easy_to_use(tv, "display")


def test_a_tv_that_is_disconnected_says_so(tablet):
    tv = tablet(token=lasting_link(Role.VIEWER))
    tv.goto("/display")
    revoke_device(all_passes().devices[0].id)
    expect(tv.locator("h1")).to_have_text("This device is not connected any more")
    assert_easy_to_use(tv, "not connected")
