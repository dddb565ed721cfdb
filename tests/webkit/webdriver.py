"""As much of the W3C WebDriver protocol as a game needs."""

import base64
import json
import os
import time
from http.client import HTTPConnection
from pathlib import Path

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
PATIENCE = 30


class DriverError(Exception):
    pass


def eventually(look, wanted, patience=PATIENCE):
    """Pages load and scripts answer in their own time, so look until it is so."""
    deadline = time.monotonic() + patience
    while True:
        try:
            seen = look()
        except (DriverError, ConnectionError) as error:
            seen = error
        if seen == wanted or time.monotonic() > deadline:
            break
        time.sleep(0.05)
    assert seen == wanted, f"Wanted {wanted!r}, saw {seen!r}"


def ask(port, method, path, body=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=8 * PATIENCE)
    try:
        connection.request(method, path, None if body is None else json.dumps(body).encode())
        reply = connection.getresponse()
        value = json.load(reply)["value"]
    finally:
        connection.close()
    if reply.status != 200:
        raise DriverError(f"{path} {body}: {value}")
    return value


class Window:
    def __init__(self, port):
        self.port, self.framed = port, False
        session = ask(port, "POST", "/session", {"capabilities": {}})
        self.path = f"/session/{session['sessionId']}"

    def _post(self, path, **body):
        # The driver forgets its frame whenever the outer page's address changes.
        for frame in (None, 0) if self.framed else ():
            ask(self.port, "POST", f"{self.path}/frame", {"id": frame})
        return ask(self.port, "POST", self.path + path, body)

    def _find(self, selector, using="css selector"):
        def look():
            return self._post("/element", using=using, value=selector)[ELEMENT]

        # The driver's own waiting gives up when one page replaces another.
        eventually(lambda: look() and self.evaluate("document.readyState"), "complete")
        return f"/element/{look()}"

    def close(self):
        ask(self.port, "DELETE", self.path)

    def evaluate(self, expression, *arguments):
        return self._post("/execute/sync", script=f"return {expression}", args=arguments)

    def call(self, function, argument):
        """Waits for what it promises."""
        self._post("/timeouts", script=8000 * PATIENCE)
        return self.evaluate(f"({function})(arguments[0])", argument)

    def resize(self, width, height):
        """The size of the page, without the browser's own bars."""
        bars = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._post("/window/rect", width=width + bars[0], height=height + bars[1])
        eventually(lambda: self.evaluate("[innerWidth, innerHeight]"), [width, height])

    def open(self, url):
        self._post("/url", url=url)

    def enter_frame(self):
        """From now until a reload, everything is done in the frame that takes input."""
        ready = "iframe:not([inert]):not([style*=hidden])"
        loaded = "Boolean(document.querySelector(arguments[0])?.contentDocument.querySelector('main'))"
        eventually(lambda: self.evaluate(loaded, ready), True, 4 * PATIENCE)
        self.framed = True

    def reload(self):
        self.framed = False
        self._post("/refresh")

    def back(self):
        self._post("/back")

    def forward(self):
        self._post("/forward")

    def touch(self, selector):
        self._post(f"{self._find(selector)}/click")

    def press(self, words):
        control = self._find(f'(//a | //button | //label | //summary)[contains(., "{words}")]', "xpath")
        self._post(f"{control}/click")

    def write(self, selector, text):
        self._post(f"{self._find(selector)}/value", text=text)

    def expect(self, selector, *texts):
        """Wait until the page has loaded, and these elements say, or these boxes hold, exactly this."""
        script = """document.readyState === "complete" && [...document.querySelectorAll(arguments[0])]
            .map((e) => (e.matches("input") ? e.value : e.textContent).trim().replace(/\\s+/g, " "))"""
        eventually(lambda: self.evaluate(script, selector), list(texts))

    def fits(self, name):
        """Nothing sticks out sideways. With SCREENSHOTS set to a folder, a picture goes there."""
        if folder := os.environ.get("SCREENSHOTS"):
            # The picture is of the last frame drawn, which lags behind the page.
            time.sleep(1)
            picture = base64.b64decode(ask(self.port, "GET", f"{self.path}/screenshot"))
            Path(folder).mkdir(parents=True, exist_ok=True)
            Path(folder, f"webkit {name}.png").write_bytes(picture)
        assert self.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
