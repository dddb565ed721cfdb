import re
from pathlib import Path


def test_long_words_break_in_safari_15_0_which_lacks_overflow_wrap_anywhere(app):
    styles = "".join(sheet.read_text() for sheet in Path(app.static_folder, "css").rglob("*.css"))
    rules = re.findall(r"[^{}]*\{[^{}]*overflow-wrap: anywhere[^{}]*\}", styles)
    assert rules
    assert [rule for rule in rules if "word-break: break-word" not in rule] == []
