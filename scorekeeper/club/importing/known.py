"""The games that a season has already, in the forms by which a file's games are recognised."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from scorekeeper.store.models import Change, Game, Player, Seat, Side, new_id

Sides = Sequence[Sequence[str]]

_SAVED = "saved:"
_UNDONE = select(Change.id).where(Change.kind == "import", Change.undone)
_STILL_KNOWN = or_(~Game.binned, Game.import_id.is_(None), Game.import_id.not_in(_UNDONE))


@dataclass(frozen=True, slots=True)
class Mark:
    """A game's date, sides and totals. The sides hold players' ids, name keys or names."""

    date: datetime.date | None
    sides: tuple[tuple[str, ...], ...]
    totals: tuple[int, ...]

    @property
    def table(self) -> object:
        """Who played whom and when, in any order of sides and seats."""
        return self.date, tuple(sorted(self.sides))

    @property
    def result(self) -> object:
        return self.date, tuple(sorted(zip(self.sides, self.totals, strict=True)))

    @property
    def sizes(self) -> list[int]:
        return sorted(map(len, self.sides))

    def order_in(self, other: "Mark") -> list[int]:
        """Where each side stands in another form of the game, whose sides are as many and as large."""
        by_totals = sorted(self.totals) == sorted(other.totals) and sorted(self.sides) != sorted(other.sides)

        def likeness(pair: tuple[int, ...]) -> tuple[int, ...]:
            ours, theirs = self.sides[pair[0]], other.sides[pair[1]]
            same_total = self.totals[pair[0]] == other.totals[pair[1]]
            return len(ours) == len(theirs), by_totals and same_total, len({*ours} & {*theirs}), same_total

        order: dict[int, int] = {}
        for ours, theirs in sorted(product(range(len(self.sides)), repeat=2), key=likeness, reverse=True):
            if ours not in order and theirs not in order.values():
                order[ours] = theirs
        return [order[side] for side in sorted(order)]

    def reordered(self, order: Sequence[int]) -> "Mark":
        return Mark(self.date, tuple(self.sides[at] for at in order), tuple(self.totals[at] for at in order))


def mark_of(date: datetime.date | None, sides: Iterable[Iterable[str]], totals: Iterable[int]) -> Mark:
    return Mark(date, tuple(tuple(sorted(side)) for side in sides), tuple(totals))


@dataclass(eq=False, slots=True)
class Known:
    """A game as it is `now` and, if it was imported, as it came in and as its file wrote it."""

    id: str
    now: Mark
    finished: bool
    binned: bool = False
    imported: Mark | None = None
    written: Mark | None = None
    identity: dict[str, Any] | None = None
    moved_away: bool = False
    tied: bool = False
    """It is of a meeting or has a shared seat, so more hangs on its date and players than a file holds."""

    @property
    def forms(self) -> list[Mark]:
        """How a sheet may still have an imported game: as it came in, or as it has been put right here."""
        if self.binned or not self.imported or self.imported.sizes != self.now.sizes:
            return []
        return [self.imported, self.now]

    def has_had(self, mark: Mark, *, totals: bool = True) -> bool:
        """Whether the date, the sides and the totals are each as they are now, or as they were imported."""
        forms = [form.reordered(self.now.order_in(form)) for form in self.forms] or [self.now]
        results = (
            replace(one, date=mark.date, totals=other.totals) for one, other in product(forms, repeat=2)
        )
        return any(form.date == mark.date for form in forms) and any(
            one.result == mark.result if totals else one.table == mark.table for one in results
        )

    def has_totals_of(self, mark: Mark) -> bool:
        return any(sorted(mark.totals) == sorted(form.totals) for form in (self.now, self.imported) if form)

    @property
    def sheet(self) -> str | None:
        """The same for all the games that came from one growing file."""
        return self.identity.get("sheet") if self.identity else None


def new_sheet(*, saved: bool) -> str:
    """A `Known.sheet` for a file that has not come before. A `saved` one is a saved season or an export."""
    return _SAVED + new_id() if saved else new_id()


def is_saved(sheet: str | None) -> bool:
    return (sheet or "").startswith(_SAVED)


def identity_of(
    date: datetime.date | None, players: Sides, names: Sides, totals: Sequence[int], sheet: str, turn: int
) -> dict[str, Any]:
    """What is stored with an imported game. `turn` counts the file's games of that date and those sides."""
    day = date.isoformat() if date else None
    return {"date": day, "sides": players, "totals": totals, "names": names, "sheet": sheet, "turn": turn}


def known_to_season(session: Session, season_id: str) -> list[Known]:
    """A season's games, and then those that it once had, which its old files still hold."""
    imports = select(Change.id).where(Change.kind == "import", Change.undo["season"].as_string() == season_id)
    moves = select(Change.game_id).where(
        Change.kind == "move", Change.undo["season_id"].as_string() == season_id
    )
    away = known_games(
        session, Game.season_id != season_id, or_(Game.import_id.in_(imports), Game.id.in_(moves))
    )
    for game in away:
        game.moved_away = True
    return known_games(session, Game.season_id == season_id) + away


def known_games(session: Session, *conditions: ColumnElement[bool]) -> list[Known]:
    """In the order in which they came. One in the bin is known too, unless its whole import was undone."""
    wanted = (*conditions, _STILL_KNOWN)
    connection = session.connection()
    columns = select(Game.id, Game.date, Game.finished, Game.binned, Game.import_identity, Game.meeting_id)
    if not (games := connection.execute(columns.where(*wanted).order_by(Game.created_at)).all()):
        return []
    seats = select(Game.id, Side.position, Side.total, Seat.player_id, Seat.credited)
    person = {
        player: into or player for player, into in session.execute(select(Player.id, Player.merged_into_id))
    }
    sides: dict[str, dict[tuple[int, int], list[str]]] = defaultdict(dict)
    sharing_seats = set()
    for game_id, position, total, player, credited in connection.execute(
        seats.join(Game.sides).join(Side.seats).where(*wanted)
    ):
        if credited:
            sides[game_id].setdefault((position, total or 0), []).append(person[player])
        else:
            sharing_seats.add(game_id)

    found = []
    for game_id, date, finished, binned, identity, meeting_id in games:
        seated = sorted(sides[game_id].items())
        now = mark_of(date, (players for _, players in seated), (total for (_, total), _ in seated))
        tied = meeting_id is not None or game_id in sharing_seats
        found.append(known := Known(game_id, now, finished, binned, tied=tied))
        if identity:
            day = datetime.date.fromisoformat(identity["date"]) if identity["date"] else None
            players = ([person.get(player, player) for player in side] for side in identity["sides"])
            known.identity, known.imported = identity, mark_of(day, players, identity["totals"])
            known.written = (
                mark_of(day, identity["names"], identity["totals"]) if "names" in identity else None
            )
    return found
