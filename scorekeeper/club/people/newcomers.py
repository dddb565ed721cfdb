"""Adds the people who were said to be new, in one transaction with what they were named for."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from scorekeeper.club.people.players import Roster
from scorekeeper.store.database import writing


@contextmanager
def with_newcomers(names: Iterable[str]) -> Iterator[None]:
    """Inside, these are players of their own even if another once had the name. A refusal adds nobody."""
    with writing() as session:
        roster = Roster(session)
        for name in names:
            if not roster.find(name, former=False):
                roster.add(name)
        yield
