from tests.table import KNOWN_ROUND_TYPED
from tests.webkit.test_whole_game import enter, start_a_game


def test_a_whole_game_is_played_with_the_host_gone(webkit, host):
    webkit.open(host.address)
    webkit.press("Go on in this tab")
    webkit.enter_frame()
    host.stop()
    start_a_game(webkit)
    for number in range(1, 5):
        webkit.touch(f"a[href$='/rounds/{number}']")
        enter(webkit, KNOWN_ROUND_TYPED)
        if number == 2:
            webkit.reload()
            webkit.enter_frame()
            webkit.expect("[name=side0-melded]", "685")
        webkit.expect("#side0-total, #side1-total", "3,150", "1,335")
        webkit.press("Save ")
        webkit.expect(".totals .total", f"{3150 * number:,}", f"{1335 * number:,}")
    webkit.expect("h1", "Ada & Zoë O'Brien-Núñez win")
    webkit.fits("tablet alone")
