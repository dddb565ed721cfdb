"""Touches the screen as a person does, and counts the touches."""

from playwright.sync_api import Error

# Each question to the browser costs about as much as a touch, so one asks for all that a touch needs.
_AIM = """(found) => {
  if (found.length !== 1) return { fault: `is there ${found.length} times` };
  const { left, top, bottom, width, height } = found[0].getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  if (top < 0) return { fault: "is above the screen" };
  if (bottom > innerHeight) return { fault: "is below the screen" };
  return found[0].contains(document.elementFromPoint(x, y)) ? { x, y } : { fault: "is hidden or covered" };
}"""

_FILL = """(typed) => {
  for (const [name, text] of Object.entries(typed)) {
    const box = document.querySelector(name === "out" ? `[name=out][value="${text}"]` : `[name="${name}"]`);
    if (name === "out") box.click();
    else {
      box.value = text;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}"""


def fill_at_once(page, typed):
    """Put a round's fields into the form, for a test that is not about the buttons and the keypad."""
    page.wait_for_url("**/rounds/*")
    page.evaluate(_FILL, typed)


def sent(page):
    """Wait until the laptop has all that was typed."""
    hear(page)
    page.wait_for_function("() => !localStorage.length")


def hear(page):
    page.evaluate("dispatchEvent(new Event('online'))")


class Finger:
    def __init__(self, page, *, may_scroll=False):
        self.page, self.may_scroll, self.touches = page, may_scroll, 0

    def touch(self, target):
        """A real touch at the middle of the target, which must be in sight unless scrolling is allowed."""
        if self.may_scroll:
            target.tap()
            self.touches += 1
        else:
            self._touch_in_sight(target)

    def _touch_in_sight(self, target):
        try:
            spot = target.evaluate_all(_AIM)
        except Error:
            spot = {"fault": "is on a page that is still to come"}
        if "fault" in spot:
            target.wait_for()
            spot = target.evaluate_all(_AIM)
        assert "fault" not in spot, f"{target} {spot['fault']}"
        target.page.touchscreen.tap(**spot)
        self.touches += 1

    def press(self, name):
        self.touch(
            self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).first
        )

    def turn_to(self, side):
        """Touch the side's tab, if the sides take turns and it is out of view."""
        if (tab := self.page.locator(f"[data-turn='{side}'][aria-pressed=false]")).count():
            self.touch(tab)

    def open_round(self, number):
        self.touch(self.page.locator(f"#round-{number} > summary"))

    def count(self, side, key, count):
        self.turn_to(side)
        row = self.page.locator("[data-count]", has=self.page.locator(f"[name='side{side}-count_{key}']"))
        last = int(row.locator(".cover").get_attribute("data-digit"))
        self.touch(row.locator(f"[data-digit='{min(count, last)}']"))
        if count > last:
            self.keys(str(count))

    def keys(self, keys):
        for key in keys:
            self._touch_in_sight(self.page.locator(f".keypad [data-key='{key}']"))

    def type(self, name, keys):
        """Choose the box, unless the keypad is up and aimed at it already, and type on the keypad."""
        self.turn_to(name.removeprefix("side")[0])
        box = self.page.locator(f"[name='{name}']")
        if "aimed" not in (box.get_attribute("class") or "") or not self.page.locator(".keypad").is_visible():
            self.touch(box)
        self.keys(keys)

    def went_out(self, side):
        self.touch(self.page.locator(f"[name=out][value='{side}']"))

    def fill_in(self, typed):
        """Enter a round, given as the form's fields."""
        for name, text in typed.items():
            side, _, key = name.removeprefix("side").partition("-count_")
            if name == "out":
                self.went_out(text)
            elif key:
                self.count(side, key, int(text))
            else:
                self.type(name, text)
