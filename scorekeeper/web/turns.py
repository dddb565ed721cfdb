"""Answers requests one at a time, in the order that they came, but lets none hold up the rest for long.

Side by side, they spend more time handing Python's lock and SQLite's to each other than working.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_LONGEST_TURN_SECONDS = 0.15


class _Turn:
    def __init__(self) -> None:
        self._begun, self._ended = threading.Event(), threading.Event()
        self._up_at = 0.0

    def begin(self, seconds: float) -> None:
        self._up_at = time.monotonic() + seconds
        self._begun.set()

    def end(self) -> None:
        self._ended.set()

    def wait_until_over(self) -> None:
        self._begun.wait()
        self._ended.wait(max(0, self._up_at - time.monotonic()))


class TakingTurns:
    """WSGI middleware. A request that outlasts its turn, such as an import, goes on beside the others."""

    def __init__(self, app: WSGIApplication, seconds: float = _LONGEST_TURN_SECONDS) -> None:
        self._app, self._seconds = app, seconds
        self._queue = threading.Lock()
        self._last: _Turn | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        mine = _Turn()
        with self._queue:
            ahead, self._last = self._last, mine
        if ahead:
            ahead.wait_until_over()
        mine.begin(self._seconds)
        try:
            return self._app(environ, start_response)
        finally:
            mine.end()
