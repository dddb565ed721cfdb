"""Puts right what two changes, each sound in its own copy, make wrong together."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.all_games import each_game
from scorekeeper.club.records.game_state import NO_MEETING
from scorekeeper.club.records.games import change_game
from scorekeeper.club.records.roster import PERSON_ID, mark_present, who_came
from scorekeeper.club.records.rule_sets import rules_of, version_of
from scorekeeper.club.transfer.merging.copies import MERGE
from scorekeeper.club.transfer.merging.records import RecordMerge
from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import quoted
from scorekeeper.game.rules import read_rules
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Attendance, Game, Meeting, Player, RuleSet, Season, Seat, Side
from scorekeeper.store.stamps import stamp

_NAMED: dict[str, Any] = {"players": Player, "seasons": Season, "rule_sets": RuleSet}


def flatten_merges(session: Session) -> None:
    """Each copy may have merged the other's kept player into someone else, or the two into each other."""
    players = {player.id: player for player in session.scalars(select(Player).order_by(Player.id))}
    for player in players.values():
        path = [player.id]
        while (into := players[path[-1]].merged_into_id) and into not in path:
            path.append(into)
        kept = min(path[path.index(into) :]) if into else path[-1]
        for one in path:
            players[one].merged_into_id = None if one == kept else kept


def mend(session: Session, records: RecordMerge, meetings: set[str]) -> Iterator[str]:
    """Yields a note for each mend that a person would notice. `meetings` are those that changed, or whose games did."""
    for kind, key, holder in records.clashes:
        if kind != "meetings":
            yield _rename(session, kind, key, holder)
            continue
        # A season has one meeting a date.
        for game in each_game(session, session.scalars(select(Game.id).where(Game.meeting_id == key)).all()):
            summary = "Moved the game to the other copy's meeting of that day"
            change_game(session, game, MERGE, summary, meeting_id=holder)
        mark_present(session, holder, dict.fromkeys(who_came(session, key), True))
        session.execute(delete(Attendance).where(Attendance.meeting_id == key))
        session.execute(delete(Meeting).where(Meeting.id == key))
        meetings.add(holder)
    yield from _seat_games(session, meetings)
    for key in records.removed_meetings:
        # One copy removed it. It stays if the other has put something in it.
        uses = (select(one.meeting_id).where(one.meeting_id == key) for one in (Game, Attendance))
        if any(map(session.scalar, uses)):
            stamp(session, [("meetings", key, "id")])
        else:
            session.connection().execute(delete(Meeting).where(Meeting.id == key))
    yield from _part_two_people(session)


def _part_two_people(session: Session) -> Iterator[str]:
    """Two who sat in one game are two people, whatever a copy that lacked the game took them for."""
    seated = select(Side.game_id, PERSON_ID.label("person")).join(Side.seats).join(Seat.player)
    twice = seated.where(Seat.credited).group_by(Side.game_id, "person").having(func.count() > 1)
    for game_id, person in session.execute(twice).all():
        there = select(Player).join(Seat).join(Side).where(Side.game_id == game_id, Seat.credited)
        players, kept = session.scalars(there.where(PERSON_ID.in_([person]))), session.get_one(Player, person)
        for player in sorted(players, key=lambda player: (player.id != person, player.id))[1:]:
            player.merged_into_id = None
            yield f"{player.name} and {kept.name} sat in the same game, so they are two players again."


def _rename(session: Session, kind: str, key: str, holder: str) -> str:
    """Gives a record whose name another has a name of its own."""
    row = session.get_one(model := _NAMED[kind], key)
    rules = rules_of(session, row.version_id) if model is RuleSet else None
    old, taken = (rules or row).name, set(session.scalars(select(model.name_key)))
    names = (f"{old[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    row.name_key = name_key(name := next(one for one in names if name_key(one) not in taken))
    if rules:
        row.former_version_ids = [*row.former_version_ids, row.version_id]
        row.version_id = version_of(session, read_rules(rules.as_data() | {"name": name}))
    else:
        row.name = name
    # If the other copy gave the name to the other record, that is then asked about.
    stamp(session, [(kind, holder, "name_key")])
    return f"The file has another {quoted(old)}, which is {quoted(name)} here."


def _seat_games(session: Session, meetings: set[str]) -> Iterator[str]:
    """At these meetings, each game is of its meeting's date, and has a table of its own."""
    query = select(Game, Meeting.date).join(Meeting).where(Meeting.id.in_(meetings))
    sittings: dict[object, list[Game]] = defaultdict(list)
    for game, held in session.execute(query.order_by(Game.created_at, Game.id)).all():
        if game.date != held:
            summary = "Took the game out of its meeting, which has another date"
            change_game(session, game, MERGE, summary, **NO_MEETING)
            yield f"A game of {day(game.date)} keeps that date, though its meeting is dated {day(held)}."
        elif game.table_number and not game.binned:
            sittings[game.meeting_id, game.sitting].append(game)
    for sitting in sittings.values():
        for at, game in enumerate(sitting):
            if any(other.table_number == game.table_number for other in sitting[:at]):
                free = 1 + max(other.table_number or 0 for other in sitting)
                change_game(session, game, MERGE, f"Moved the game to table {free}", table_number=free)
