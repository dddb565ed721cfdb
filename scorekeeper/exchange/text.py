"""Turns a saved file's bytes into text."""

import codecs
import re

from scorekeeper.game.refusal import Refused

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = "This is not a plain text file. If it is a document, save it as plain text first."
_RICH_TEXT = (
    "line 1: This was saved as rich text. In TextEdit, choose Format, then Make Plain Text, and save "
    "it again. In WordPad or Word, save it as plain text."
)
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029")
_PART_UTF8 = re.compile(rb"\xef\xbb\xbf|[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_ANOTHER_SCRIPT = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}")
_OTHER_ENCODINGS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
# What a Mac's accents look like when read as Windows' letters, and the other way round.
_OUT_OF_PLACE = re.compile(
    r"[a-z][À-ÞŽŠŒŸ‘“]|[A-Za-z][ˆ˜‚„†‡‰‹›ƒ•·\ufffd]|[a-z][–—][a-z]|[^\w.][ŽƒÒ][a-z]|[=,\[] ?[Òì]"
)


class NotText(Refused):
    """The file is a document, a picture or the like."""


def decode(content: bytes) -> str:
    """The text, with every line ending in \\n."""
    if "\0" in (text := as_text(content)):
        raise NotText(_NOT_TEXT)
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text


def as_text(content: bytes, *, any_script: bool = False) -> str:
    """Unicode with or without a mark, else Windows' or the Mac's Western encoding.

    With `any_script`, the old encodings of Cyrillic, Greek and others are guessed at, not refused.
    """
    try:
        text = content.decode(_unicode_form(content))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8" or b"\0" in content or content.startswith(b"%PDF-"):
            raise NotText(_NOT_TEXT) from None
        text = (_other_script(content) if any_script else "") or _western(content, error.start)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if text.startswith("%PDF-"):
        raise NotText(_NOT_TEXT)
    if text.startswith("{\\rtf"):
        raise NotText(_RICH_TEXT)
    return text


def _unicode_form(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    if re.match(rb"([^\0]\0){2}", content):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(\0[^\0]){2}", content) else "utf-8"


def _other_script(content: bytes) -> str:
    # Imported late: few files need it, and every command would wait for it.
    from charset_normalizer import from_bytes

    # Detection is unreliable on a few accented names, so it is kept for whole words.
    sample = content[:100_000]
    found = _ANOTHER_SCRIPT.search(sample) and from_bytes(sample, cp_isolation=_OTHER_ENCODINGS).best()
    return content.decode(found.encoding, errors="replace") if found else ""


def _western(content: bytes, first_odd_byte: int) -> str:
    readings = (content.decode(encoding, errors="replace") for encoding in ("cp1252", "mac_roman"))
    text = min(readings, key=lambda reading: len(_OUT_OF_PLACE.findall(reading)))
    if "\ufffd" in text or _PART_UTF8.search(content) or _ANOTHER_SCRIPT.search(content):
        line = len(content[: first_odd_byte + 1].splitlines())
        raise Refused(f"line {line:,}: Some letters here can't be read. Save the file again as UTF-8.")
    return text
