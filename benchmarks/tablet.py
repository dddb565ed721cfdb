"""Times the built site in Chromium and in WebKitGTK, by the page's own clock."""

import statistics
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tests.table import KNOWN_ROUND_TYPED
from tests.tablet.site import POST, PUT_SCORES, Host, Tablet, build
from tests.webkit.conftest import webkit_window

STARTS = 5
_MARK = """async (name) => {
  while (!performance.getEntriesByName(name).length) await new Promise((go) => setTimeout(go, 100));
  const [{ startTime, detail }] = performance.getEntriesByName(name).slice(-1);
  return detail ?? startTime / 1000;
}"""
_SHOW = """(path) => new Promise((done) => {
  const frame = document.querySelector("iframe");
  frame.addEventListener("load", () => setTimeout(done, 500, null));
  frame.src = `app${path}`;
})"""
_TIME_POSTS = f"""async (posts) => {{
  const {{ document, location, fetch }} = frames[0];
  const times = [];
  for (const [path, fields] of posts) {{
    const began = performance.now();
    const reply = await ({POST})(path, fields);
    if ((await reply.text()).includes("is here already")) throw new Error(`${{path}}: taken for a repeat`);
    if (!reply.ok) throw new Error(`${{path}}: ${{reply.status}}`);
    times.push((performance.now() - began) / 1000);
  }}
  return times;
}}"""

Figures = Iterator[tuple[str, str | list[float]]]
Run = Callable[[str, Any], Any]


def tablet_figures(club: Path, scratch: Path, season_url: str, games: list[str]) -> Figures:
    """The first of `games` is in its last round, and the others have not begun."""
    build(scratch / "site")
    host = Host(scratch / "site", scratch / "host")
    size = sum(file.stat().st_size for file in host.folder.rglob("*") if file.is_file())
    yield "Tablet: first download", f"{size / 1e6:.1f} MB"
    try:
        with sync_playwright() as playwright:
            tablet = Tablet(playwright, host, scratch / "profile")
            tablet.install(club)

            def evaluate(script: str, argument: object) -> object:
                return tablet.tab.evaluate(script, argument)

            yield from _figures("Chromium", evaluate, tablet.reopen, season_url, games)
            tablet.close()
        with webkit_window(scratch) as webkit:
            webkit.open(f"{host.address}LICENSES.txt")
            webkit.call(PUT_SCORES, host.offer(club))
            webkit.open(host.address)
            webkit.press("Go on in this tab")

            def start_again() -> None:
                # Its storage lasts only as long as the browser does.
                webkit.open("about:blank")
                webkit.open(host.address)

            yield from _figures("WebKitGTK", webkit.call, start_again, season_url, games)
    finally:
        host.stop()


def _figures(browser: str, run: Run, restart: Callable[[], object], season: str, games: list[str]) -> Figures:
    game, *unplayed = games
    yield f"{browser}: first start, on loopback", f"{run(_MARK, 'takes input'):.1f} s"
    run(_SHOW, f"/games/{game}")
    starts = []
    for _ in range(STARTS):
        restart()
        starts.append([run(_MARK, name) for name in ("takes input", "shows the scoreboard")])
    ready, shown = map(statistics.median, zip(*starts, strict=True))
    yield f"{browser}: later start, median of {STARTS}", f"scoreboard {shown:.2f} s; input {ready:.2f} s"
    yield (
        f"{browser}: preview",
        run(_TIME_POSTS, [(f"/games/{game}/rounds/4/preview", KNOWN_ROUND_TYPED)] * 200),
    )
    saves = [
        (
            f"/games/{each}/rounds/{n}",
            KNOWN_ROUND_TYPED
            | {"save_id": f"{each}-{n}", "side0-melded": 550 + 5 * at, "side1-melded": 285 + 5 * at},
        )
        for at, each in enumerate(unplayed)
        for n in range(1, 5)
    ]
    yield f"{browser}: durable save", run(_TIME_POSTS, saves)
    for path in (season, "/"):
        run(_SHOW, path)
    yield f"{browser}: Python's heap, after the standings", f"{run(_MARK, 'heap') / 1e6:.0f} MB"
    (took,) = run(_TIME_POSTS, [("/backups/download", {"kind": "text"})])
    run(_SHOW, "/")
    yield f"{browser}: making a copy to send", f"{took:.1f} s; heap {run(_MARK, 'heap') / 1e6:.0f} MB"
