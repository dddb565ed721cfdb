"""WebKit brings a page back from memory in spite of `no-store`, and then resets its form."""

from scorekeeper.club.play.game_views import get_game
from tests.running_app import RunningApp
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play
from tests.webkit.test_whole_game import FIRST_SIDE, THE_REST, enter


def holds(webkit, typed):
    for name, text in typed.items():
        webkit.expect("[name=out]:checked" if name == "out" else f"[name='{name}']", text)


def test_back_and_forward_show_the_latest_typing_and_lose_none(webkit, club):
    game_id = play()
    with RunningApp(club) as app:
        webkit.open(app.link)
        webkit.open(f"http://127.0.0.1:{app.port}/games/{game_id}/rounds/1")
        enter(webkit, FIRST_SIDE)
        webkit.press("May I")
        webkit.expect("h1", "May I lay this down?")
        webkit.back()
        holds(webkit, FIRST_SIDE)
        webkit.forward()
        webkit.press("Scoreboard")
        webkit.press("Go on with round 1")
        enter(webkit, {name: text for name, text in THE_REST.items() if name != "out"})
        webkit.expect("#side1-total", "1,335")
        for _ in range(3):
            webkit.back()
        enter(webkit, {"out": "0"})
        holds(webkit, KNOWN_ROUND_TYPED)
        webkit.expect("#side0-total, #side1-total", "3,150", "1,335")
        webkit.press("Save round 1")
        webkit.expect(".totals .total", "3,150", "1,335")
        assert get_game(game_id).record.rounds == (KNOWN_ROUND,)

        webkit.open(f"http://127.0.0.1:{app.port}/games/new")
        webkit.write("#sides-0-0", "Edna")
        webkit.press("Pachunka")
        webkit.press("Our rules are different")
        webkit.expect("h1", "House rules")
        webkit.back()
        webkit.expect("#sides-0-0, [name=rules]:checked", "Edna", "pachunka")
