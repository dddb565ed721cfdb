"""Touches the screen as a person does, and counts the touches."""


class Finger:
    def __init__(self, page, *, may_scroll=False):
        self.page, self.may_scroll, self.touches = page, may_scroll, 0

    def touch(self, target):
        """A real touch at the middle of the target, which must be in sight unless scrolling is allowed."""
        if self.may_scroll:
            target.tap()
        else:
            box = target.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            assert box["y"] >= 0, f"{target} is above the screen"
            assert box["y"] + box["height"] <= self.page.viewport_size["height"], (
                f"{target} is below the screen"
            )
            assert target.evaluate("(e, [x, y]) => e.contains(document.elementFromPoint(x, y))", [x, y]), (
                target
            )
            self.page.touchscreen.tap(x, y)
        self.touches += 1

    def press(self, name):
        self.touch(
            self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).first
        )

    def count(self, side, key, count):
        row = self.page.locator("[data-count]", has=self.page.locator(f"[name='side{side}-count_{key}']"))
        last = int(row.locator(".cover").get_attribute("data-digit"))
        self.touch(row.locator(f"[data-digit='{min(count, last)}']"))
        if count > last:
            self.keys(str(count))

    def keys(self, keys):
        for key in keys:
            self.touch(self.page.locator(f".keypad [data-key='{key}']"))

    def type(self, name, keys):
        """Choose the box, unless the keypad is up and aimed at it already, and type on the keypad."""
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
