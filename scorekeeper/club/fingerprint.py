"""A short stand-in for a text, where the same text must always give the same id or token."""

import hashlib


def fingerprint(text: str, length: int = 20) -> str:
    """At the usual length it looks like any other id."""
    return hashlib.sha256(text.encode()).hexdigest()[:length]
