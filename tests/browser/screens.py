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

_RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "rules": {"color-contrast-enhanced": {"enabled": True}},
    "resultTypes": ["violations"],
}

_MEASURE = """() => {
  const faults = [];
  const name = (element) => element.outerHTML.slice(0, 110);
  const seen = (element) => element.checkVisibility() && !element.closest(".unseen");
  for (const control of document.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    const { width, height } = control.getBoundingClientRect();
    if (seen(control) && Math.min(width, height) < 47.95) faults.push(`${width}x${height}: ${name(control)}`);
  }
  for (const element of document.querySelectorAll("body *")) {
    const worded = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (!(worded || element.matches("input, select, textarea")) || !seen(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < (element.closest(".caption") ? 16 : 18)) faults.push(`${size}px text: ${name(element)}`);
  }
  const wide = document.documentElement.scrollWidth;
  if (wide > innerWidth) faults.push(`scrolls sideways: ${wide} in ${innerWidth}`);
  return faults;
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def assert_easy_to_use(page, name=""):
    """No axe violation, small control, small text or sideways scrolling, as the page now stands, on any screen.

    Axe is slow, so only CI runs it at every size. With SCREENSHOTS set to a folder,
    a picture at each size is left there.
    """
    before, faults = page.viewport_size, []
    page.wait_for_load_state()
    page.evaluate("document.fonts.ready")
    for size in (*TABLETS, PHONE, NARROWEST, ZOOMED):
        resize(page, size)
        faults += [f"{size} {fault}" for fault in page.evaluate(_MEASURE)]
        if size == TABLET or os.environ.get("CI"):
            faults += [f"{size} {fault}" for fault in _axe_violations(page)]
        if folder := os.environ.get("SCREENSHOTS"):
            stem = re.sub(r"\W+", "-", name or page.title().split(" · ")[0]).lower()
            page.screenshot(path=Path(folder, f"{stem}-{size[0]}.png"), full_page=True)
    page.set_viewport_size(before)
    assert faults == [], f"{name or page.url}:\n" + "\n".join(faults[:30])


def _axe_violations(page):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("(rules) => axe.run(document, rules).then((run) => run.violations)", _RULES)
    return [
        f"{rule['id']}: {node['html'][:110]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
