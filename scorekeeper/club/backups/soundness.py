"""What must be true of a club beyond its schema. A file is held to it, and so is the database by `check`."""

import datetime
import hashlib
import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.all_games import each_game, game_in_words, record_today, revisions
from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.damage import cast_doubt
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.games import as_stored, latest_versions, load_game, places_of, recount_game
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import Final
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game import limits
from scorekeeper.game.names import tidy_name
from scorekeeper.game.record import Round, line_up, read_partners, read_round
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.rules import read_rules
from scorekeeper.game.tally import whole_number
from scorekeeper.game.words import counted
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.reports.printing import PAPERS
from scorekeeper.store.database import club_folder, on_sqlite, reading, writing
from scorekeeper.store.models import Change, Game, Player, RuleSet, RuleVersion, Season, Setting
from scorekeeper.store.rows import as_plain, read_rows
from scorekeeper.store.scratch import Scratch, checked_rows
from scorekeeper.store.sqlite_files import damage_in, opened


@dataclass(frozen=True)
class _Identity:
    date: datetime.date | None
    sides: list[list[str]]
    totals: list[int]
    names: list[list[str]] = field(default_factory=list)
    sheet: str = ""
    turn: int = 0


_RANKING, _PATTERN, _IDENTITY = TypeAdapter(Ranking), TypeAdapter(MeetingPattern), TypeAdapter(_Identity)
_FINAL = TypeAdapter(Final)


@dataclass
class Checked:
    """`miscounted` describes, by id, the games whose cached totals were wrong. `unsound` has the faulty rows' ids."""

    games: int = 0
    faults: tuple[str, ...] = ()
    unsound: set[str] = field(default_factory=set)
    miscounted: dict[str, str] = field(default_factory=dict)


def check_copy(copy: Scratch) -> Checked:
    """In the copy, tallies are tidied as a save would tidy them, and cached totals are put right."""
    with copy.session() as session:
        games = list(revisions(session, binned_too=True))
        checked = Checked(len(games))
        for model in (RuleVersion, RuleSet, Player, Season, Setting, Change):
            for row in session.scalars(select(model)):
                _passes(session, row, checked)
        # A game can't be read without sound rules and players.
        for game in each_game(session, [] if checked.faults else games):
            if _passes(session, game, checked) and recount_game(session, game):
                checked.miscounted[game.id] = game_in_words(record_today(session, game))
    return checked


def _passes(session: Session, row: Any, checked: Checked) -> bool:
    try:
        _check(session, row)
    except Refused as refusal:
        key = row.key if isinstance(row, Setting) else row.id
        checked.faults += (f"{row.__tablename__}, {quoted(key)}: {refusal.message}",)
        checked.unsound.add(key)
        return False
    return True


def _check(session: Session, row: object) -> None:
    match row:
        case RuleVersion():
            read_rules(row.content)
            digest = hashlib.sha256(json.dumps(row.content).encode()).hexdigest()
            _require(digest == row.digest, "These rules have changed since they were saved.")
        case RuleSet():
            former, known = row.former_version_ids, set(session.scalars(select(RuleVersion.id)))
            all_there = _is_texts(former) and set(former) <= known
            _require(all_there, "An earlier version of these rules is missing.")
        case Player():
            _player(session, row)
        case Season():
            _season(row)
        case Setting(key="paper"):
            _require(row.value in PAPERS, "This is not a paper size.")
        case Change():
            _require(not isinstance(row.undo, list), "What undoes it can't be read.")
            _last_round((row.undo or {}).get("stop_after"))
        case Game():
            _game(session, row)


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Refused(fault)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, str) for entry in value)


def _player(session: Session, row: Player) -> None:
    _require(_is_texts(row.former_names), "The former names are not a list of names.")
    for name in (row.name, *row.former_names):
        tidy_name(name)
    into = row.merged_into_id and session.get_one(Player, row.merged_into_id)
    _require(not (into and into.merged_into_id), "The player is merged into one who is merged too.")


def _season(row: Season) -> None:
    tidy_name(row.name)
    _require(row.honors is None or _is_texts(row.honors), "Its honors are not a list of names.")
    _settings_of(_RANKING, row.ranking, "ranking")
    if row.pattern:
        _settings_of(_PATTERN, row.pattern, "meeting days")
    if final := row.final:
        _require(row.closed, "It is open, yet has a record of its closing.")
        _settings_of(_FINAL, final, "record of closing")
        known = set(final["merged"].values()) <= final["names"].keys()
        _require(known, "Its record of closing names a player who is missing.")
        for name in final["names"].values():
            tidy_name(name)


