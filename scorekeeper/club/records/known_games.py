"""Games in the short form by which one is recognized when it comes again."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord, LineUp, Round
from scorekeeper.game.scoring import GameScore, score_game
from scorekeeper.reports.figures import day, points
from scorekeeper.store.models import Change, Game, Player, Seat, Side

_PARTS = ("date", "players", "scores")
_FEW = 900
_UNDONE = select(Change.id).where(Change.kind == "import", Change.undone)
_STILL_KNOWN = or_(~Game.binned, Game.import_id.is_(None), Game.import_id.not_in(_UNDONE))


class Mark(NamedTuple):
    """A game's date, sides and totals. The sides hold players' ids, or the name keys of people who have none."""

    date: datetime.date | None
    sides: tuple[tuple[str, ...], ...]
    totals: tuple[int, ...]

    @property
    def table(self) -> tuple[tuple[str, ...], ...]:
        """Who played whom, in any order of sides and seats."""
        return tuple(sorted(self.sides))

    @property
    def result(self) -> Hashable:
        return self.date, tuple(sorted(zip(self.sides, self.totals, strict=True)))

    @property
    def scores(self) -> dict[str, int]:
        return {player: total for side, total in zip(self.sides, self.totals, strict=True) for player in side}

    @property
    def sizes(self) -> list[int]:
        return sorted(map(len, self.sides))

    @property
    def alone(self) -> bool:
        """Whether its opponents are unknown."""
        return len(self.sides) == 1

    def order_in(self, other: "Mark") -> list[int]:
        """Where each side stands in another form of the game, whose sides are as many and as large."""
        by_totals = sorted(self.totals) == sorted(other.totals) and self.table != other.table

        def likeness(pair: tuple[int, ...]) -> tuple[int, ...]:
            ours, theirs = self.sides[pair[0]], other.sides[pair[1]]
            same_total = self.totals[pair[0]] == other.totals[pair[1]]
            return len(ours) == len(theirs), by_totals and same_total, len({*ours} & {*theirs}), same_total

        order: dict[int, int] = {}
        for ours, theirs in sorted(product(range(len(self.sides)), repeat=2), key=likeness, reverse=True):
            if ours not in order and theirs not in order.values():
                order[ours] = theirs
        return [order[side] for side in sorted(order)]

    def differences(self, other: "Mark") -> set[str]:
        return {part for part, ours, its in zip(_PARTS, self, other, strict=True) if ours != its}

    def reordered(self, order: Sequence[int]) -> "Mark":
        return Mark(self.date, tuple(self.sides[at] for at in order), tuple(self.totals[at] for at in order))


def mark_of(date: datetime.date | None, sides: Iterable[Iterable[str]], totals: Iterable[int]) -> Mark:
    return Mark(date, tuple(tuple(sorted(side)) for side in sides), tuple(totals))


def imported_mark(identity: Mapping[str, Any], into: Mapping[str, Any], by: str = "sides") -> Mark:
    """From a game's `import_identity`, by its "sides" (ids, some since merged `into` others) or its "names"."""
    date = datetime.date.fromisoformat(identity["date"]) if identity["date"] else None
    sides = ((into.get(one, one) for one in side) for side in identity[by])
    return mark_of(date, sides, identity["totals"])


@dataclass(eq=False, slots=True)
class KnownGame:
    """A stored game, or one that is on its way in."""

    id: str
    now: Mark
    finished: bool
    scored: bool = True
    rounds: Sequence[Round] = ()
    """Of a game on its way in."""
    partners: list[LineUp] | None = None
    imported: Mark | None = None
    """As it came in, which is how its file still has it after a fix here."""
    binned: bool = False
    season_id: str = ""
    elsewhere: bool = False
    """It is of another season than the one that the games go to, and never was of that one."""
    meeting_id: str | None = None
    import_id: str | None = None
    import_identity: dict[str, Any] | None = None

    @property
    def forms(self) -> list[Mark]:
        return [self.now, self.imported] if self.imported and self.imported != self.now else [self.now]

    def in_words(self, names: Mapping[str, str]) -> str:
        sides = (side_name(sorted(names[one] for one in side)) for side in self.now.sides)
        result = ", ".join(map("{} {}".format, sides, map(points, self.now.totals)))
        return f"{day(self.now.date)}: {result}{'' if self.finished else ', not finished'}"


def arriving(record: GameRecord, person: Callable[[str], str], score: GameScore | None = None) -> KnownGame:
    """`person` gives the id for a name."""
    score = score or score_game(record)
    mark = mark_of(record.date, (map(person, side) for side in record.sides), score.totals)
    return KnownGame(record.id or "", mark, score.finished, score.has_score, record.rounds, record.partners)


def like_any(games: Sequence[KnownGame]) -> ColumnElement[bool]:
    """A condition that spares a few dated games the comparison with a whole club's."""
    totals = {total for game in games for total in game.now.totals}
    dates = {game.now.date for game in games if game.now.date}
    sharing = select(Side.game_id).where(Side.total.in_(totals))
    return ~Game.binned & or_(Game.date.in_(dates), Game.id.in_(sharing), Game.finished.is_(False))


def known_games(session: Session, *conditions: ColumnElement[bool]) -> list[KnownGame]:
    """In the order in which they came, and then those in the bin, unless their whole import was undone."""
    wanted, connection = (*conditions, _STILL_KNOWN), session.connection()
    columns = select(Game.id, Game.date, Game.finished, Game.binned, Game.season_id, Game.meeting_id)
    columns = columns.add_columns(Game.import_id, Game.import_identity, Game.partners)
    if not (games := connection.execute(columns.where(*wanted).order_by(Game.binned, Game.created_at)).all()):
        return []
    if len(games) <= _FEW:
        # Given the conditions again, the database would go through every seat of the club.
        wanted = (Game.id.in_([game.id for game in games]),)
    merged = select(Player.id, Player.merged_into_id).where(Player.merged_into_id.is_not(None))
    into = dict(session.execute(merged).all())
    seats = select(Game.id, Side.position, Side.total, Seat.player_id).join(Game.sides).join(Side.seats)
    sides: dict[str, dict[tuple[int, int | None], list[str]]] = defaultdict(dict)
    for game_id, position, total, player in connection.execute(seats.where(*wanted, Seat.credited)):
        sides[game_id].setdefault((position, total), []).append(into.get(player) or player)
    found = []
    for game in games:
        stored, seated = game._asdict(), sorted(sides[game.id].items())
        totals = [total for (_, total), _ in seated]
        now = mark_of(stored.pop("date"), (side for _, side in seated), (total or 0 for total in totals))
        imported = game.import_identity and imported_mark(game.import_identity, into)
        found.append(KnownGame(now=now, scored=None not in totals, imported=imported, **stored))
    return found
