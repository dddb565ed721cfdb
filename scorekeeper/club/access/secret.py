"""The key that signs cookies. It is made at the first start, and no export or backup holds it."""

import os
import secrets
from pathlib import Path

from flask import current_app

from scorekeeper.store.database import on_sqlite, writing
from scorekeeper.store.models import Setting

_LENGTH = 64


def secret_key() -> str:
    return _from_file(Path(current_app.instance_path) / "secret.key") if on_sqlite() else _from_database()


def _from_database() -> str:
    """The processes of a hosted club may share nothing else. Exports leave this setting out."""
    with writing() as session:
        if (setting := session.get(Setting, "secret_key")) is None:
            session.add(setting := Setting(key="secret_key", value=secrets.token_hex(_LENGTH // 2)))
        return setting.value


def _from_file(path: Path) -> str:
    if key := _read(path):
        return key
    # The database's lock keeps two first starts from making two keys.
    with writing():
        if not _read(path):
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_hex(_LENGTH // 2))
    return _read(path)


def _read(path: Path) -> str:
    key = path.read_text(encoding="ascii", errors="ignore") if path.exists() else ""
    return key if len(key) >= _LENGTH else ""
