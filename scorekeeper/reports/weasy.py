"""WeasyPrint, loaded late and allowed to read nothing but the app's own static files."""

import atexit
import io
import mimetypes
import os
import sys
import threading
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from scorekeeper.folders import STATIC
from scorekeeper.game.refusal import Refused, quoted

# The fonts are shared, and renders are quicker one at a time than side by side.
_renderer = threading.Lock()


class NoPdf(Refused):
    """No PDF could be made, so the browser has to print. Most Windows laptops lack Pango, which draws the text."""


@cache
def _weasyprint() -> Any:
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


def draw_pdf(html: str) -> bytes:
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
