"""A rule set's counts and conditions, as its own table would say them."""

import re
from collections.abc import Mapping

from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import in_round, terms
from scorekeeper.game.words import listed

_BOOKS = ("book", "set", "canasta", "pile", "meld")
_PLURALS = {"bonus": "bonuses", "penalty": "penalties", "foot": "feet", "six": "sixes"} | {
    noun: f"{noun}s" for noun in (*_BOOKS, "three", "3", "deal", "cut", "card", "hand", "joker")
}
_SINGULARS = {many: one for one, many in _PLURALS.items()}
# What may follow the noun that is counted: "books of sevens", "threes caught", "deal (22 cards)".
_AFTER_THE_NOUN = re.compile(
    r" (?=\(|(?:of|in|on|at|for|with|without|never|not|caught|laid|left|held|dealt|\w{3,}ed)\b)|(?=[,:])"
)
_WORD = re.compile(r"\b[^\W\d]{2,}")
LAST_DISCARD = {
    "required": "Your last card must be a discard.",
    "optional": "You may go out with or without a last discard.",
    "forbidden": "Play every card: there is no last discard.",
}
_PASSING = {
    "left": ("Left", "Piles pass to the left"),
    "right": ("Right", "Piles pass to the right"),
    "across": ("Across", "Piles pass across"),
    "left_and_right": ("One left, one right", "One pile passes to the left and one to the right"),
    "none": ("Stay", "Piles stay where they are dealt"),
    "swap": ("Swap", "The two players swap piles"),
    "agreed": ("As agreed", "Nobody sits opposite, so agree which way the piles pass"),
}
PASSING = {way: short for way, (short, _) in _PASSING.items() if way not in ("swap", "agreed")}
"""The ways that a rule set can name."""


def count_in_words(rules: Rules, key: str, count: int, *, more: bool = False) -> str:
    """ "1 book of sevens", "2 more clean books", "2 × Pick up 22". The key may be a condition's sum."""
    if key == "went_out":
        return "going out"
    nouns = [noun_for(rules, term, count) for term in terms(key)]
    names = [noun or rules.label(term) for noun, term in zip(nouns, terms(key), strict=True)]
    return f"{count:,}{' more' if more else ''}{'' if nouns[0] else ' ×'} {listed(names, 'or')}"


def condition_in_words(rules: Rules, condition: Mapping[str, int], *, more: bool = False) -> str:
    """ "3 clean books and 3 dirty books". Empty for a condition that asks for nothing."""
    parts = [count_in_words(rules, key, least, more=more) for key, least in condition.items() if least]
    if len(parts) > 1 and any("+" in key for key, least in condition.items() if least):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)


def passing_in_words(rules: Rules, number: int, players: int | None = None, *, short: bool = False) -> str:
    """Empty where the rules don't say. Two players can only swap, and an odd table has no across."""
    if not rules.deal.passing:
        return ""
    way: str = in_round(rules.deal.passing, number)
    if players == 2 and way != "none":
        way = "swap"
    elif way == "across" and players and players % 2:
        way = "agreed"
    return _PASSING[way][0 if short else 1]


def noun_for(rules: Rules, key: str, count: int) -> str | None:
    """A label as it reads after a count. None for a label that names no thing, such as "Pick up 22"."""
    label = _WORD.sub(lambda word: word[0].lower() if word[0].istitle() else word[0], rules.label(key))
    label = re.sub(r"(?<=\d)['’](?=s\b)", "", label)
    head = _AFTER_THE_NOUN.split(label, maxsplit=1)[0]
    if key in rules.books:
        one, many = _book_nouns(head, rules.words.book.lower())
    elif nouns := _nouns(head):
        one, many = nouns
    else:
        return None
    return (one if count == 1 else many) + label[len(head) :]


def _nouns(head: str) -> tuple[str, str] | None:
    """The singular and the plural of a phrase that ends in its noun. "Dealt 22 cards" counts no cards."""
    last = head.rpartition(" ")[2]
    start = head.removesuffix(last)
    if re.search(r"\b(a|an|the|all|\d\d+)\b", start):
        return None
    if last in _PLURALS:
        return head, start + _PLURALS[last]
    if last in _SINGULARS:
        return start + _SINGULARS[last], head
    if re.search(r"[^\W\dsui]s$", last) and not last.endswith("ies"):
        return re.sub(r"(?:(?<=ch|sh|ss)e)?s$", "", head), head
    return None


def _book_nouns(head: str, book: str) -> tuple[str, str]:
    """A book's label may leave the noun out: "Clean", "Sevens"."""
    stem = head.removesuffix("s")
    if stem.endswith((book, *_BOOKS)):
        return stem, f"{stem}s"
    if stem != head:
        return f"{book} of {head}", f"{book}s of {head}"
    return f"{head} {book}", f"{head} {book}s"
