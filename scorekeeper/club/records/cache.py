"""Spares a slow question from being answered again while nothing in the club has changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from flask import current_app

from scorekeeper.club.records.settings import Settings, club_settings
from scorekeeper.store.database import db

_Question = ParamSpec("_Question")
_Answer = TypeVar("_Answer")


def until_a_change(most: int = 1) -> Callable[[Callable[_Question, _Answer]], Callable[_Question, _Answer]]:
    """Keeps up to `most` of a query's answers, by its arguments. They are shared, so nobody may change one."""

    def keeping(ask: Callable[_Question, _Answer]) -> Callable[_Question, _Answer]:
        @wraps(ask)
        def answer(*args: _Question.args, **kwargs: _Question.kwargs) -> _Answer:
            # What a transaction sees may never be committed.
            if db.session().in_transaction():
                return ask(*args, **kwargs)
            kept: dict[object, tuple[Settings, dict[object, Any]]]
            kept = current_app.extensions.setdefault("answers", {})
            # Read first, the revision is never newer than an answer that is kept under it.
            now, question = club_settings(), (args, *kwargs.items())
            then, answers = kept.get(ask, (None, {}))
            if then != now or (question not in answers and len(answers) >= most):
                answers = {}
                kept[ask] = now, answers
            if question not in answers:
                answers[question] = ask(*args, **kwargs)
            found: _Answer = answers[question]
            return found

        return answer

    return keeping
