"""Makes PDFs: in this process or, for a server, in a second one, so that no save waits for Python's one lock."""

import atexit
import io
import mimetypes
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from scorekeeper.folders import STATIC
from scorekeeper.game.refusal import Refused, quoted

# The fonts are shared, and renders are quicker one at a time than side by side.
_renderer = threading.Lock()
_IDLE_SECONDS = 10 * 60
LONG_HTML = 100_000
"""In characters. A process keeps the memory that a longer printout took, so it is ended afterwards."""
MOST_WAITING = 3
"""Each holds one of the server's threads, and the rest are needed for scores."""


class NoPdf(Refused):
    """No PDF could be made, so the browser has to print. Most Windows laptops lack Pango, which draws the text."""


@cache
def _weasyprint() -> Any:
    """Loaded late. None without Pango."""
    if sys.platform == "darwin":
        # A double-click gets none of a terminal's settings, and only Homebrew's own Python looks in its folder.
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib:/usr/lib")
    try:
        # Without Pango the import prints an alarming banner before it fails.
        with redirect_stdout(io.StringIO()):
            import weasyprint
    except (OSError, ImportError):
        return None
    return weasyprint


@cache
def _fonts() -> Any:
    """Kept, since unpacking them is a fifth of the time that a page takes."""
    fonts = _weasyprint().text.fonts.FontConfiguration()
    # That removes their temporary folder, and Python does not always call it at the end.
    atexit.register(fonts.__del__)
    return fonts


def static_file(url: str) -> Path:
    """The static file that a sheet's URL names. Any other URL is an error."""
    parts = urlsplit(url)
    path = Path(url2pathname(parts.path)).resolve()
    if parts.scheme != "file" or parts.netloc or not path.is_relative_to(STATIC):
        raise ValueError(f"A sheet may not fetch {url}")
    return path


def _draw_pdf(html: str) -> bytes:
    with _renderer:
        if (weasyprint := _weasyprint()) is None:
            raise NoPdf(
                "This computer can't make PDF files, since it lacks the Pango library. "
                "Use Print in the app instead: the browser's dialog can save a PDF too."
            )

        class StaticOnly(weasyprint.URLFetcher):  # type: ignore[misc, name-defined]
            def fetch(self, url: str, headers: object = None) -> Any:
                path = static_file(url)
                # Windows takes types from its registry, where other programs may have changed them.
                kind = "text/css" if path.suffix == ".css" else mimetypes.guess_type(path)[0]
                return weasyprint.urls.URLFetcherResponse(
                    url, path.read_bytes(), {"Content-Type": kind or "font/woff2"}
                )

        options = {"pdf_variant": "pdf/ua-1"}
        document = weasyprint.HTML(string=html, url_fetcher=StaticOnly()).render(_fonts(), **options)
        content = bytes(document.write_pdf(**options))
    if missing := sorted({chr(code) for font in document.fonts.values() for code in font.missing}):
        raise NoPdf(
            f"This computer has no font for {quoted(''.join(missing))}, so a PDF would show boxes. "
            "Install one, or use Print in the app from a device that shows those letters."
        )
    return content


class _Printer:
    """The second process. It starts when needed, and ends when idle or when this one does, however that ends."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._turn = threading.RLock()
        self._places = threading.BoundedSemaphore(MOST_WAITING)

    def render(self, html: str) -> bytes:
        if not self._places.acquire(blocking=False):
            raise NoPdf("Other PDF files are being made just now. Try again in a moment.")
        try:
            with self._turn:
                answer = self._ask(html)
                if len(html) < LONG_HTML:
                    self._end_when_idle()
                else:
                    self.end()
        finally:
            self._places.release()
        if isinstance(answer, str):
            raise NoPdf(answer)
        return answer

    def _ask(self, html: str) -> bytes | str:
        try:
            if self._process is None or self._process.poll() is not None:
                self.end()
                self._process = subprocess.Popen(
                    [sys.executable, "-m", __name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=Path(__file__).parents[2],
                    creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
                )
            assert self._process.stdin is not None
            assert self._process.stdout is not None
            pickle.dump(html, self._process.stdin)
            self._process.stdin.flush()
            answer: bytes | str = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.end()
            return "The PDF file could not be made. Use Print in the app instead."
        return answer

    def _end_when_idle(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = threading.Timer(_IDLE_SECONDS, self.end)
        self._idle.daemon = True
        self._idle.start()

    def end(self) -> None:
        with self._turn:
            if self._process:
                # Closing its input asks it to end, and lets it remove its unpacked fonts.
                with suppress(OSError):
                    self._process.communicate()
                self._process = None


_printer: _Printer | None = None


@contextmanager
def rendering_apart() -> Iterator[None]:
    """Inside this block, every thread's PDFs are made in a second process."""
    global _printer
    _printer = printer = _Printer()
    try:
        yield
    finally:
        _printer = None
        printer.end()


def render_pdf(html: str) -> bytes:
    """Raises `NoPdf` if there can be none."""
    return _printer.render(html) if _printer else _draw_pdf(html)


def _answer_until_input_ends() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    # A library's own printing must not get among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            html = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(_draw_pdf(html), answers)
            except NoPdf as refusal:
                pickle.dump(refusal.message, answers)
            answers.flush()


if __name__ == "__main__":
    _answer_until_input_ends()
