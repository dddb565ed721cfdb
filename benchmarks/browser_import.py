"""Hands a running server a file to import, as the import pages do, and watches its progress bar."""

import io
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.http_device import HttpDevice

DRAFT = "/imports/benchmark"
POLL_SECONDS = 0.5


def _hand_in(device: HttpDevice, file: Path) -> None:
    boundary, body = encode_multipart(
        {"draft_id": Path(DRAFT).name, "file": FileStorage(io.BytesIO(file.read_bytes()), file.name)}
    )
    status, answer = device.send("/imports", body, f"multipart/form-data; boundary={boundary}")
    assert (status, json.loads(answer)) == (200, {"next": DRAFT})


@contextmanager
def _progress_seen(device: HttpDevice) -> Iterator[set[str]]:
    seen, over = set(), threading.Event()

    def watch() -> None:
        while not over.wait(POLL_SECONDS):
            seen.update(filter(None, [json.loads(device.request(f"{DRAFT}/progress")[1]).get("words")]))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield seen
    finally:
        over.set()
        watcher.join()


def import_in_browser(link: str, file: Path, season: str) -> tuple[float, int]:
    """The seconds to upload, review and store it, and the number of times that the bar moved."""
    device = HttpDevice(link)
    with _progress_seen(HttpDevice(link)) as seen:
        began = time.perf_counter()
        _hand_in(device, file)
        assert device.request(DRAFT)[0] == 200
        status, answer = device.request(DRAFT, {"new_season": season, "rest_are_new": "1", "store": "1"})
        assert (status, json.loads(answer)) == (200, {"next": "/imports/earlier"})
        return time.perf_counter() - began, len(seen)
