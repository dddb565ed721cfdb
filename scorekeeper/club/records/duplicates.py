"""The one check against counting a game twice, which every way in goes through.

A game is the same as a stored one, or is like one and has to be asked about, or is new. Each stored score stands for
one arriving score at most, so two equal games stay two.
"""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.known_games import KnownGame, Mark, known_games
from scorekeeper.club.records.roster import every_name
from scorekeeper.game.record import Round, line_up
from scorekeeper.game.refusal import Refused
from scorekeeper.game.tally import Tally
from scorekeeper.store.models import Game, RoundVersion
from scorekeeper.store.rows import batches

_MOST_TRIED = 50
_DAYS_TO_FINISH = 14
_DAYS_MISDATED = 3
_BY_CHANCE = 10
"""Without a date, up to one score in this many may equal another of its player's by chance."""

_Keys = Callable[[Mark], Iterable[Hashable]]
_SeatKey = Callable[[Mark, str], Hashable]
_Fits = Callable[[KnownGame, KnownGame], bool]
_BySeat = dict[KnownGame, set[tuple[KnownGame, str]]]


class Undecided(Refused):
    """A game is like one that is stored, and only a person can say whether it is that game."""


class CountsTwice(Refused):
    """A game can't come out of the bin, since it has been entered again."""


class Duplicate(NamedTuple):
    game: KnownGame
    matches: Sequence[KnownGame]
    """Several, where each has the scores of some of its players."""
    certain: bool

    @property
    def same_shape(self) -> bool:
        return len(self.matches) == 1 and self.matches[0].now.sizes == self.game.now.sizes

    @property
    def can_correct(self) -> bool:
        """One player's score can't take the place of a whole finished game."""
        lost = {player for old in self.matches if old.finished for player in old.now.scores}
        return self.same_shape or not self.game.now.alone or lost <= self.game.now.scores.keys()

    @property
    def same_figures(self) -> bool:
        """Whether someone has the very same score in both, which a second game of the same people does not give."""
        scores = self.game.now.scores.items()
        return any(scores & form.scores.items() for old in self.matches for form in old.forms)

    def correction(self) -> tuple[list[int], set[str]]:
        """For one of the same shape: which of the new sides is each stored one, and the parts that stay as they are.

        What was put right here, and not in the file, stays. So do the date and the seats of a meeting's game.
        """
        new, old = self.game.now, self.matches[0]
        order, keeps = old.now.order_in(new), set()
        if old.imported and old.imported.sizes == old.now.sizes:
            came = old.imported.reordered(old.now.order_in(old.imported))
            if keeps := came.differences(old.now) - came.differences(new.reordered(came.order_in(new))):
                order = came.order_in(new)
        fixed = {"date", "players"} if old.meeting_id else set() if new.date else {"date"}
        return order, keeps | (fixed & old.now.differences(new.reordered(order)))


def find_duplicates(
    session: Session, games: Sequence[KnownGame], known: Sequence[KnownGame], same_file: Collection[str] = ()
) -> list[Duplicate | None]:
    """One for each of `games`. `same_file` has the ids of earlier imports of the file that they come from."""
    search = _Search(games, known)
    search.find_the_same(session)
    search.find_the_like(same_file)
    return [search.found.get(game) for game in games]


def require_not_counted(
    session: Session, returning: ColumnElement[bool], *others_are: ColumnElement[bool]
) -> None:
    """For games that are about to come out of the bin."""
    games = known_games(session, returning)
    others = known_games(session, ~Game.binned, *others_are) if games else []
    for duplicate in filter(None, find_duplicates(session, games, others)):
        if duplicate.same_figures:
            words = duplicate.matches[0].in_words(every_name(session))
            raise CountsTwice(f"That would count twice, since this is here as well: {words}.")


