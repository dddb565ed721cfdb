import re
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.exchange.rule_file import read_rule_file, write_rule_file
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import read_rules
from tests.made_up_rules import in_order, rule_sets

FILE = """name = "Zoë’s café"
rounds = 4
notes = ["Ask “may I?”, then go – it's polite # 1", "Two"]

[cards]
joker = 50
2 = 20
A = 20
8-K = 10
4-7 = 5

[meld]
minimum = [50, 90, 120, 150]
natural_set = true
opened_by = "one_player"

[books.wild]
points = 1500
made_of = "wilds"

[books.clean]
points = 500

[extras.red_threes]
points = -300
most = "players"

[go_out]
bonus = [100, 1000]
needs = { "clean+wild" = 3, wild = 1 }
"""
CLEAN = in_order(read_rules(tomllib.loads(FILE)))


def typed(old, new):
    assert old in FILE
    return FILE.replace(old, new, 1).encode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\u2028"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_form_of_unicode_and_any_line_end_gives_the_same_rules(encoding, line_end):
    assert in_order(read_rule_file(FILE.replace("\n", line_end).encode(encoding))) == CLEAN


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_the_older_western_encodings_keep_their_accents(encoding):
    assert in_order(read_rule_file(FILE.encode(encoding))) == CLEAN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Zoë’s café"', "“Zoë’s café”"),
        ('"Zoë’s café"', '"Zoë’s café”'),
        ('"Zoë’s café"', '“Zoë’s café"  # ours'),
        ('"Zoë’s café"', "„Zoë’s café“"),
        ('"Zoë’s café"', "‘Zoë’s café’"),
        (
            '"Ask “may I?”, then go – it\'s polite # 1", "Two"',
            "“Ask “may I?”, then go – it's polite # 1”, “Two”",
        ),
        ('"Two"', '"""\nTwo\n"""'),
        ('"clean+wild"', "“Clean + Wild”"),
        ('"clean+wild"', "clean + wild"),
        ("rounds = 4", "\u200brounds\u00a0=\u202f4\t"),
        ("-300", "–300"),
        ("-300", "− 300"),
        ("8-K", "8 – k"),
        ("true", "True"),
        ('"players"', '"Players"'),
        ('"one_player"', '"One player"'),
        ('"wilds"', '"WILDS."'),
        ("[books.clean]", "[ Books . Clean ]"),
        ("[go_out]", "[Go out]"),
        ("natural_set", "Natural_Set"),
        ("1500", "1,500"),
        ("1000]", "1,000]"),
        ("50, 90, 120, 150", "50,90,120,150"),
        ("50, 90, 120, 150", "\n 50, # first\n 90, 120,\n 150,\n"),
        ("name =", "```toml\nname ="),
    ],
)
def test_what_has_one_meaning_gives_the_clean_files_rules(old, new):
    assert in_order(read_rule_file(typed(old, new))) == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('café"', "café", 1, "A quote is missing"),
        ('"Zoë’s café"', "Topeka", 1, "text in quotes"),
        ('"Zoë’s café"', r'"C:\Games"', 1, "backslash"),
        ('"Zoë’s café"', r'"\ud800"', 1, "broken letter"),
        ("rounds = 4", "rounds: 4", 2, "key = value"),
        ("rounds = 4", "rounds =", 2, "A value is"),
        ("rounds = 4", "rounds = 4\nROUNDS = 3", 3, "given twice"),
        ("rounds = 4", "rounds = four", 2, "A value is"),
        ("rounds = 4", "rounds = 0", 2, "The least is 1"),
        ('", "Two"', '" "Two"', 3, "A comma or"),
        ("[cards]", "[cards", 5, "[section]"),
        ("[cards]", "cards]", 5, "[section]"),
        ("A = 20", "", 5, "No value is given for A"),
        ("8-K = 10", "8-Z = 10", 9, "is not a card"),
        ("150]", "150", 14, "closing ]"),
        ("[50, 90, 120, 150]", "50, 90", 13, "a list in [ ]"),
        ("[50, 90, 120, 150]", "90,120", 13, "a list in [ ]"),
        ("50, 90, 120, 150", "\n50,\n-90,\n", 13, "minimum, entry 2"),
        ("true", "yes", 14, "true or false"),
        ("natural_set", "natural_sets", 14, 'Did you mean "natural_set"'),
        ("1500", "1.500", 18, "a whole number"),
        ("1500", "1 500", 18, "a whole number"),
        ("1500", '"1500"', 18, "without quotes"),
        ("[books.clean]", "[Books.Wild]", 21, "section is given twice"),
        ("points = 500", "", 21, "books.clean.points: This is missing"),
        ("1000]", "1,500]", 29, "one number or several"),
        ("100, 1000]", "100, 10,500]", 29, '"10,500" could be one number or several'),
        ("100, 1000]", "100,500, 200]", 29, "one number or several"),
        ("100, 1000]", "10,500]", 29, "one number or several"),
        ("wild = 1", "Wlid = 1", 30, 'Did you mean "wild"'),
        ("3, wild", "3 wild", 30, "clean = 2, dirty"),
        ("3, wild", "3,\nwild", 30, "key = value"),
        ("wild = 1 }", "wild = 1 }\ndecks = 5", 31, "belongs at the top"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_gives_the_line_and_the_cause(old, new, line, cause):
    with pytest.raises(Refused, match=f"^line {line}: .*{re.escape(cause)}"):
        read_rule_file(typed(old, new))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"# nothing\n", "holds no rules"),
        (rb"{\rtf1\ansi name = 1}", "Make Plain Text"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\xff", "not a plain text file"),
        (b'{"name": "Topeka"}', "This is JSON"),
        (b"rounds = " + b"9" * 5000, "too long"),
        (b"rounds = " + b"[" * 5000, "too many brackets"),
        (b"a." * 5000 + b"a = 1", "The most is 3,000"),
        (b"key = 1\n" * 3_001, "The most is 3,000"),
        (b"#" * 500_001, "The most is 500 KB"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_file_of_another_kind_is_named_for_what_it_is(content, cause):
    with pytest.raises(Refused, match=cause):
        read_rule_file(content)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.integers(0, len(FILE)), st.integers(0, 3), st.text("\"'“”‘’[]{}=,.#\\\n -_0a\x01", max_size=3))
def test_a_slip_anywhere_is_read_as_standard_toml_reads_it_or_refused(start, cut, slip):
    text = FILE[:start] + slip + FILE[start + cut :]
    try:
        rules = read_rule_file(text.encode())
        standard = tomllib.loads(text)
    except (Refused, tomllib.TOMLDecodeError):
        return
    assert in_order(rules) == in_order(read_rules(standard))


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_any_rule_set_goes_through_a_file_unchanged(rules):
    written = write_rule_file(rules)
    back = read_rule_file(written.encode())
    assert back == rules
    assert in_order(back) == in_order(rules) == in_order(read_rules(tomllib.loads(written)))
