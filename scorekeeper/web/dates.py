"""Reads the date in a page's address."""

import datetime

from flask import abort


def date_in(text: str | None) -> datetime.date | None:
    """None if there is none. One that can't be read is a page that doesn't exist."""
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        abort(404)
