"""The players in a cell: "Ada & Ben" is two, and "Mary Ann" and "Sandy" are one each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.exchange.sheets.numbers import refuse_error
from scorekeeper.game import limits
from scorekeeper.game.names import alphabetical, name_key
from scorekeeper.game.refusal import quoted

_BETWEEN = re.compile(r"(?i),? (?:and|with|w/|-|–) |,? ?[&/+;] ?")
_SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv)\.?")


class Players:
    """Splits cells into names. It remembers each cell, so a doubt is reported once."""

    def __init__(self, choices: Choices, warnings: list[str]) -> None:
        self._commas = choices.commas
        self._warnings = warnings
        self._warned = False
        self._known: dict[tuple[str, bool], tuple[str, ...]] = {}

    def split(self, text: str, place: Place, *, team: bool) -> tuple[str, ...]:
        """`team` says that the cell's heading leads one to expect several players."""
        if (text, team) not in self._known:
            refuse_error(text, place)
            names = self._split(text, place, team)
            if len(names) > limits.PLAYERS_ON_A_SIDE:
                raise place.refusal(f"{quoted(text)} has more than {limits.PLAYERS_ON_A_SIDE} players.")
            whole = not all(any(letter.isalpha() for letter in name) for name in names)
            self._known[text, team] = (text,) if whole else tuple(names)
        return self._known[text, team]

    def _split(self, text: str, place: Place, team: bool) -> list[str]:
        parts = [part.strip() for part in _BETWEEN.split(text)]
        if self._commas == "surname" or "," not in text:
            return parts
        if self._commas is None:
            if all(part.count(",") == 1 for part in parts) and (len(parts) > 1 or not team):
                return parts
            if len(parts) == 1 and len(_at_commas(text)) > 1 and not self._warned:
                self._warned = True
                self._warnings.append(f"{place}: {quoted(text)} was read as partners, not as one name.")
        return [name for part in parts for name in _at_commas(part)]


def _at_commas(text: str) -> list[str]:
    names: list[str] = []
    for part in map(str.strip, text.split(",")):
        if names and _SUFFIX.fullmatch(part):
            names[-1] += f", {part}"
        elif part:
            names.append(part)
    return names


def player_heading(text: str) -> str:
    """ "Ada" from "Ada's score"."""
    return re.sub(r"(?i)(['’]s)?[ _](scores?|points|pts)$", "", text)


@lru_cache(maxsize=256)
def keys_of(players: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(name_key, players))


def keys_in(cell: str) -> frozenset[str]:
    return keys_of(tuple(_BETWEEN.split(cell[:500])))


def best_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each spelling, the one to keep: the commonest that has both capitals and small letters."""
    counts = Counter(names)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        best.setdefault(name_key(name), name)
    return {name: best[name_key(name)] for name in counts}


def look_alikes(names: Iterable[str]) -> list[list[str]]:
    """The groups of names that differ only in their accents or punctuation."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(names):
        groups["".join(filter(str.isalnum, alphabetical(name)[0])) or name].append(name)
    return [group for group in groups.values() if len(group) > 1]
