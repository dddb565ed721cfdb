"""Spares a page from drawing a slow part again while nothing in it has changed."""

from collections.abc import Callable

from flask import current_app


def redrawn_for(name: str, *shown: object, caller: Callable[[], str]) -> str:
    """For `{% call redrawn_for(NAME, ...) %}`. `shown` must be all that the part depends on, and never change."""
    drawings: dict[str, tuple[object, str]] = current_app.extensions.setdefault("fragments", {})
    last = drawings.get(name)
    if last is None or last[0] != shown:
        last = drawings[name] = shown, caller()
    return last[1]
