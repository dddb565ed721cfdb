"""The screens that the app is made for, and the checks that every page must pass on them."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=15_000)

TABLET = (820, 1180)
TABLETS = [TABLET, (1180, 820), (768, 950), (1024, 690)]
PHONE = (390, 844)
NARROWEST = (320, 568)
ZOOMED = (512, 345)
"""The smallest tablet at 200%."""

_CROWDING = {"runOnly": ["target-size"], "resultTypes": ["violations"]}
_SEVEN_TO_ONE = {"normal": {"expected": 7}, "large": {"expected": 4.5}}
_RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    # Axe's own rule for 7:1 leaves what is under 4.5:1 to this one, so the two would go over every word twice.
    "checks": {"color-contrast": {"options": {"contrastRatio": _SEVEN_TO_ONE}}},
    "resultTypes": ["violations"],
}

# What the bar at the foot happens to half cover is in full view after scrolling.
_AXE = """async (rules) => {
  const bars = document.querySelectorAll(".last-step");
  for (const bar of bars) bar.style.position = "static";
  const { violations } = await axe.run(document, rules);
  for (const bar of bars) bar.style.position = "";
  return violations;
}"""

_MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")
_BROKEN_WORDS = Path(__file__).with_name("broken_words.js").read_text(encoding="utf-8")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def word_faults(page):
    """Broken words and sideways scrolling, in both sizes of text."""
    return page.evaluate(_BROKEN_WORDS)


def assert_easy_to_use(page, name=""):
    """No axe violation, small control, small text, broken word or sideways scrolling on any screen.

    Axe is slow, so it is not asked again at a size that shows the same things in the same colors, unless
    controls crowd each other there. With SCREENSHOTS set to a folder, a picture at each size is left in it.
    """
    before, faults, looks = page.viewport_size, [], set()
    page.wait_for_load_state()
    page.evaluate("document.fonts.ready")
    for size in (*TABLETS, PHONE, NARROWEST, ZOOMED):
        resize(page, size)
        found = page.evaluate(_MEASURE)
        if found["look"] not in looks:
            found["faults"] += _axe_violations(page, _RULES)
        elif found["crowded"]:
            found["faults"] += _axe_violations(page, _CROWDING)
        found["faults"] += word_faults(page)
        looks.add(found["look"])
        faults += [f"{size} {fault}" for fault in found["faults"]]
        if folder := os.environ.get("SCREENSHOTS"):
            stem = re.sub(r"\W+", "-", name or page.title().split(" · ")[0]).lower()
            page.screenshot(path=Path(folder, f"{stem}-{size[0]}.png"), full_page=True)
    page.set_viewport_size(before)
    assert faults == [], f"{name or page.url}:\n" + "\n".join(faults[:30])


def _axe_violations(page, rules):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(_AXE, rules)
    return [
        f"{rule['id']}: {node['html'][:110]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
