from tests.running_app import RunningApp
from tests.table import KNOWN_ROUND_TYPED

NAMES = ["Ada", "Zoë O'Brien-Núñez", "Cleo", "Dev"]
FIRST_SIDE = {name: text for name, text in KNOWN_ROUND_TYPED.items() if name.startswith("side0")}
THE_REST = {name: text for name, text in KNOWN_ROUND_TYPED.items() if name not in FIRST_SIDE}


def enter(webkit, typed):
    for name, text in typed.items():
        if name == "out":
            webkit.touch(f"[name=out][value='{text}']")
        elif "count_" in name:
            webkit.touch(f"[data-count]:has([name='{name}']) [data-digit='{text}']")
        else:
            webkit.touch(f"[name='{name}']")
            for key in text:
                webkit.touch(f".keypad [data-key='{key}']")


def start_a_game(webkit):
    webkit.press("Just a game")
    webkit.expect("h1", "New game")
    for seat, name in enumerate(NAMES):
        webkit.write(f"#sides-{seat // 2}-{seat % 2}", name)
    webkit.press("Topeka")
    webkit.fits("new game")
    webkit.press("Start the game")
    webkit.expect("h1", "Hand 1 of 4")


def ask_about_a_meld(webkit):
    scoreboard = webkit.evaluate("location.href")
    webkit.press("May I lay this down?")
    webkit.expect("h1", "May I lay this down?")
    # Round 3 takes 120. Three kings are 30, and two aces with a joker are 90.
    for card in ("K", "K", "K"):
        webkit.touch(f".deck [value='{card}']")
    webkit.expect(".verdict h2", "Yes, if you have opened")
    webkit.press("Not yet")
    webkit.expect(".verdict h2", "Not yet: 30 points")
    for card in ("A", "A", "joker"):
        webkit.touch(f".deck [value='{card}']")
    webkit.expect(".verdict h2", "Yes: 120 points")
    webkit.fits("meld")
    webkit.open(scoreboard)


def test_a_whole_game_is_played_in_webkit_and_a_reload_loses_nothing(webkit, data):
    with RunningApp(data) as app:
        webkit.open(app.link)
        start_a_game(webkit)
        for number in range(1, 5):
            webkit.press(f"Enter hand {number}")
            webkit.expect("#side0-melded", "")
            enter(webkit, FIRST_SIDE)
            if number == 2:
                webkit.reload()
                for name, text in FIRST_SIDE.items():
                    webkit.expect(f"[name='{name}']", text)
            enter(webkit, THE_REST)
            webkit.expect("#side0-total, #side1-total", "3,150", "1,335")
            webkit.fits("round")
            webkit.press(f"Save hand {number}")
            webkit.expect(".totals .total", f"{3150 * number:,}", f"{1335 * number:,}")
            if number == 2:
                webkit.fits("scoreboard")
                ask_about_a_meld(webkit)
        webkit.expect("h1", "Ada & Zoë O'Brien-Núñez win")
        webkit.fits("scoreboard finished")
