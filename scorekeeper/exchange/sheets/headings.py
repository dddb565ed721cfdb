"""The words that people put at the top of a column, or at the start of a row."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.exchange.sheets.dates import MONTHS, date_within
from scorekeeper.exchange.sheets.roles import tally_keys
from scorekeeper.game.rules import Rules

_ORDINALS = "first second third fourth fifth sixth seventh eighth"
_NUMBERS = {
    word: str(number)
    for words in (_ORDINALS, "one two three four five six seven eight")
    for number, word in enumerate(words.split(), 1)
}
_SIDES = {
    "winner": "winner winners winning w",
    "loser": "loser losers losing l",
    "opponent": "opponent opponents opp opps opposing against vs versus",
    "1": "we us our home ns north south a",
    "2": "they them their away visitor visitors ew east west b",
    "3": "c",
    "4": "d",
}
_MARKS = {word: mark for mark, words in _SIDES.items() for word in words.split()}
_ROUND = r"(?:round|rnd|rd|r|hand|h|deal)"
_GAME = r"(?:game|gm|g|week|wk|w|match|session|meeting|night|day)"
_ID = r"(?: (?:id|no|num|number|nr))?"
_MONTHS = "|".join(f"{month[:3]}|{month}" for month in MONTHS).lower()

# The first pattern that is found in a heading says what it is.
_KINDS = [
    (kind, re.compile(pattern))
    for kind, pattern in (
        ("player", r"^\d place$"),
        ("year", r"^(year|yr)$"),
        ("running", r"\b(running|cumulative|cum|so far|to date|ytd|subtotal|sub total)\b"),
        (
            "aside",
            r"\b(avg|ave|average|averages|mean|median|rank|ranking|place|position|pos|standings?|notes?|"
            r"comments?|remarks?|wins|losses|ties|best|highest|lowest|worst|margin|diff|difference|spread|pct|"
            r"percent|dealer|scorer|scorekeeper|host|hostess|location|venue|where|phone|email|paid|dues|prize|"
            r"games|weeks|attendance|season|year|meld needed|minimum|handicap|seat|lead|behind)\b"
            r"|^(top|high|low)( score| game)?$|^(won|lost|w|l|w l|result|time|played|gp|id|no|number|meld|pot)$"
            r"|^partner (score|points)$",
        ),
        ("date", r"\b(date|dates|datum|fecha|when|played on|timestamp|week of)\b|^day$"),
        ("round", rf"^{_ROUND}s?{_ID}$"),
        ("round_score", rf"\b{_ROUND} \d+\b|^\d+ {_ROUND}\b"),
        ("table", rf"^(table|tbl|tab){_ID}$"),
        ("meeting", rf"^(week|wk|session|meeting|night|month){_ID}$"),
        ("game", rf"^{_GAME}{_ID}$"),
        ("game_score", rf"\b{_GAME} \d+\b|^\d+ {_GAME}\b|^({_MONTHS})( \d+)?$"),
        ("total", r"\b(total|totals|tot|ttl|sum|final|overall)\b"),
        ("score", r"\b(score|scores|points|pts|point)\b"),
        ("surname", r"^(last name|surname|family name|last|lastname)$"),
        ("partner", r"\b(partners?|teammate|mate)\b|^with$"),
        ("player", r"\b(player|name|member|who|person|firstname)\b|^p \d$"),
        ("team", r"\b(teams?|side|pair|couple|partnership|players|names|members)\b"),
        ("part", r"\b(bonus|bonuses|books|cards|base|basic|count|canastas)\b"),
        ("penalty", r"\b(penalty|penalties|minus|deductions?)\b"),
    )
]
_SUMMARY = re.compile(
    r"(.* (?:sub)?totals?|totals? (?:for|of|by)\b.*)|"
    r"(?:(?:grand|sub|round|hand|game|season|final|running|team|weekly|daily|table|club) ?)?"
    r"(?:(totals?|tot|sum|final|score)|avg|averages?|mean|median|rank|place|wins|losses|winners?|games|"
    r"top|peak|high|highest|maximum|low|lowest|minimum|worst|best|count|difference|margin|notes?)"
    r"(?: (?:scores?|points|pts|played|game|so far))?|"
    r"(?:average|avg) (?:for|of|by|per)\b.*|attendance|(?:(?:number|no|total) )?(?:of )?players(?: present)?"
)
_SYNONYMS = {
    "clean": "clean|natural|pure|red|closed red",
    "dirty": "dirty|mixed|unnatural|black|impure",
    "wild": "wild|wild card",
    "sevens": "seven|7",
    "fives": "five|5",
    "red_threes": "red 3",
    "black_threes": "black 3",
    "melded": "melded|meld|meld point|melded point|card|card point|card count|card value|card score|count|"
    "card on table|on table|table point|card played|card melded|point on table|board|point melded|laid down",
    "left": "left|card left|left in hand|in hand|card in hand|caught|card caught|point left|leftover|"
    "left over|"
    "unplayed|minus|penalty|deduction|remaining|card remaining|point in hand|held|negative|unplayed card",
    "went_out": "went out|out|going out|go out|gone out|out bonus|going out bonus|go out bonus|out 1",
    "adjustment": "adjustment|adj|adjust|correction",
}


class Heading(NamedTuple):
    """`kind` is "" for unknown words. `marks` may tell which side a column is for, the likeliest first."""

    kind: str
    marks: tuple[str, ...]
    words: str

    @property
    def number(self) -> int:
        """The round's number, in a heading such as "Team 2, round 3"."""
        found = re.search(rf"\b{_ROUND} (\d+)", self.words) or re.search(r"(\d+)", self.words)
        return int(found[1]) if found else 0


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:100]))
    spaced = re.sub(r"(?<=\d)(st|nd|rd|th)\b|['’]s\b", "", spaced.casefold())
    return [_NUMBERS.get(word, word) for word in re.findall(r"[0-9]+|[^\W\d_]+", spaced)]


