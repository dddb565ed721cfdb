"""The address that the tablets, and the cards that were printed, have for this laptop."""

from contextlib import suppress
from pathlib import Path

from flask import current_app

from scorekeeper.store.local_state import note_state, read_state


def known_address() -> str:
    return read_state(Path(current_app.instance_path)).address


def note_address(address: str) -> None:
    if address != known_address():
        with suppress(OSError):
            note_state(Path(current_app.instance_path), address=address)
