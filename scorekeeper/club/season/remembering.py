"""Spares a slow question about a season from being answered again while nothing has changed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from flask import current_app

from scorekeeper.club.season.seasons import SeasonView
from scorekeeper.club.settings import club_settings
from scorekeeper.store.database import db

_Answer = TypeVar("_Answer")


def until_a_change(ask: Callable[[SeasonView], _Answer]) -> Callable[[SeasonView], _Answer]:
    """Only the last answer is kept. It is shared, so nobody may change it."""

    @wraps(ask)
    def answer(season: SeasonView) -> _Answer:
        # What a transaction sees may never be committed.
        if db.session().in_transaction():
            return ask(season)
        answers: dict[object, tuple[object, _Answer]] = current_app.extensions.setdefault("answers", {})
        # Read first, the revision is never newer than the answer that is kept under it.
        asked, last = (season, club_settings().revision), answers.get(ask)
        if last is None or last[0] != asked:
            last = answers[ask] = asked, ask(season)
        return last[1]

    return answer
