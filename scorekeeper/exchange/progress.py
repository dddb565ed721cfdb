"""Lets whoever waits on a long file see how far the work has got."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Item = TypeVar("_Item")
Report = Callable[[str, int, int], None]
"""Is told the step, how much of it is done, and how much there is."""

_EVERY = 500
_report: ContextVar[Report | None] = ContextVar("report", default=None)


@contextmanager
def watching(report: Report) -> Iterator[None]:
    token = _report.set(report)
    try:
        yield
    finally:
        _report.reset(token)


def tracked(step: str, items: Collection[_Item]) -> Iterator[_Item]:
    """The items. A few take no time, and are not reported."""
    report = _report.get() if len(items) > _EVERY else None
    for done, item in enumerate(items):
        if report and done % _EVERY == 0:
            report(step, done, len(items))
        yield item


def draining(step: str, items: list[_Item]) -> Iterator[_Item]:
    """Like `tracked`, but empties the list as it goes, so that each item's memory can be used again."""
    items.reverse()
    return (items.pop() for _ in tracked(step, range(len(items))))
