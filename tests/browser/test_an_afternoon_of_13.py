import re

from playwright.sync_api import expect

from scorekeeper.club.people.roster_changes import add_players
from tests.browser.finger import Finger
from tests.browser.screens import assert_easy_to_use
from tests.browser.test_a_meeting import enter_round, printed_lines, topeka_points
from tests.meeting import MEMBERS, wall_clock

NEWCOMER = "Zoe Quinn"
TABLES = [MEMBERS[3::-1], MEMBERS[4:8], [*MEMBERS[8:12], NEWCOMER]]
# By their places at the table: who plays each hand, the side that goes out first.
PAIRS = [((0, 1), (2, 3))] * 4
FIVE = [((0, 1), (2, 3)), ((0, 2), (1, 4)), ((0, 4), (1, 3)), ((0, 3), (2, 4)), ((1, 2), (3, 4))]


def test_from_already_seated_to_the_slips(page, monkeypatch):
    clock, finger = wall_clock(monkeypatch), Finger(page, may_scroll=True)
    add_players(MEMBERS[:14])
    clock("14:00")
    page.goto("/meetings")
    finger.press("Begin today's meeting")
    page.wait_for_url("**/check-in")
    assert_easy_to_use(page, "afternoon check-in")
    page.get_by_label("Rules", exact=True).select_option("topeka")
    finger.press("We're already seated")
    for number, names in enumerate(TABLES, 1):
        if number > 1:
            finger.press("Next table")
        expect(page.locator("h1")).to_have_text(f"Who is at table {number}?")
        for name in names:
            if name == NEWCOMER:
                page.get_by_text("Someone new").tap()
                page.get_by_label("Name", exact=True).fill(name)
                page.keyboard.press("Enter")
            else:
                finger.press(name)
            expect(page.get_by_role("button", name=f"{name} : take back")).to_be_visible()
    page.go_back()
    page.reload()
    finger.press("Changing partners")
    expect(page.get_by_role("button", name="Changing partners", pressed=True)).to_be_visible()
    assert_easy_to_use(page, "afternoon already seated")
    finger.press("Start with these 13 people")
    page.get_by_text("More for this meeting").tap()
    finger.press("Set a closing time")
    page.get_by_label("The meeting closes at").fill("16:00")
    assert_easy_to_use(page, "afternoon closing time")
    finger.press("Save the time")
    expect(page.get_by_text("Closes at 4:00 pm", exact=False).last).to_be_visible()
    expect(page.locator(".pace")).to_have_count(0)

    tiles, scores = page.locator(".tile"), {name: 0 for names in TABLES for name in names}

    def play(time, table, number):
        clock(time)
        tiles.nth(table - 1).get_by_role("link", name=f"Enter hand {number}").tap()
        melded = [600 + 35 * table + 5 * number, 400 + 20 * table]
        enter_round(page, melded)
        expect(page.get_by_text(f"Hand {number} is saved.")).to_be_visible()
        for side, places in enumerate((FIVE if table == 3 else PAIRS)[number - 1]):
            for place in places:
                scores[TABLES[table - 1][place]] += topeka_points(side, melded[side])

    for save in (("14:25", 1, 1), ("14:30", 3, 1), ("14:45", 2, 1), ("14:50", 1, 2), ("14:58", 3, 2)):
        play(*save)
    expect(tiles.nth(0)).to_contain_text("Time for another hand after this. At 25 minutes each")
    expect(tiles.nth(1)).to_contain_text("No time for another hand after this. At 45 minutes each")
    expect(tiles.nth(1)).to_contain_text("about 4:15 pm")
    expect(tiles.nth(2)).to_contain_text("At 28 minutes each, it would end about 3:54 pm")
    assert_easy_to_use(page, "afternoon advice")
    finger.press("Make this hand the last")
    expect(tiles.nth(1)).to_contain_text("hand 2, the last")
    play("15:15", 1, 3)
    play("15:30", 2, 2)
    # The five are slow over their third hand, and the tile notices with no save.
    expect(tiles.nth(2)).to_contain_text("Time for another")
    clock("15:35")
    expect(tiles.nth(2)).to_contain_text("No time")
    finger.press("Make this hand the last")
    expect(tiles.nth(2)).to_contain_text("hand 3, the last")
    play("15:40", 1, 4)
    play("15:45", 3, 3)
    expect(page.get_by_text("Ended early")).to_have_count(2)
    finger.press("Close the meeting")
    expect(page.get_by_text("This meeting is closed.")).to_be_visible()

    slips = " ".join(printed_lines(page, finger, "Print a slip for each player"))
    for name, score in scores.items():
        assert re.search(rf"{name} \D*{score:,}", slips), name
    assert MEMBERS[12] not in slips
