"""Finds the games that were entered once in each copy, and so have different ids."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from scorekeeper.club.joining.matching import Matching, remembered
from scorekeeper.club.safekeeping.whole_club import WholeClub

_Person = Callable[[str], str]


class Twins:
    """Repeats are counted: each game here is the twin of one of theirs at most."""

    def __init__(self, match: Matching) -> None:
        self._match = match
        ours, theirs = match.ours, match.theirs
        self.earlier = {t: o for t, o in remembered(ours, "twins").items() if o in ours.games}
        self.found: dict[str, str] = {}
        spoken_for = theirs.games.keys() | set(self.earlier.values())
        unmatched = sorted(ours.games.keys() - spoken_for, key=lambda game_id: ours.games[game_id]["binned"])
        free = set(unmatched)
        by_result, self._by_players = defaultdict(list), defaultdict(list)
        for game_id in unmatched:
            for result in _results(ours, game_id, ours.person):
                by_result[result].append(game_id)
        for game_id in theirs.in_order():
            if game_id not in ours.games and game_id not in self.earlier:
                alike = (g for result in _results(theirs, game_id, match.person) for g in by_result[result])
                if twin := next((g for g in alike if g in free), None):
                    free.remove(twin)
                    self.found[game_id] = twin
        for game_id in unmatched:
            if game_id in free and not ours.games[game_id]["binned"]:
                self._by_players[frozenset(_sides(ours.credited(game_id), ours.person))].append(game_id)

    def agree(self, their_id: str, our_id: str) -> bool:
        ours, theirs = self._match.ours, self._match.theirs
        here, there = _results(ours, our_id, ours.person), _results(theirs, their_id, self._match.person)
        return next(here) == next(there)

    def look_alike(self, their_id: str) -> str | None:
        """A game here between the same sides, on that day or unfinished, which may be the same game."""
        ours, theirs = self._match.ours, self._match.theirs
        date = theirs.games[their_id]["date"]
        for game_id in self._by_players[frozenset(_sides(theirs.credited(their_id), self._match.person))]:
            if (date and ours.games[game_id]["date"] == date) or not ours.games[game_id]["finished"]:
                return str(game_id)
        return None


def _sides(sides: Iterable[Iterable[str]], person: _Person) -> list[frozenset[str]]:
    return [frozenset(map(person, side)) for side in sides]


def _results(club: WholeClub, game_id: str, person: _Person) -> Iterator[object]:
    """Its date, sides and totals as they are now, and then as they were imported."""
    game = club.games[game_id]
    totals = [side["total"] for side in club.sides[game_id]]
    date = game["date"].isoformat() if game["date"] else None
    yield date, frozenset(zip(_sides(club.credited(game_id), person), totals, strict=True))
    imported = game["import_identity"]
    if imported and all(player in club.players for side in imported["sides"] for player in side):
        yield (
            imported["date"],
            frozenset(zip(_sides(imported["sides"], person), imported["totals"], strict=True)),
        )
