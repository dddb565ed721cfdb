"""Limits how many wrong links one address may try. Each server process keeps its own count."""

import math
import threading
from time import monotonic

from cachetools import LRUCache, TTLCache

_MOST_WRONG_LINKS = 20
_SECONDS = 5 * 60
_MOST_ADDRESSES = 10_000


class Attempts:
    """The same wrong link counts once: a whole hall behind one address may scan last month's card."""

    def __init__(self) -> None:
        self._wrong: LRUCache[str, TTLCache[int, float]] = LRUCache(_MOST_ADDRESSES)
        self._lock = threading.Lock()

    def minutes_to_wait(self, address: str) -> int:
        with self._lock:
            wrong = self._wrong.get(address)
            ends = [end for link in list(wrong) if (end := wrong.get(link))] if wrong else []
        return max(1, math.ceil((min(ends) - monotonic()) / 60)) if len(ends) >= _MOST_WRONG_LINKS else 0

    def failed(self, address: str, token: str) -> None:
        with self._lock:
            wrong = self._wrong.setdefault(
                address, TTLCache(_MOST_WRONG_LINKS, _SECONDS, lambda: monotonic())
            )
            wrong.setdefault(hash(token), monotonic() + _SECONDS)
