"""Turns a saved file's bytes into text."""

import codecs

from scorekeeper.game.refusal import Refused


def decode(content: bytes) -> str:
    """UTF-8 or UTF-16 with or without a mark, else Windows' Western encoding; lines end in \\n."""
    encodings = (
        ["utf-16"] if content[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else ["utf-8-sig", "cp1252"]
    )
    for encoding in encodings:
        try:
            return content.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise Refused("This is not a text file.")
