"""Kills, a second tab, a full disk, updates and a start that fails. KILLS sets the number of kills."""

import json
import os
import random
import re
import subprocess
import sys
from contextlib import suppress

from playwright.sync_api import Error, expect

from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.folders import DATABASE_FILE
from tests.browser.finger import Finger, fill_at_once
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PAIRS, play
from tests.tablet.site import POST

SAVE = re.compile(r"Save \w+ \d")
_SAVE_UNTIL_KILLED = f"""(saves) => void (async () => {{
  for (const [path, fields] of saves) console.log("saved", "next" in await (await ({POST})(path, fields)).json());
}})()"""
# The browser's own quota can't be set low enough from outside, so its refusal is made in the worker.
_FILL_THE_DISK = """() => {
  self.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def stored_rounds(tablet, folder, game_id):
    with open_club(tablet.copy_storage(folder)):
        return get_game(game_id).record.rounds


def test_no_acknowledged_round_is_lost_or_doubled_by_a_kill(tablet, club, tmp_path):
    kills, chance = int(os.environ.get("KILLS", 3)), random.Random(1)
    games = [play(sides=[[f"{name} {n}" for name in side] for side in PAIRS]) for n in range(10 * kills)]
    rounds = [(game, number) for game in games for number in range(1, 5)]
    saves = [
        (f"/games/{game}/rounds/{number}", KNOWN_ROUND_TYPED | {"save_id": f"save-{at}"})
        for at, (game, number) in enumerate(rounds)
    ]
    tablet.install(club)
    answers = []
    for kill in range(kills):
        # The save that was cut off is sent again, as the device would.
        tablet.tab.on("console", lambda said: said.text.startswith("saved") and answers.append(said.text))
        with tablet.tab.expect_console_message(lambda said: said.text.startswith("saved")):
            tablet.app().evaluate(_SAVE_UNTIL_KILLED, saves[len(answers) : len(answers) + 40])
        tablet.tab.wait_for_timeout(chance.uniform(0, 400))
        tablet.kill()
        with suppress(Error):
            tablet.tab.wait_for_timeout(200)
        tablet.reopen()
        stored = tablet.copy_storage(tmp_path / f"after {kill}")
        with open_club(stored):
            kept = [get_game(game).record.rounds for game in games]
        assert set(answers) == {"saved true"}
        assert sum(map(len, kept)) in (len(answers), len(answers) + 1)
        assert all(each == KNOWN_ROUND for game in kept for each in game)
    subprocess.run([sys.executable, "-m", "scorekeeper", "check", "--data", stored], check=True)
    print(f"{len(answers)} saves were acknowledged, among {kills} kills.")


def test_a_second_tab_takes_over_with_what_was_typed_and_the_first_stops(tablet, club, tmp_path):
    game_id = play()
    tablet.install(club)
    fill_at_once(tablet.go(f"/games/{game_id}/rounds/1"), KNOWN_ROUND_TYPED)
    second = tablet.context.new_page()
    second.goto(tablet.tab.url)
    app = tablet.app(second)
    expect(tablet.tab.get_by_text("The scorekeeper is open in another tab")).to_be_visible()
    expect(app.locator("[name=side1-left]")).to_have_value("85")
    Finger(app).press(SAVE)
    expect(app.locator(".totals .total")).to_have_text(["3,150", "1,335"])

    tablet.tab.get_by_role("button", name="Use it here").tap()
    expect(second.get_by_text("The scorekeeper is open in another tab")).to_be_visible()
    expect(tablet.go(f"/games/{game_id}").locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert stored_rounds(tablet, tmp_path / "stored", game_id) == (KNOWN_ROUND,)


def test_a_full_disk_says_so_and_keeps_the_round(tablet, club, tmp_path):
    game_id = play()
    tablet.install(club)
    app = tablet.go(f"/games/{game_id}/rounds/1")
    (worker,) = tablet.tab.workers
    worker.evaluate(_FILL_THE_DISK)
    fill_at_once(app, KNOWN_ROUND_TYPED)
    Finger(app).press(SAVE)
    expect(app.get_by_text("This tablet is full.").first).to_be_visible()
    assert stored_rounds(tablet, tmp_path / "full", game_id) == ()

    worker.evaluate("() => void (IDBObjectStore.prototype.put = self.put)")
    expect(app.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert stored_rounds(tablet, tmp_path / "with room", game_id) == (KNOWN_ROUND,)


def publish_again(host, name, files=None):
    """Another release. `files` are listed in it beside the others, but are not on the host."""
    worker = host.folder / "service-worker.js"
    first, rest = worker.read_text().split("\n", 1)
    release = json.loads(first.removeprefix("const RELEASE = ")[:-1])
    listed = {path: entry for path, entry in release["files"].items() if (host.folder / path).exists()}
    worker.write_text(f"const RELEASE = {json.dumps({'id': name, 'files': listed | (files or {})})};\n{rest}")
    # The host tells a changed file by its time, to the second.
    os.utime(worker, (0, worker.stat().st_mtime + 10 * len(name)))


def look_for_an_update(tablet):
    """Gives how the new service worker ended."""
    return tablet.tab.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
      while (!/activated|redundant/.test(installing.state)) await new Promise((go) => (installing.onstatechange = go));
      return installing.state;
    }""")


def release_in_use(tablet):
    return tablet.tab.evaluate("caches.match('release').then((reply) => reply.text())").split()[-1]


def test_an_update_comes_whole_or_not_at_all_and_waits_for_the_game(tablet, club, tmp_path):
    game_id = play(*[KNOWN_ROUND] * 3)
    tablet.install(club)
    first = release_in_use(tablet)
    publish_again(tablet.host, "cut", {"missing.js": ["", 1]})
    assert look_for_an_update(tablet) == "redundant"
    publish_again(tablet.host, "whole")
    assert look_for_an_update(tablet) == "activated"
    tablet.host.stop()
    tablet.reopen()
    tablet.go("/")
    app = tablet.go(f"/games/{game_id}/rounds/4")
    fill_at_once(app, KNOWN_ROUND_TYPED)
    Finger(app).press(SAVE)
    expect(app.locator("h1")).to_have_text("Ada & Ben win")
    assert release_in_use(tablet) == first

    with tablet.tab.expect_event("domcontentloaded"):
        app.get_by_role("link", name="Hand & Foot").tap()
    expect(tablet.app().get_by_text("12,600").first).to_be_visible()
    assert release_in_use(tablet) == "whole"
    assert not [name for name in tablet.tab.evaluate("caches.keys()") if name.endswith((first, "cut"))]


def test_the_scores_can_be_taken_out_when_python_cannot_start(tablet, club, tmp_path):
    game_id = play(KNOWN_ROUND)
    tablet.install(club)
    tablet.tab.evaluate("""async () => {
      const cache = await caches.open(await (await caches.match("release")).text());
      await cache.put("python.bin", new Response("Not Python"));
    }""")
    tablet.tab.reload()
    with tablet.tab.expect_download() as download:
        tablet.tab.get_by_role("button", name="Take the scores out").tap()
    download.value.save_as(tmp_path / "rescued" / DATABASE_FILE)
    with open_club(tmp_path / "rescued"):
        assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def test_an_old_browser_is_told_at_once(tablet):
    tablet.launch()
    tablet.tab.add_init_script("delete window.DecompressionStream")
    tablet.tab.goto(tablet.host.address)
    expect(tablet.tab.locator("section:visible")).to_contain_text(
        re.compile(r"Safari 16\.4.*laptop", re.DOTALL)
    )
    assert tablet.context.service_workers == []
