"""WebKit brings a page back from memory in spite of `no-store`, and then resets its form."""

from scorekeeper.club.meeting.meetings import begin_meeting, tick
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.records.drafts import Edit, edit_draft, get_draft, round_draft_key
from tests.meeting import MEMBERS, ids
from tests.running_app import RunningApp
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play
from tests.webkit.test_whole_game import FIRST_SIDE, THE_REST, enter
from tests.webkit.webdriver import eventually


def holds(webkit, typed):
    for name, text in typed.items():
        webkit.expect("[name=out]:checked" if name == "out" else f"[name='{name}']", text)


def leave(webkit):
    webkit.touch("a[href='/']")
    eventually(lambda: webkit.evaluate("location.pathname"), "/")


def a_round(webkit, site):
    webkit.open(f"{site}/games/{(game_id := play())}/rounds/1")
    enter(webkit, FIRST_SIDE | {"side0-left": "5"})
    webkit.press("May I")
    webkit.expect("h1", "May I lay this down?")
    # Another device corrects a figure while this page is in memory.
    key = round_draft_key(game_id, 1, 2)
    assert get_draft(key).typed["side0-left"] == "5"
    edit_draft(key, {}, [Edit("side0-left", ["5"], FIRST_SIDE["side0-left"])])
    webkit.back()
    holds(webkit, FIRST_SIDE)
    webkit.forward()
    webkit.press("Scoreboard")
    webkit.press("Go on with hand 1")
    enter(webkit, {name: text for name, text in THE_REST.items() if name != "out"})
    webkit.expect("#side1-total", "1,335")
    for _ in range(3):
        webkit.back()
    enter(webkit, {"out": "0"})
    holds(webkit, KNOWN_ROUND_TYPED)
    webkit.expect("#side0-total, #side1-total", "3,150", "1,335")
    webkit.press("Save hand 1")
    webkit.expect(".totals .total", "3,150", "1,335")
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def a_new_game(webkit, site):
    webkit.open(f"{site}/games/new")
    webkit.write("#sides-0-0", "Edna")
    webkit.press("Other rules")
    webkit.press("Pachunka")
    webkit.evaluate("scrollTo(0, document.body.scrollHeight)")
    webkit.press("Our rules are different")
    webkit.expect("h1", "House rules")
    webkit.back()
    webkit.expect("#sides-0-0, [name=rules]:checked", "Edna", "pachunka")
    webkit.write("#sides-1-0", "Walter")
    webkit.press("Start the game")
    webkit.expect(".totals .total", "0", "0")
    first = webkit.evaluate("location.pathname")
    webkit.back()
    webkit.expect("#sides-0-0, #sides-1-0", "", "")
    webkit.write("#sides-0-0", "Ruth")
    webkit.write("#sides-1-0", "Olive")
    webkit.press("Start the game")
    webkit.expect(".totals .total", "0", "0")
    second = webkit.evaluate("location.pathname")
    assert [get_game(path.split("/")[-1]).side_names for path in (first, second)] == [
        ("Edna", "Walter"),
        ("Ruth", "Olive"),
    ]


def a_check_in(webkit, site):
    add_players(MEMBERS)
    meeting, (one, two, three) = begin_meeting(), (ids()[name] for name in MEMBERS[:3])
    webkit.open(f"{site}/meetings/{meeting}/check-in")
    webkit.touch(f"label:has([name='came-{one}'])")
    leave(webkit)
    tick(meeting, {two: True})
    webkit.back()
    webkit.touch(f"label:has([name='came-{three}'])")
    webkit.expect(".names :checked", "y", "y", "y")
    eventually(lambda: set(get_room(meeting).present), {one, two, three})


def typed_boxes(webkit, address, typed):
    """Each is followed by Back, Forward and Back."""
    webkit.open(address)
    for box, text in typed.items():
        webkit.write(box, text)
        leave(webkit)
        webkit.back()
        webkit.expect(box, text)
        webkit.forward()
        webkit.back()
    webkit.reload()
    webkit.expect(", ".join(typed), *typed.values())


def test_back_and_forward_show_the_latest_typing_and_lose_none(webkit, club):
    with RunningApp(club) as app:
        webkit.open(app.link)
        site = f"http://127.0.0.1:{app.port}"
        a_round(webkit, site)
        a_new_game(webkit, site)
        a_check_in(webkit, site)
        typed_boxes(webkit, f"{site}/paper/sheets", {"#g0-s0-total": "9000", "#g0-s1-total": "8000"})
        typed_boxes(webkit, f"{site}/rules/topeka/copy", {"#name": "Cabin"})
