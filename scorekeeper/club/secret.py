"""The key that signs cookies. It is made at the first start, and kept apart from the scores."""

import os
import secrets
from pathlib import Path

from flask import current_app

from scorekeeper.store.database import writing

LENGTH = 64


def secret_key() -> str:
    path = Path(current_app.instance_path) / "secret.key"
    if key := _read(path):
        return key
    # The database's lock keeps two first starts from making two keys.
    with writing():
        if not _read(path):
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_hex(LENGTH // 2))
    return _read(path)


def _read(path: Path) -> str:
    key = path.read_text(encoding="ascii", errors="ignore") if path.exists() else ""
    return key if len(key) >= LENGTH else ""
