"""A meeting's tables as plain values, for pages and sheets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, pairwise

from scorekeeper.club.meeting.meetings import get_meeting
from scorekeeper.club.meeting.seating import wishes_for
from scorekeeper.club.meeting.sittings import Sitting, Spot
from scorekeeper.club.meeting.time_up import paces, stopped_by_time, time_would_stop
from scorekeeper.club.play.game_views import view_game
from scorekeeper.club.records.game_state import Place, Places, credited_in
from scorekeeper.club.records.games import load_game, places_of
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import person, who_came
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import view_season
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import ended
from scorekeeper.league.pace import Pace
from scorekeeper.league.seating.shapes import is_allowed, shape_in_words, shape_of
from scorekeeper.league.seating.wishes import Wishes, unmet_wishes
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Meeting, Season


class Sitter:
    """Whoever has a place now. `others` names, by id, those who have had it and are not credited."""

    def __init__(self, sitting: Sitting, spot: Spot, place: Place) -> None:
        sitter, credited = place[-1].player_id, credited_in(place)
        self.spot = sitting.key_of(spot)
        self.player_id, self.name = sitting.person(sitter), sitting.name(sitter)
        self.credited_id, self.credited = sitting.person(credited), sitting.name(credited)
        self.others = {
            turn.player_id: sitting.name(turn.player_id) for turn in place if turn.player_id != credited
        }


class TableView:
    def __init__(self, sitting: Sitting, number: int, pace: Pace | None, *, mixed: bool) -> None:
        game = sitting.games[number]
        self.number, self.sitting, self.game = number, sitting.number, view_game(sitting.session, game)
        self.title = f"Table {number}, game {sitting.number}" if mixed else f"Table {number}"
        self.sides = [
            [Sitter(sitting, Spot(number, side, at), place) for at, place in enumerate(places)]
            for side, places in enumerate(sitting.plan[number])
        ]
        self.sitters = [sitter for side in self.sides for sitter in side]
        self.names = [[sitter.name for sitter in side] for side in self.sides]
        self.substitutes = tuple(_comings_and_goings(sitting.plan[number], sitting.name, self.game.rules))
        self.under_way = number in sitting.under_way
        self.held = game in sitting.still_playing
        """It would keep its players if another game were seated."""
        last = game.stop_after or self.game.record.last_round
        self.pace = None if last and last <= game.rounds_counted + 1 else pace
        """None too in a round that is the last anyway."""


class Room:
    """`tables` are those of the latest sitting and any earlier one still in play. `other_games` are the rest."""

    def __init__(self, sitting: Sitting) -> None:
        session, meeting = sitting.session, sitting.meeting
        self.meeting = get_meeting(meeting.id)
        self.season = view_season(session.get_one(Season, meeting.season_id))
        self.locked = meeting.closed or self.season.closed
        self.sitting, self.stamp = sitting.number, sitting.stamp
        self.present = who_came(session, meeting.id)

        self.tables = sorted(_tables(sitting), key=lambda table: (table.number, table.sitting))
        self.in_play = [table for table in self.tables if table.game.next_round]
        shown = {table.game.id for table in self.tables}
        self.other_games = [view_game(session, game) for game in sitting.all_games if game.id not in shown]
        self.unfinished = [
            game for game in (*self.other_games, *(t.game for t in self.tables)) if game.next_round
        ]
        self.held = [table.number for table in self.tables if table.held]

        latest = [table for table in self.tables if table.sitting == sitting.number]
        self.one_game = len(latest) == len(self.tables)
        self.begun = bool(sitting.under_way)
        """It is too late to reseat the latest sitting."""
        self.waiting = [table for table in latest if not table.under_way]
        self.waiting_fours = [table for table in self.waiting if len(table.sitters) == 4]
        self.warnings = tuple(self._warnings(latest, wishes_for(sitting))) if self.waiting else ()

        # An earlier game that is scored on paper is left out, since its people may have moved on.
        self._occupied = [(t, one) for t in self.tables if t in latest or t.held for one in t.sitters]
        self.seated = {sitter.player_id for _, sitter in self._occupied}
        self.playing = {sitter.player_id for table, sitter in self._occupied if table.game.next_round}

        change = sitting.undoable()
        self.undoable = (change.id, change.summary) if change else None
        self.time_called, self.can_call_time = bool(stopped_by_time(sitting)), bool(time_would_stop(sitting))

    def credit_of(self, player_id: str) -> tuple[TableView, Sitter] | None:
        return next(((t, sitter) for t, sitter in self._occupied if sitter.credited_id == player_id), None)

    def _warnings(self, tables: Sequence[TableView], wishes: Wishes) -> Iterator[str]:
        """What the seating goes against, for as long as a table could still be changed without a score moving."""
        for table in self.waiting:
            if not is_allowed(shape := shape_of(table.game.record.sides_in(1)), table.game.rules.sides):
                yield f"Table {table.number} plays as {shape_in_words(shape)}, which its rules don't provide for."
        ids = {
            table.number: [[sitter.player_id for sitter in side] for side in table.sides] for table in tables
        }
        # Where partners change, everyone is everyone's partner once.
        ids |= {
            table.number: [[*chain(*ids[table.number])]] for table in tables if table.game.record.partners
        }
        movable = {sitter.player_id: sitter.name for table in self.waiting for sitter in table.sitters}
        for who, words in unmet_wishes([ids.get(number, []) for number in range(1, max(ids) + 1)], wishes):
            if movable.keys() >= set(who):
                yield f"{' and '.join(sorted(movable[player] for player in who))} {words}"
        teamless, sides = set(movable).difference(*wishes.always), chain(*ids.values())
        if self.season.as_teams and any(len(side) > 1 and teamless.issuperset(side) for side in sides):
            yield "Some partners were drawn by lot. Swap people into their teams, and later meetings will keep them."


def get_room(meeting_id: str) -> Room:
    with reading() as session:
        return Room(Sitting(session, fetch(session, Meeting, meeting_id)))


@contextmanager
def checking_in(meeting_id: str) -> Iterator[Room]:
    """Ticks pass from a draft into the attendance, so whoever reads both must keep them still meanwhile."""
    with writing():
        yield get_room(meeting_id)


def _tables(latest: Sitting) -> Iterator[TableView]:
    earlier, pace = [each for each in latest.in_play() if each.number != latest.number], paces(latest)
    for sitting in (*earlier, latest):
        for number, game in sitting.games.items():
            if sitting is latest or not game.finished:
                yield TableView(sitting, number, pace.get(game.id), mixed=bool(earlier))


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
