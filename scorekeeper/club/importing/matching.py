"""Pairs a file's games with those that the season has: the same game, or one that has changed."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.club.importing.known import Known, Mark, is_saved, mark_of
from scorekeeper.club.importing.sources import Incoming

_MANY = 3


@dataclass(eq=False, slots=True)
class Arrival:
    """A file's game. `mark` is `written` with players' ids for names, once those are settled."""

    game: Incoming
    written: Mark
    mark: Mark
    turn: int
    same: Known | None = None
    changed: Known | None = None
    """The earlier game that this may be a correction of."""
    unheeded: bool = False
    """It is the `same` game with another date or other players, which a file can't give it."""


class Matcher:
    """Each known game stands for one of the file's at most, so two equal games stay two."""

    def __init__(self, games: Sequence[Incoming], known: Sequence[Known]) -> None:
        self._known = known
        self._free = dict.fromkeys(known)
        self.arrivals: list[Arrival] = []
        turns: Counter[object] = Counter()
        for game in games:
            written = mark_of(game.date, game.names, game.score.totals)
            turns[table := written.table] += 1
            self.arrivals.append(Arrival(game, written, written, turns[table]))

    def match_as_written(self) -> dict[str, str]:
        """Finds games by the names in the file, whatever the players are called now. Gives their ids by name."""
        self._pair_same(
            lambda new: new.written.result, lambda old: [old.written.result] if old.written else []
        )
        players: dict[str, str] = {}
        for new in self.arrivals:
            if new.same and (identity := new.same.identity):
                for names, ids in zip(identity["names"], identity["sides"], strict=True):
                    players.update(zip(names, ids, strict=False))
        return players

    def match_players(self, players: dict[str, str]) -> None:
        """Finds the rest, given each name's player."""
        for new in self.arrivals:
            sides = ((players[name] for name in side) for side in new.game.names)
            new.mark = mark_of(new.game.date, sides, new.written.totals)
        for new, old in self._by_id():
            if old.has_had(new.mark) or (old.binned and old.has_totals_of(new.mark)):
                new.same = old
                del self._free[old]
        # A row that was copied to make another game may have taken the id along, so results come first.
        self._pair_same(lambda new: new.mark.result, _results)
        self._pair_edited()
        self._pair_rescored()
        self._pair_relabelled()

    def shared(self) -> Counter[str]:
        """How many of this file's games came in before, by the file that they came from."""
        return Counter(sheet for new in self.arrivals if new.same and (sheet := new.same.sheet))

    def own_sheet(self) -> str | None:
        """The sheet that this is a later form of: the one that it repeats most, or else has mostly changed."""
        sizes = Counter(old.sheet for old in self._known)
        changed = Counter(new.changed.sheet for new in self.arrivals if new.changed)
        repeated = [sheet for sheet, _ in self.shared().most_common()]
        rewritten = [
            sheet
            for sheet, games in changed.most_common()
            if games == sizes[sheet] or games >= max(_MANY, sizes[sheet] / 2)
        ]
        return next((sheet for sheet in (*repeated, *rewritten) if sheet and not is_saved(sheet)), None)

    def alike(self) -> Iterable[tuple[Arrival, Known]]:
        """New games with the very totals of an imported one, but too little else to be called the same."""
        shared = self.shared()
        gone = {
            (tuple(sorted(mark.totals)), part): old
            for old in self._free
            if (mark := old.imported) and not old.binned and (old.sheet in shared or len(mark.sides) > 1)
            for part in (frozenset(mark.sides), *([mark.date] if old.sheet in shared else []))
        }
        for new in self.unpaired() if gone else ():
            totals = tuple(sorted(new.mark.totals))
            if older := gone.get((totals, frozenset(new.mark.sides))) or gone.get((totals, new.mark.date)):
                yield new, older

    def played_again(self) -> Iterable[Arrival]:
        """New games whose sides have a game on that date that is not in this file."""
        tables = {old.now.table for old in self._free if old.now.date and not old.binned}
        return (new for new in self.unpaired() if tables and new.mark.table in tables)

    def missing(self) -> list[Known]:
        """The season's games that this file does not have."""
        return list(self._free)

    def dropped(self) -> list[Known]:
        """The games that came from this file, and have gone from it."""
        shared = self.shared()
        return [old for old in self._free if old.sheet in shared and not (old.binned or old.moved_away)]

    def unpaired(self) -> list[Arrival]:
        return [new for new in self.arrivals if not (new.same or new.changed)]

    def _pair_same(self, key: Callable[[Arrival], object], keys: Callable[[Known], Iterable[object]]) -> None:
        for new, old in self._pairs(lambda new: [key(new)], keys):
            new.same = old

    def _by_id(self) -> list[tuple[Arrival, Known]]:
        free = {old.id: old for old in self._free}
        return [(new, old) for new in self.unpaired() if (old := free.get(new.game.record.id or ""))]

    def _pair_edited(self) -> None:
        """The same id, with other scores, another date or other names."""
        for new, old in self._by_id():
            as_large = new.mark.sizes == old.now.sizes
            if old.binned or not (as_large or old.has_totals_of(new.mark)):
                continue
            del self._free[old]
            if as_large and (not (old.tied or old.moved_away) or old.has_had(new.mark, totals=False)):
                new.changed = old
            else:
                new.same, new.unheeded = old, True

    def _pair_rescored(self) -> None:
        """The same players on the same date are not enough, since they may have played twice."""
        # A sheet that is read by other rules or columns has no total left in common, but has all its tables.
        from_this_file = self._from_this_file(lambda mark: [mark.table] if mark.date else [])

        def totals(mark: Mark, turn: object = None) -> list[object]:
            return [(mark.table, side, turn) for side in zip(mark.sides, mark.totals, strict=True)]

        def turn(old: Known) -> object:
            return (old.identity or {}).get("turn")

        def dated_and_unfinished(old: Known) -> bool:
            return bool(old.now.date) and not old.finished

        self._pair_if(lambda _: True, totals, turn)
        self._pair_if(lambda old: bool(old.now.date) or from_this_file(old), totals, None)
        self._pair_if(from_this_file, lambda mark, turn: [(mark.table, turn)], turn)
        self._pair_if(
            lambda old: dated_and_unfinished(old) or (bool(old.now.date) and from_this_file(old)),
            lambda mark, _: [mark.table],
            None,
        )

    def _pair_relabelled(self) -> None:
        """The very totals of a game that has gone from this file, under another date or another name."""
        from_this_file = self._from_this_file(
            lambda mark: _labels(mark) if mark.date or mark.sides[1:] else _labels(mark)[:1]
        )

        def keys_of(old: Known) -> list[object]:
            return [key for mark in old.forms for key in _labels(mark)] if from_this_file(old) else []

        for new, old in self._pairs(lambda new: _labels(new.mark), keys_of):
            new.changed = old

    def _from_this_file(self, keys: Callable[[Mark], list[object]]) -> Callable[[Known], bool]:
        """A game came from this file if others that came with it are here, or most of them have its `keys`."""
        shared, sizes = self.shared(), Counter(old.sheet for old in self._known)
        here = {key for new in self.unpaired() for key in keys(new.mark)} if self._free else set()
        again = Counter(
            old.sheet for old in self._free if here and old.imported and here.intersection(keys(old.imported))
        )
        most = {sheet for sheet, games in again.items() if sheet and games >= max(_MANY, sizes[sheet] / 2)}

        def from_this_file(old: Known) -> bool:
            # Without dates, two files overlap by chance or by design, so most of the games must be here.
            games = shared[old.sheet or ""]
            return old.sheet in most or (games > 0 and (bool(old.now.date) or 2 * games >= sizes[old.sheet]))

        return from_this_file

    def _pair_if(
        self,
        likely: Callable[[Known], bool],
        keys: Callable[[Mark, object], list[object]],
        turn: Callable[[Known], object] | None,
    ) -> None:
        def keys_of(old: Known) -> list[object]:
            return (
                [key for mark in old.forms for key in keys(mark, turn and turn(old))] if likely(old) else []
            )

        for new, old in self._pairs(lambda new: keys(new.mark, turn and new.turn), keys_of):
            new.changed = old

    def _pairs(
        self, new_keys: Callable[[Arrival], Iterable[object]], old_keys: Callable[[Known], Iterable[object]]
    ) -> Iterable[tuple[Arrival, Known]]:
        unpaired = self.unpaired()
        waiting: dict[object, deque[Known]] = defaultdict(deque)
        for old in self._free if unpaired else ():
            for key in old_keys(old):
                waiting[key].append(old)
        for new in unpaired if waiting else ():
            for key in new_keys(new):
                queue = waiting.get(key)
                while queue and queue[0] not in self._free:
                    queue.popleft()
                if queue:
                    del self._free[queue[0]]
                    yield new, queue.popleft()
                    break


def _labels(mark: Mark) -> list[object]:
    """What is left of a game when its date is changed, and when its names are."""
    return [
        tuple(sorted(zip(mark.sides, mark.totals, strict=True))),
        (mark.date, *sorted(zip(mark.totals, map(len, mark.sides), strict=True))),
    ]


def _results(old: Known) -> list[object]:
    """A game that was corrected here is known by both its results. One played here needs a date to be known."""
    if old.imported:
        return [old.imported.result, old.now.result]
    return [old.now.result] if old.now.date and not old.binned else []