class _Search:
    def __init__(self, games: Sequence[KnownGame], known: Sequence[KnownGame]) -> None:
        self.found: dict[KnownGame, Duplicate] = {}
        self._games, self._known = games, known
        self._by_id = {old.id: old for old in known}
        # A game that was put in the bin stays there when its file comes again. Any other counts for nothing.
        self._free = dict.fromkeys(old for old in known if old.scored and (old.imported or not old.binned))
        self._whole: set[KnownGame] = set()
        self._seats: set[tuple[KnownGame, str]] = set()

    def find_the_same(self, session: Session) -> None:
        def here(new: KnownGame, old: KnownGame) -> bool:
            return not old.elsewhere and (old.finished or not new.finished)

        for fits in (lambda new, old: old.id == new.id and here(new, old), here):
            self._pair(lambda mark: [mark.result], fits, certain=True)
        self._pair_by_tallies(session)
        self._free = dict.fromkeys(old for old in self._free if not old.binned)
        alone = self._by_seat(_dated_score, lambda new, old: new.now.alone and here(new, old), every=True)
        self._take_seats(alone, certain=True)

    def find_the_like(self, same_file: Collection[str]) -> None:
        """The strongest likeness is tried first."""
        earlier = (old.import_id for one in self.found.values() for old in one.matches)
        related = {*same_file, *filter(None, earlier)}

        def of_this_file(_: KnownGame, old: KnownGame) -> bool:
            return old.import_id in related

        for new in self._games:
            if new not in self.found and (old := self._by_id.get(new.id)) and old not in self._whole:
                self._take(new, old, certain=old.binned or not (new.scored or old.scored))
        self._pair(lambda mark: [mark.result] if mark.date or not mark.alone else [])
        self._pair(lambda mark: _side_totals(mark, mark.date) if mark.date else [])
        self._pair(lambda mark: [] if mark.alone else [tuple(sorted(mark.totals))], _share_a_date_or_player)
        self._take_seats(self._by_seat(_dated_score))
        self._pair(lambda mark: [] if mark.alone else _side_totals(mark), _one_is_undated)
        self._pair_by_score_alone()
        self._pair(lambda mark: [(mark.date, mark.table)] if mark.date else [])
        self._pair(lambda mark: [*_side_totals(mark), (mark.date, mark.totals)], of_this_file)
        self._pair(lambda mark: [] if mark.date else [mark.table], of_this_file)
        self._pair(lambda mark: [mark.table], _was_played_on)
        self._take_seats(self._by_seat(lambda mark, one: mark.date and (mark.date, one), _may_be_one_game))
        self._take_seats(self._by_seat(_score, _may_be_misdated))

    def _unpaired(self) -> list[KnownGame]:
        return [new for new in self._games if new.scored and new not in self.found]

    def _take(self, new: KnownGame, old: KnownGame, *, certain: bool) -> None:
        self.found[new] = Duplicate(new, [old], certain)
        self._free.pop(old, None)
        self._whole.add(old)

    def _pair(self, keys: _Keys, fits: _Fits = lambda *_: True, *, certain: bool = False) -> None:
        """Whole games that have a key in common."""
        unpaired, waiting = self._unpaired(), defaultdict[Hashable, deque[KnownGame]](deque)
        for old in self._free if unpaired else ():
            for key in {key for form in old.forms for key in keys(form)}:
                waiting[key].append(old)
        for new in unpaired if waiting else ():
            for queue in filter(None, (waiting.get(key) for key in keys(new.now))):
                while queue and queue[0] not in self._free:
                    queue.popleft()
                tried = islice(queue, _MOST_TRIED)
                if match := next((old for old in tried if old in self._free and fits(new, old)), None):
                    self._take(new, match, certain=certain)
                    break

    def _pair_by_tallies(self, session: Session) -> None:
        """Other rules give the same tallies other totals."""
        tables = {(new.now.date, new.now.table) for new in self._unpaired() if new.rounds}
        ids = [old.id for old in self._free if tables and (old.now.date, old.now.table) in tables]
        stored: dict[str, dict[int, Round]] = defaultdict(dict)
        versions = select(RoundVersion.game_id, RoundVersion.number, RoundVersion.tallies)
        for some in batches(ids):
            query = versions.where(RoundVersion.game_id.in_(some)).order_by(RoundVersion.serial)
            for game_id, number, tallies in session.execute(query):
                stored[game_id][number] = tuple(map(Tally.from_data, tallies or ()))
        waiting = defaultdict(list)
        for old_id, rounds in stored.items():
            if not (old := self._by_id[old_id]).elsewhere:
                waiting[_figures(old, [rounds[number] for number in sorted(rounds)])].append(old)
        for new in self._unpaired() if waiting else ():
            same = waiting.get(_figures(new, new.rounds)) if new.rounds else None
            if same and (same[0].finished or not new.finished):
                self._take(new, same.pop(0), certain=True)

    def _by_seat(self, key: _SeatKey, fits: _Fits = lambda *_: True, *, every: bool = False) -> _BySeat:
        """Player by player, since a grid of scores and a list of tables can hold the same games."""
        unpaired, waiting = self._unpaired(), defaultdict(list)
        for old in self._known if unpaired else ():
            if old.scored and not old.binned and old not in self._whole:
                for seat in {key(form, player) for form in old.forms for player in form.scores}:
                    waiting[seat].append(old)
        waiting.pop(None, None)
        found, taken = {}, set(self._seats)
        for new in unpaired if waiting else ():
            seats: set[tuple[KnownGame, str]] = set()
            for player in new.now.scores:
                tried = islice(waiting.get(key(new.now, player), ()), _MOST_TRIED)
                free = ((old, player) for old in tried if (old, player) not in taken and fits(new, old))
                seats.update(islice(free, 1))
            if len(seats) >= (len(new.now.scores) if every else 1):
                found[new] = seats
                taken |= seats
        return found

    def _take_seats(self, found: _BySeat, *, certain: bool = False) -> None:
        for new, seats in found.items():
            matches = sorted({old for old, _ in seats}, key=lambda old: old.id)
            self.found[new] = Duplicate(new, matches, certain)
            self._seats |= seats
            for old in matches:
                self._free.pop(old, None)

    def _pair_by_score_alone(self) -> None:
        """A player's score may come again by chance. A whole table's don't, nor do many of a sheet's."""
        found = self._by_seat(_score, _either_has_opponents, every=True)
        covered = Counter(old for seats in found.values() for old, _ in seats)
        for new, seats in found.items():
            if not new.now.alone or all(covered[old] == len(old.now.scores) for old, _ in seats):
                self._take_seats({new: seats})
        found = self._by_seat(_score, _undated_score, every=True)
        if _BY_CHANCE * len(found) >= min(len(self._unpaired()), len(self._free)):
            self._take_seats(found)