def _read_as(adapter: TypeAdapter[Any], given: Any, fault: str) -> Any:
    try:
        return adapter.validate_json(json.dumps(given), strict=True)
    except ValidationError:
        raise Refused(fault) from None


def _settings_of(adapter: TypeAdapter[Any], given: Any, what: str) -> None:
    fault = f"Its {what} can't be read."
    _require(asdict(_read_as(adapter, given, fault)).keys() >= given.keys(), fault)


def _last_round(number: object) -> None:
    possible = number is None or (type(number) is int and 0 <= number <= limits.ROUNDS)
    _require(possible, "Its last round is not a round's number.")


def _game(session: Session, game: Game) -> None:
    sides = game.sides
    _require(1 <= len(sides) <= limits.SIDES, f"A game has from 1 to {limits.SIDES} sides.")
    _require([side.position for side in sides] == list(range(len(sides))), "One of its sides is missing.")
    _last_round(game.stop_after)
    _seats(game)
    with within("partners"):
        read_partners(game.partners, list(map(len, places_of(game))))
    if game.import_identity is not None:
        # Its players need not be on the roster: one who was added by mistake can be taken off again.
        fault = "The note of how it was imported can't be read."
        known = _read_as(_IDENTITY, game.import_identity, fault)
        _require(len(known.sides) == len(known.totals) == len(known.names or known.sides), fault)
    given = [whole_number(s.given_total, limits.GAME_POINTS) for s in sides if s.given_total is not None]
    _require(len(given) in (0, len(sides)), "Only some of its sides have a total.")
    _rounds(session, game)


def _seats(game: Game) -> None:
    for side in game.sides:
        seats = side.seats
        places = {seat.position for seat in seats}
        credited = Counter(seat.position for seat in seats if seat.credited)
        _require(1 <= len(places) <= limits.PLAYERS_ON_A_SIDE, "A side has no players, or too many.")
        _require(credited == dict.fromkeys(places, 1), "Each seat must count for exactly one player.")
    counted_seats = (seat for side in game.sides for seat in side.seats if seat.credited)
    players = [seat.player.merged_into_id or seat.player_id for seat in counted_seats]
    _require(len(set(players)) == len(players), "One player has two seats.")


def _rounds(session: Session, game: Game) -> None:
    versions, latest = game.versions, latest_versions(game)
    in_turn = [version.serial for version in versions] == list(range(1, len(versions) + 1))
    _require(in_turn, "One of its saves is missing.")
    rules = rules_of(session, game.rule_version_id)
    saves: Counter[int] = Counter()
    for version in versions:
        number, tallies = version.number, version.tallies
        saves[number] += 1
        with within(f"round {number}"):
            _require(1 <= number <= limits.ROUNDS, "There can be no such round.")
            _require(version.version == saves[number], "One of its versions is missing.")
            if tallies is not None:
                sides = len(line_up(game.partners, len(game.sides), number))
                try:
                    version.tallies = as_stored(read_round(rules, sides, tallies))
                except Refused:
                    if version is latest[number] or not (read := _under_any_rules(session, sides, tallies)):
                        raise
                    version.tallies = as_stored(read)
    saved = sorted(number for number, version in latest.items() if version.tallies)
    _require(saved == list(range(1, len(saved) + 1)), "One of its rounds is missing.")


def _under_any_rules(session: Session, sides: int, tallies: object) -> Round | None:
    """An earlier version may have been typed before the game was re-scored under other rules."""
    for version_id in session.scalars(select(RuleVersion.id)).all():
        with suppress(Refused):
            return read_round(rules_of(session, version_id), sides, tallies)
    return None


def check_club() -> Checked:
    """A club that passes can be exported and restored, since a file is held to the same checks."""
    if on_sqlite():
        with opened(club_folder() / DATABASE_FILE) as connection:
            if damage := damage_in(connection):
                cast_doubt()
                return Checked(faults=(f"The database is damaged: {damage}.",))
    try:
        with reading() as session:
            rows = read_rows(session.connection())
        return check_copy(Scratch.of(checked_rows(as_plain(rows))))
    except Refused as refusal:
        return Checked(faults=(refusal.message,))
    except (ValueError, TypeError) as error:
        return Checked(faults=(f"A stored value can't be read: {error}.",))


def recount(game_ids: list[str]) -> None:
    """Work these games' cached totals out again from their tallies."""
    back_up("recount")
    with writing() as session:
        change = record_change(session, "recount", f"Added up {counted(len(game_ids), 'game')} again")
        for game_id in game_ids:
            game = load_game(session, game_id)
            recount_game(session, game)
            game.revision = change.id
