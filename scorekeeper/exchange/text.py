"""Turns a saved file's bytes into text, and text into JSON, and says in plain words what is wrong."""

import re

import jiter

from scorekeeper.game.refusal import Refused

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_WESTERN = ["cp1252", "mac-roman"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
_NOT_TEXT = "This is not a plain text file. If it is a document, save it as plain text first."
_RICH_TEXT = (
    "line 1: This was saved as rich text. In TextEdit, choose Format, then Make Plain Text, and save "
    "it again. In WordPad or Word, save it as plain text."
)
_JSON_FAULTS = {
    "EOF": "The file stops too soon. It was cut short, or a closing bracket is missing",
    "Detected duplicate": "The key here is given twice. Keep one",
    "recursion": "Brackets lie more than 200 deep inside each other",
    "number out of range": "That number is too large",
    "key must be": 'A key in straight double quotes must come here, like "this". Write numbers without commas',
    "expected `,`": "A comma or a closing bracket is missing",
    "expected `:`": "A colon is missing after the key",
    "control character": "Text in quotes must close on its own line, and can't hold a tab",
    "invalid escape": "A backslash in text must be doubled",
    "hex escape": "This text holds a broken letter. Type it again",
    "trailing characters": "There is more after the end. Several games go in one list: [{...}, {...}]",
    "trailing comma": "Remove the comma before the closing bracket",
    "": "This is not JSON: a number, text in straight quotes, true or false must come here. It holds no comments",
}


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
        message = f"line {line:,}: Some letters here can't be read. Save the file again as UTF-8."
        raise Refused(message) from None
    if text.startswith("{\\rtf"):
        raise NotText(_RICH_TEXT)
    return re.sub("\r\r\n|\r\n?|[\u2028\u2029]", "\n", text)


def read_json(text: str) -> object:
    """Repeated keys and NaN are refused. A refusal names its line."""
    if not text.strip():
        raise Refused("The file is empty.")
    try:
        return jiter.from_json(text.encode(errors="replace"), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError as error:
        found = re.search(r"line (\d+) column (\d+)$", str(error))
        fault = next(words for start, words in _JSON_FAULTS.items() if start in str(error))
        raise Refused(f"line {found[1]}, column {found[2]}: {fault}." if found else f"{fault}.") from None
