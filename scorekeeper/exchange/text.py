"""Turns a saved file's bytes into text."""

import re

from scorekeeper.game.refusal import Refused

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_WESTERN = ["cp1252", "mac-roman"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
_NOT_TEXT = "This is not a plain text file. If it is a document, save it as plain text first."
_RICH_TEXT = (
    "line 1: This was saved as rich text. In TextEdit, choose Format, then Make Plain Text, and save "
    "it again. In WordPad or Word, save it as plain text."
)


class NotText(Refused):
    """The file is a document, a picture or the like."""


def decode(content: bytes) -> str:
    """The text, with every line ending in \\n."""
    # Imported late: most commands read no file.
    import chardet

    # Offered every script, chardet takes a lone "Núñez" for Chinese and "Ibáñez" for Greek.
    offered = _UNICODE + _WESTERN + (_OTHER_SCRIPTS if re.search(rb"[\x80-\xff]{4}", content) else [])
    encoding = chardet.detect(content, include_encodings=offered, max_bytes=len(content) + 1)["encoding"]
    if encoding is None or content.startswith(b"%PDF-"):
        raise NotText(_NOT_TEXT)
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        line = len(content[: error.start + 1].splitlines())
        raise Refused(
            f"line {line:,}: Some letters here can't be read. Save the file again as UTF-8."
        ) from None
    if text.startswith("{\\rtf"):
        raise NotText(_RICH_TEXT)
    return re.sub("\r\r\n|\r\n?|[\u2028\u2029]", "\n", text)
