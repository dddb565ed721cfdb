"""Notices names that may be one person entered twice. It only asks: the club decides."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from scorekeeper.game.names import alphabetical, tidy_text
from scorekeeper.league.results import in_name_order

_ONE_SLIP = 4
_TWO_SLIPS = 9
"""The lengths from which a word may have one slip of the keys, and two. Ada and Ida are two people."""
_SHORT_FORM = 3
_LETTERS_INDEXED = 12
_PET_ENDING = re.compile("(?<=...)ie$")
"""Dottie is also written Dotty, which is two slips away."""

# First names that one person may go by, where the spelling doesn't show it.
_FAMILIES = """
    margaret peggy peg marge margie maggie meg, marjorie marge marj margie, elizabeth betty betsy beth liz bess,
    dorothy dot dottie, mary molly polly, sarah sally, ann nancy annie, patricia patty patsy trish,
    katherine kathy kate kay kitty, catherine cathy kate kay, kathleen kathy kay, susan sue susie, judith judy,
    deborah debbie, virginia ginny, eleanor ellie nora, florence flo flossie, frances fran frannie,
    rebecca becky, cynthia cindy, sandra sandy, mildred millie, jacqueline jackie, constance connie,
    robert bob bobby rob, william bill billy will, richard dick rick rich, james jim jimmy, john jack johnny,
    charles chuck charlie, edward ed eddie ted ned, theodore ted, henry hank harry, harold hal harry,
    joseph joe, thomas tom tommy, michael mike, david dave, anthony tony, lawrence larry, gerald jerry,
    eugene gene, francis frank, stephen steve, andrew andy, donald don donnie, kenneth ken kenny
"""
_FORMS = [set(family.split()) for family in _FAMILIES.split(",")]
_OTHER_FORMS = {
    name: set().union(*(f for f in _FORMS if name in f)) - {name} for forms in _FORMS for name in forms
}


class _Name(NamedTuple):
    words: list[str]
    letters: str
    in_any_order: list[str]


def similar_names(typed: str, names: Mapping[str, str]) -> list[str]:
    """The ids in `names` (id to name) of the players who may be the one being typed, the nearest first."""
    name = _read(typed)
    near = [
        (_osa().distance(name.letters, other.letters), alphabetical(names[player]), player)
        for player, other in zip(names, map(_read, names.values()), strict=True)
        if _alike(name, other)
    ]
    return [player for *_, player in sorted(near)]


def near_duplicates(names: Mapping[str, str]) -> list[tuple[str, str]]:
    """Pairs of ids that may be one person, in order of name."""
    players = in_name_order(names, names)
    read = [_read(names[player]) for player in players]
    pairs = sorted({(min(pair), max(pair)) for pair in _worth_comparing(read) if pair[0] != pair[1]})
    return [(players[one], players[other]) for one, other in pairs if _alike(read[one], read[other])]


def _worth_comparing(names: Sequence[_Name]) -> Iterator[tuple[int, int]]:
    """The places of every pair that `_alike` could accept, one way round at least, without trying all pairs."""
    places: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for at, name in enumerate(names):
        for key in (
            ("first", name.words[0]),
            ("last", name.words[-1]),
            ("letters", name.letters),
            ("words", *name.in_any_order),
        ):
            places[key].add(at)
    near = _near_words({word for name in names for word in (name.words[0], name.words[-1])})

    @cache
    def like(end: str, word: str) -> set[int]:
        return {
            at for other in near[word] | _OTHER_FORMS.get(word, set()) for at in places.get((end, other), ())
        }

    for at, (words, letters, _) in enumerate(names):
        found = like("first", words[0]) & like("last", words[-1]) if words[1:] else like("first", words[0])
        beginnings = (places.get(("words", *sorted(words[:count])), ()) for count in range(1, len(words) + 1))
        yield from ((at, other) for other in found.union(places["letters", letters], *beginnings))


def _near_words(words: set[str]) -> dict[str, set[str]]:
    """Each word's own beginnings and slips, both ways. Words a slip apart are equal once each has lost a letter."""
    near = defaultdict(set)
    by_remainder: dict[tuple[str, str], set[str]] = defaultdict(set)
    for word in words:
        start, digits = word[:_LETTERS_INDEXED], "".join(_digits(word))
        slips = 2 if len(word) >= _TWO_SLIPS - 2 else 1
        kept = ("".join(some) for lost in range(slips + 1) for some in combinations(start, len(start) - lost))
        others = words.intersection(word[:count] for count in range(1, len(word) + 1))
        for remainder in {*kept, _PET_ENDING.sub("y", word)}:
            others |= by_remainder[remainder, digits]
            by_remainder[remainder, digits].add(word)
        for other in others:
            if _same_word(word, other, 1):
                near[word].add(other)
                near[other].add(word)
    return near


@lru_cache(4096)
def _read(name: str) -> _Name:
    plain = re.sub("['’‘ʼ`]", "", alphabetical(tidy_text(name))[0])
    words = re.sub(r'[-‐‑–.,()"_]', " ", plain).split() or [plain]
    return _Name(words, "".join(words), sorted(words))


def _alike(one: _Name, other: _Name) -> bool:
    if one.letters == other.letters or one.in_any_order == other.in_any_order:
        return True
    short, long = (one.words, other.words) if len(one.words) <= len(other.words) else (other.words, one.words)
    if len(short) == 1:
        # A slip and a missing surname together are too much: Mark is not Mary K.
        if len(long) == 1:
            return _same_word(short[0], long[0], _SHORT_FORM)
        shortened = len(long[-1]) == 1 and len(long[0]) >= _SHORT_FORM and short[0].startswith(long[0])
        return short[0] == long[0] or (shortened and _digits(short[0]) == _digits(long[0]))
    if long[0] in _OTHER_FORMS.get(short[0], set()) and short[-1] == long[-1]:
        return True
    if len(short) < len(long):
        return short == long[: len(short)] or (short[0] == long[0] and _same_word(short[-1], long[-1], 1))
    return all(_same_word(a, b, 1) for a, b in zip(short, long, strict=True))


def _same_word(one: str, other: str, shortest_form: int) -> bool:
    """Whether the words are equal, a slip apart, or a word and its first `shortest_form` or more letters."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if long.startswith(short) and len(short) >= shortest_form:
        return _digits(short) == _digits(long)
    if _PET_ENDING.sub("y", short) == _PET_ENDING.sub("y", long):
        return True
    slips = 2 if len(long) >= _TWO_SLIPS else 1
    if _osa().distance(short, long, score_cutoff=slips) > slips or _digits(short) != _digits(long):
        return False
    return len(long) >= _ONE_SLIP or (len(long) >= _SHORT_FORM and sorted(short) == sorted(long))


def _digits(word: str) -> list[str]:
    return [letter for letter in word if letter.isdigit()]


@cache
def _osa() -> Any:
    """Imported late, since most pages compare no names."""
    from rapidfuzz.distance import OSA

    return OSA