def _score(mark: Mark, player: str) -> Hashable:
    return player, mark.scores[player]


def _dated_score(mark: Mark, player: str) -> Hashable:
    return mark.date and (mark.date, player, mark.scores[player])


def _side_totals(mark: Mark, *more: object) -> list[Hashable]:
    return [(mark.table, side, total, *more) for side, total in zip(mark.sides, mark.totals, strict=True)]


def _figures(game: KnownGame, rounds: Sequence[Round]) -> Hashable:
    theirs = defaultdict(list)
    for number, tallies in enumerate(rounds, 1):
        for together, tally in zip(line_up(game.partners, len(tallies), number), tallies, strict=False):
            for at in together:
                theirs[at].append((number, tally.as_data()))
    sides = ((side, json.dumps(theirs[at], sort_keys=True)) for at, side in enumerate(game.now.sides))
    return game.now.date, frozenset(sides)


def _share_a_date_or_player(new: KnownGame, old: KnownGame) -> bool:
    same_day = new.now.date is not None and new.now.date == old.now.date
    return same_day or not new.now.scores.keys().isdisjoint(old.now.scores)


def _either_has_opponents(new: KnownGame, old: KnownGame) -> bool:
    return not (old.elsewhere or (new.now.alone and old.now.alone))


def _one_is_undated(new: KnownGame, old: KnownGame) -> bool:
    return not (old.elsewhere or (new.now.date and old.now.date))


def _was_played_on(new: KnownGame, old: KnownGame) -> bool:
    """One of the two is unfinished, and the other may be that game played to its end."""
    return new.finished != old.finished and not old.elsewhere and _days_apart(new, old) <= _DAYS_TO_FINISH


def _may_be_misdated(new: KnownGame, old: KnownGame) -> bool:
    """A grid's column may be headed with the day that it was typed."""
    return (new.now.alone or old.now.alone) and 0 < _days_apart(new, old) <= _DAYS_MISDATED


def _days_apart(new: KnownGame, old: KnownGame) -> int:
    return abs((new.now.date - old.now.date).days) if new.now.date and old.now.date else 0


def _may_be_one_game(new: KnownGame, old: KnownGame) -> bool:
    """Of two games that a player has on one date."""
    shared = new.now.scores.keys() & old.now.scores.keys()
    played_on = not (new.finished and old.finished) and 2 * len(shared) > len(new.now.scores)
    return new.now.alone or old.now.alone or played_on


def _undated_score(new: KnownGame, old: KnownGame) -> bool:
    undated = [game.now.date is None for game in (new, old)]
    return all(undated) if old.elsewhere else any(undated)
