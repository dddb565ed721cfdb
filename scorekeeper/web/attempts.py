"""Limits how many wrong links one address may try. Each server process keeps its own count."""

import math
import threading
from time import monotonic

_MOST_WRONG_LINKS = 20
_MINUTES = 5
_MOST_ADDRESSES = 10_000


class Attempts:
    """The same wrong link counts once: a whole hall behind one address may scan last month's card."""

    def __init__(self) -> None:
        self._wrong: dict[str, dict[int, float]] = {}
        self._lock = threading.Lock()

    def minutes_to_wait(self, address: str) -> int:
        with self._lock:
            ends = self._recent(address).values()
            return max(1, math.ceil((min(ends) - monotonic()) / 60)) if len(ends) >= _MOST_WRONG_LINKS else 0

    def failed(self, address: str, token: str) -> None:
        with self._lock:
            wrong = {hash(token): monotonic() + _MINUTES * 60} | self._recent(address)
            self._wrong.pop(address, None)
            self._wrong[address] = wrong
            if len(self._wrong) > _MOST_ADDRESSES:
                del self._wrong[next(iter(self._wrong))]

    def _recent(self, address: str) -> dict[int, float]:
        """When each wrong link stops counting."""
        return {link: end for link, end in self._wrong.get(address, {}).items() if end > monotonic()}