@lru_cache(maxsize=20_000)
def read_heading(text: str) -> Heading:
    words = " ".join(_words(text))
    if date_within(text):
        return Heading("game_score", (), words)
    kind = next((kind for kind, pattern in _KINDS if pattern.search(words)), "")
    if text == "#" or "%" in text:
        kind = "aside"
    marked = re.sub(rf"\b{_ROUND} \d+|^1 name$", "", words)
    marks = [_MARKS.get(word, word) for word in marked.split() if word in _MARKS or word.isdigit()]
    if team := re.search(r"\b(?:team|side) (\d+|[a-d])\b", words):
        marks.insert(0, _MARKS.get(team[1], team[1]))
    return Heading(kind, tuple(marks), words)


def is_side_label(text: str) -> bool:
    """ "We", "They", "Team 1": a heading for a side that does not say who was on it."""
    return bool(re.fullmatch(r"we|they|us|them|(team|side) (\d|[a-d])", " ".join(_words(text))))


@lru_cache(maxsize=20_000)
def summary_kind(text: str) -> str:
    """ "total" or "other" for the label of a row that sums up the rows above it, and "" for any other."""
    found = _SUMMARY.fullmatch(" ".join(_words(text)))
    return "" if not found else "total" if found[1] or found[2] else "other"


@lru_cache(maxsize=20_000)
def round_number(text: str) -> int | None:
    """The number in "3", "Round 3", "3rd hand" or "R3 (120)"."""
    words = " ".join(_words(re.sub(r"\.0+$", "", text)))
    pattern = rf"{_ROUND} (\d+)\b.*|(\d+)(?: {_ROUND}\b.*)?|(\d) \d+(?: pts| points| meld)?"
    found = re.fullmatch(pattern, words)
    return int(found[1] or found[2] or found[3]) if found and not re.search(r"\d[,.]\d\d|^-", text) else None


def _gist(text: str) -> str:
    words = re.sub(r"\b(threes|treys?)\b", "3", " ".join(_words(text)))
    words = re.sub(r"\b(team|side) (\d|[a-d])\b|\b(we|they|no|num|number|of|the|s)\b", "", words)
    kept = [word for word in words.split() if not re.fullmatch(r"(book|canasta|pile)s?", word)]
    return " ".join(word if word == "minus" or word == "bonus" else word.removesuffix("s") for word in kept)


def tally_keys_by(rules: Rules) -> Callable[[str], str]:
    """Gives the tally key that a heading names, or "". A rule set's own keys and labels come before any synonym."""
    keys = tally_keys(rules)
    known = {word: key for key in keys for word in _SYNONYMS.get(key, "").split("|")}
    for key in rules.extras:
        for card in rules.threes_counted_by(key):
            known.setdefault(f"{card.spoken.split()[0]} 3", key)
    known |= {_gist(text): key for key in keys for text in (key, rules.label(key))}
    known.pop("", None)

    def tally_key(text: str) -> str:
        gist = _gist(re.sub(r"\(.*\)|[x×@] ?-?\d+$", "", text[:100]))
        return known.get(gist) or known.get(re.sub(r" (point|pt|count|caught)$", "", gist), "")

    return tally_key
