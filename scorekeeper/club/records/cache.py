"""Caches a slow query's answers until something in the club changes."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from scorekeeper.club.records.settings import club_settings
from scorekeeper.store.database import db

_Question = ParamSpec("_Question")
_Answer = TypeVar("_Answer")


def until_a_change(
    most: int = 1, revision: Callable[[], Hashable] = club_settings
) -> Callable[[Callable[_Question, _Answer]], Callable[_Question, _Answer]]:
    """Keeps up to `most` of a query's answers, by its arguments. They are shared, so nobody may change one."""

    def key(*args: object, **kwargs: object) -> Hashable:
        # Read first, the revision is never newer than the answer that is kept under it.
        return hashkey(db.engine, revision(), *args, **kwargs)

    def caching(ask: Callable[_Question, _Answer]) -> Callable[_Question, _Answer]:
        # Screens that ask together wait for one of them to do the work.
        from_cache = cached(LRUCache(most), key, condition=threading.Condition())(ask)

        @wraps(ask)
        def answer(*args: _Question.args, **kwargs: _Question.kwargs) -> _Answer:
            # What a transaction sees may never be committed, and it must not wait while it holds a lock.
            return ask(*args, **kwargs) if db.session().in_transaction() else from_cache(*args, **kwargs)

        return answer

    return caching
