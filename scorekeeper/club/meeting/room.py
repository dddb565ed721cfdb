"""A meeting's tables as plain values, for pages and sheets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy.orm import Session

from scorekeeper.club.meeting.check_in import who_came
from scorekeeper.club.meeting.meetings import MeetingView, view_meeting
from scorekeeper.club.meeting.seat_plan import Places, Spot, credited_in, places_of, spots
from scorekeeper.club.meeting.seating import wishes_for
from scorekeeper.club.meeting.sittings import Sitting
from scorekeeper.club.meeting.time_up import stopped_by_time
from scorekeeper.club.missing import fetch
from scorekeeper.club.people.roster import person
from scorekeeper.club.play.game_views import GameView, view_game
from scorekeeper.club.play.stored_games import load_game
from scorekeeper.club.season.seasons import SeasonView, view_season
from scorekeeper.club.settings import club_settings
from scorekeeper.game.words import ended
from scorekeeper.league.seating.shapes import is_allowed, shape_in_words, shape_of
from scorekeeper.league.seating.wishes import unmet_wishes
from scorekeeper.store.database import reading
from scorekeeper.store.models import Meeting, Season


@dataclass(frozen=True)
class Sitter:
    """Whoever has a place now. `others` names, by id, those who have had it and are not credited."""

    spot: Spot
    player_id: str
    name: str
    credited: str
    others: dict[str, str]


@dataclass(frozen=True)
class TableView:
    number: int
    game: GameView
    sides: tuple[tuple[Sitter, ...], ...]
    under_way: bool
    substitutes: tuple[str, ...]

    @property
    def names(self) -> list[list[str]]:
        return [[sitter.name for sitter in side] for side in self.sides]

    @property
    def sitters(self) -> list[Sitter]:
        return [sitter for side in self.sides for sitter in side]


@dataclass(frozen=True)
class Room:
    """`tables` are those of the latest sitting, and `other_games` the rest of the meeting's games."""

    meeting: MeetingView
    season: SeasonView
    revision: str
    sitting: int
    stamp: str
    tables: tuple[TableView, ...]
    other_games: tuple[GameView, ...]
    present: frozenset[str]
    warnings: tuple[str, ...]
    undoable: tuple[str, str] | None
    """The id and the summary of the change of seats that Undo would reverse."""
    time_called: bool

    @property
    def locked(self) -> bool:
        return self.meeting.closed or self.season.closed

    @property
    def in_play(self) -> list[TableView]:
        return [table for table in self.tables if table.game.next_round]

    @property
    def begun(self) -> bool:
        return any(table.under_way for table in self.tables)

    @property
    def can_call_time(self) -> bool:
        return any(table.game.stop_after != table.game.next_round for table in self.in_play)

    @property
    def unfinished(self) -> list[GameView]:
        return [game for game in (*self.other_games, *(t.game for t in self.tables)) if game.next_round]

    @property
    def seated(self) -> set[str]:
        return {sitter.player_id for table in self.tables for sitter in table.sitters}

    @property
    def playing(self) -> set[str]:
        return {sitter.player_id for table in self.in_play for sitter in table.sitters}


def get_room(meeting_id: str) -> Room:
    with reading() as session:
        sitting = Sitting(session, meeting := fetch(session, Meeting, meeting_id))
        tables = tuple(_table(session, sitting, number) for number in sitting.plan)
        others = (game for game in sitting.all_games if game not in sitting.games.values())
        change, season = sitting.undoable(), view_season(session.get_one(Season, meeting.season_id))
        return Room(
            meeting=view_meeting(meeting),
            season=season,
            revision=club_settings().revision,
            sitting=sitting.number,
            stamp=sitting.stamp,
            tables=tables,
            other_games=tuple(view_game(session, game) for game in others),
            present=frozenset(who_came(session, meeting_id)),
            warnings=tuple(_warnings(session, sitting, tables, teams=season.as_teams)),
            undoable=(change.id, change.summary) if change else None,
            time_called=bool(stopped_by_time(session, sitting)),
        )


def _table(session: Session, sitting: Sitting, number: int) -> TableView:
    places, name = sitting.plan[number], sitting.name
    sides: list[list[Sitter]] = [[] for _ in places]
    for spot, place in spots({number: places}):
        sitter, credited = place[-1].player_id, credited_in(place)
        others = {turn.player_id: name(turn.player_id) for turn in place if turn.player_id != credited}
        sides[spot.side].append(Sitter(spot, sitting.person(sitter), name(sitter), name(credited), others))
    game, notes = view_game(session, sitting.games[number]), tuple(_comings_and_goings(places, name))
    return TableView(number, game, tuple(map(tuple, sides)), number in sitting.under_way, notes)


def _warnings(
    session: Session, sitting: Sitting, tables: tuple[TableView, ...], *, teams: bool
) -> Iterator[str]:
    """What the seating goes against, for as long as a table could still be changed without a score moving."""
    waiting = [table for table in tables if not table.under_way]
    if not waiting:
        return
    for table in waiting:
        if not is_allowed(shape := shape_of(table.sides), table.game.rules.sides):
            yield f"Table {table.number} plays as {shape_in_words(shape)}, which its rules don't provide for."
    ids = {table.number: [[sitter.player_id for sitter in side] for side in table.sides] for table in tables}
    names = {sitter.player_id: sitter.name for table in tables for sitter in table.sitters}
    movable = {sitter.player_id for table in waiting for sitter in table.sitters}
    by_number = [ids.get(number, []) for number in range(1, max(ids, default=0) + 1)]
    wishes = wishes_for(session, sitting)
    for wish in unmet_wishes(by_number, wishes):
        if movable.issuperset(wish.players):
            yield wish.in_words(names)
    teamless = movable.difference(*wishes.always)
    if teams and any(len(side) > 1 and teamless.issuperset(side) for table in by_number for side in table):
        yield "Some partners were drawn by lot. Swap people into their teams, and later meetings will keep them."


def _comings_and_goings(places: Places, name: Callable[[str], str]) -> Iterator[str]:
    for place in (place for side in places for place in side):
        first = place[0]
        said = (
            [f"{name(first.player_id)} joined in round {first.from_round}."] if first.from_round > 1 else []
        )
        said += [
            f"{name(turn.player_id)} came in for {name(before.player_id)} in round {turn.from_round}."
            for before, turn in pairwise(place)
        ]
        if len(place) > 1:
            said.append(f"The game counts for {ended(name(credited_in(place)))}")
        if said:
            yield " ".join(said)


def substitutes(game_id: str) -> tuple[str, ...]:
    """A sentence or two for each place that a substitute or a latecomer has taken."""
    with reading() as session:
        game = load_game(session, game_id)
        return tuple(_comings_and_goings(places_of(game), lambda player_id: person(session, player_id).name))
