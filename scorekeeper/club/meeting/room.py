"""A meeting's tables as plain values, for pages and sheets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy.orm import Session

from scorekeeper.club.meeting.meetings import MeetingView, view_meeting
from scorekeeper.club.meeting.seating import wishes_for
from scorekeeper.club.meeting.sittings import Sitting, spots
from scorekeeper.club.meeting.time_up import paces, stopped_by_time, time_would_stop
from scorekeeper.club.play.game_views import GameView, view_game
from scorekeeper.club.records.game_state import Places, credited_in
from scorekeeper.club.records.games import load_game, places_of
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import person, who_came
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import SeasonView, view_season
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import ended
from scorekeeper.league.pace import Pace
from scorekeeper.league.seating.shapes import is_allowed, shape_in_words, shape_of
from scorekeeper.league.seating.wishes import unmet_wishes
from scorekeeper.store.database import reading
from scorekeeper.store.models import Meeting, Season


@dataclass(frozen=True)
class Sitter:
    """Whoever has a place now. `others` names, by id, those who have had it and are not credited."""

    spot: str
    player_id: str
    name: str
    credited: str
    credited_id: str
    others: dict[str, str]


@dataclass(frozen=True)
class TableView:
    number: int
    sitting: int
    title: str
    """Says which game it is while the room holds tables of more than one."""
    game: GameView
    sides: tuple[tuple[Sitter, ...], ...]
    under_way: bool
    held: bool
    """It would keep its players if another game were seated."""
    substitutes: tuple[str, ...]

    @property
    def names(self) -> list[list[str]]:
        return [[sitter.name for sitter in side] for side in self.sides]

    @property
    def sitters(self) -> list[Sitter]:
        return [sitter for side in self.sides for sitter in side]


@dataclass(frozen=True)
class Room:
    """`tables` are those of the latest sitting and any earlier one still in play. `other_games` are the rest."""

    meeting: MeetingView
    season: SeasonView
    sitting: int
    stamp: str
    tables: tuple[TableView, ...]
    other_games: tuple[GameView, ...]
    present: frozenset[str]
    warnings: tuple[str, ...]
    undoable: tuple[str, str] | None
    """The id and the summary of the change of seats that Undo would reverse."""
    time_called: bool
    can_call_time: bool
    paces: dict[str, Pace | None]

    def advice(self, game: GameView) -> Pace | None:
        """There is none in a round that is the last anyway."""
        lasts = (game.stop_after, game.record.last_round)
        is_last = any(last and last <= len(game.score.rounds) + 1 for last in lasts)
        return None if is_last else self.paces.get(game.id)

    @property
    def locked(self) -> bool:
        return self.meeting.closed or self.season.closed

    @property
    def in_play(self) -> list[TableView]:
        return [table for table in self.tables if table.game.next_round]

    @property
    def begun(self) -> bool:
        """Whether it is too late to reseat the latest sitting."""
        return any(table.under_way for table in self.tables if table.sitting == self.sitting)

    @property
    def waiting(self) -> list[TableView]:
        """The tables whose sides can still be changed."""
        return [table for table in self.tables if table.sitting == self.sitting and not table.under_way]

    @property
    def waiting_fours(self) -> list[TableView]:
        return [table for table in self.waiting if len(table.sitters) == 4]

    @property
    def one_game(self) -> bool:
        return all(table.sitting == self.sitting for table in self.tables)

    @property
    def held(self) -> list[int]:
        return [table.number for table in self.tables if table.held]

    @property
    def _occupied(self) -> list[TableView]:
        """Leaves out an earlier game that is scored on paper, since its people may have moved on."""
        return [table for table in self.tables if table.sitting == self.sitting or table.held]

    def credit_of(self, player_id: str) -> tuple[TableView, Sitter] | None:
        return next(((t, s) for t in self._occupied for s in t.sitters if s.credited_id == player_id), None)

    @property
    def unfinished(self) -> list[GameView]:
        return [game for game in (*self.other_games, *(t.game for t in self.tables)) if game.next_round]

    @property
    def seated(self) -> set[str]:
        return {sitter.player_id for table in self._occupied for sitter in table.sitters}

    @property
    def playing(self) -> set[str]:
        return {s.player_id for table in self._occupied if table.game.next_round for s in table.sitters}


def get_room(meeting_id: str) -> Room:
    with reading() as session:
        sitting = Sitting(session, meeting := fetch(session, Meeting, meeting_id))
        earlier = [each for each in sitting.in_play() if each.number != sitting.number]
        shown = [
            (each, n) for each in reversed(earlier) for n, game in each.games.items() if not game.finished
        ]
        shown = sorted([*shown, *((sitting, n) for n in sitting.games)], key=lambda table: table[1])
        tables = tuple(_table(session, each, number, bool(earlier)) for each, number in shown)
        others = (game for game in sitting.all_games if all(game.id != table.game.id for table in tables))
        change, season = sitting.undoable(), view_season(session.get_one(Season, meeting.season_id))
        return Room(
            meeting=view_meeting(meeting),
            season=season,
            sitting=sitting.number,
            stamp=sitting.stamp,
            tables=tables,
            other_games=tuple(view_game(session, game) for game in others),
            present=frozenset(who_came(session, meeting_id)),
            warnings=tuple(_warnings(session, sitting, tables, teams=season.as_teams)),
            undoable=(change.id, change.summary) if change else None,
            time_called=bool(stopped_by_time(session, sitting)),
            can_call_time=bool(time_would_stop(sitting)),
            paces=paces(session, meeting),
        )


def _table(session: Session, sitting: Sitting, number: int, mixed: bool) -> TableView:
    places, name, person = sitting.plan[number], sitting.name, sitting.person
    sides: list[list[Sitter]] = [[] for _ in places]
    for spot, place in spots({number: places}):
        sitter, credited = place[-1].player_id, credited_in(place)
        others = {turn.player_id: name(turn.player_id) for turn in place if turn.player_id != credited}
        key = spot.key(sitting.number if sitting.number < sitting.latest else None)
        sides[spot.side].append(
            Sitter(key, person(sitter), name(sitter), name(credited), person(credited), others)
        )
    game = view_game(session, sitting.games[number])
    notes = tuple(_comings_and_goings(places, name, game.rules))
    title = f"Table {number}, game {sitting.number}" if mixed else f"Table {number}"
    under_way, held = number in sitting.under_way, sitting.games[number] in sitting.still_playing
    return TableView(number, sitting.number, title, game, tuple(map(tuple, sides)), under_way, held, notes)


def _warnings(
    session: Session, sitting: Sitting, shown: Sequence[TableView], *, teams: bool
) -> Iterator[str]:
    """What the seating goes against, for as long as a table could still be changed without a score moving."""
    tables = [table for table in shown if table.sitting == sitting.number]
    waiting = [table for table in tables if not table.under_way]
    if not waiting:
        return
    for table in waiting:
        if not is_allowed(shape := shape_of(table.game.record.sides_in(1)), table.game.rules.sides):
            yield f"Table {table.number} plays as {shape_in_words(shape)}, which its rules don't provide for."
    ids = {table.number: [[sitter.player_id for sitter in side] for side in table.sides] for table in tables}
    names = {sitter.player_id: sitter.name for table in tables for sitter in table.sitters}
    movable = {sitter.player_id for table in waiting for sitter in table.sitters}
    by_number = [ids.get(number, []) for number in range(1, max(ids, default=0) + 1)]
    wishes = wishes_for(sitting)
    for wish in unmet_wishes(by_number, wishes):
        if movable.issuperset(wish.players):
            yield wish.in_words(names)
    teamless = movable.difference(*wishes.always)
    if teams and any(len(side) > 1 and teamless.issuperset(side) for table in by_number for side in table):
        yield "Some partners were drawn by lot. Swap people into their teams, and later meetings will keep them."


def _comings_and_goings(places: Places, name: Callable[[str], str], rules: Rules) -> Iterator[str]:
    for place in (place for side in places for place in side):
        first, said = place[0], []
        if first.from_round > 1:
            said.append(f"{name(first.player_id)} joined in {rules.round_name(first.from_round)}.")
        said += [
            f"{name(turn.player_id)} came in for {name(before.player_id)} in {rules.round_name(turn.from_round)}."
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
        rules = rules_of(session, game.rule_version_id)
        return tuple(_comings_and_goings(places_of(game), lambda who: person(session, who).name, rules))
