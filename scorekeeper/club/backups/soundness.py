"""What must be true of a club beyond its schema. A file is held to it, and so is the database by `check`."""

import datetime
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from scorekeeper.club.backups.whole_club import WholeClub
from scorekeeper.club.records.final import Final
from scorekeeper.club.records.games import as_stored
from scorekeeper.game import limits
from scorekeeper.game.names import tidy_name
from scorekeeper.game.record import Round, read_round
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.tally import whole_number
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.reports.printing import PAPERS
from scorekeeper.store.rows import Row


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


def faults_of(club: WholeClub) -> Iterator[str]:
    """The rows must already have the schema's types and references. Tallies are tidied as a save would tidy them."""
    checks: dict[str, Callable[[WholeClub, Row], None]] = {
        "rule_versions": _rule_version,
        "rule_sets": _rule_set,
        "players": _player,
        "seasons": _season,
        "settings": _setting,
        "changes": _change,
    }
    faults = [fault for table, check in checks.items() for fault in _failing(club, table, check)]
    # A game can't be read without sound rules and players.
    yield from faults or _failing(club, "games", _game)


def is_sound_game(club: WholeClub, game: Row) -> bool:
    try:
        _game(club, game)
    except Refused:
        return False
    return True


def _failing(club: WholeClub, table: str, check: Callable[[WholeClub, Row], None]) -> Iterator[str]:
    for row in club.rows[table]:
        try:
            check(club, row)
        except Refused as refusal:
            yield f"{table}, {quoted(row.get('id') or row['key'])}: {refusal.message}"


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Refused(fault)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, str) for entry in value)


def _rule_version(_club: WholeClub, row: Row) -> None:
    read_rules(row["content"])
    digest = hashlib.sha256(json.dumps(row["content"]).encode()).hexdigest()
    _require(digest == row["digest"], "These rules have changed since they were saved.")


def _rule_set(club: WholeClub, row: Row) -> None:
    former, known = row["former_version_ids"], club.by_id("rule_versions")
    _require(
        _is_texts(former) and set(former) <= known.keys(), "An earlier version of these rules is missing."
    )


def _player(club: WholeClub, row: Row) -> None:
    _require(_is_texts(row["former_names"]), "The former names are not a list of names.")
    for name in (row["name"], *row["former_names"]):
        tidy_name(name)
    if into := row["merged_into_id"]:
        _require(not club.players[into]["merged_into_id"], "The player is merged into one who is merged too.")


def _season(_club: WholeClub, row: Row) -> None:
    tidy_name(row["name"])
    _require(row["honors"] is None or _is_texts(row["honors"]), "Its honors are not a list of names.")
    _settings_of(_RANKING, row["ranking"], "ranking")
    if row["pattern"]:
        _settings_of(_PATTERN, row["pattern"], "meeting days")
    if final := row["final"]:
        _require(row["closed"], "It is open, yet has a record of its closing.")
        _settings_of(_FINAL, final, "record of closing")
        known = set(final["merged"].values()) <= final["names"].keys()
        _require(known, "Its record of closing names a player who is missing.")
        for name in final["names"].values():
            tidy_name(name)


def _settings_of(adapter: TypeAdapter[Any], given: Any, what: str) -> None:
    try:
        known = asdict(adapter.validate_json(json.dumps(given), strict=True))
    except ValidationError:
        raise Refused(f"Its {what} can't be read.") from None
    _require(given.keys() <= known.keys(), f"Its {what} can't be read.")


def _setting(_club: WholeClub, row: Row) -> None:
    _require(row["key"] != "paper" or row["value"] in PAPERS, "This is not a paper size.")


def _change(_club: WholeClub, row: Row) -> None:
    _require(not isinstance(row["undo"], list), "What undoes it can't be read.")
    _last_round((row["undo"] or {}).get("stop_after"))


def _last_round(number: object) -> None:
    possible = number is None or (type(number) is int and 0 <= number <= limits.ROUNDS)
    _require(possible, "Its last round is not a round's number.")


def _game(club: WholeClub, game: Row) -> None:
    sides = club.sides[game["id"]]
    _require(1 <= len(sides) <= limits.SIDES, f"A game has from 1 to {limits.SIDES} sides.")
    _require([side["position"] for side in sides] == list(range(len(sides))), "One of its sides is missing.")
    _last_round(game["stop_after"])
    _seats(club, game["id"])
    _import_identity(game["import_identity"])
    given = [
        whole_number(s["given_total"], limits.GAME_POINTS) for s in sides if s["given_total"] is not None
    ]
    _require(len(given) in (0, len(sides)), "Only some of its sides have a total.")
    _rounds(club, game)


def _seats(club: WholeClub, game_id: str) -> None:
    for side in club.sides[game_id]:
        seats = club.seats[side["id"]]
        places = {seat["position"] for seat in seats}
        credited = Counter(seat["position"] for seat in seats if seat["credited"])
        _require(1 <= len(places) <= limits.PLAYERS_ON_A_SIDE, "A side has no players, or too many.")
        _require(credited == dict.fromkeys(places, 1), "Each seat must count for exactly one player.")
    players = [player for side in club.credited(game_id) for player in side]
    _require(len(set(players)) == len(players), "One player has two seats.")


def _import_identity(identity: object) -> None:
    """Its players need not be on the roster: one who was added by mistake can be taken off again."""
    if identity is not None:
        with suppress(ValidationError):
            known = _IDENTITY.validate_json(json.dumps(identity), strict=True)
            if len(known.sides) == len(known.totals) == len(known.names or known.sides):
                return
        raise Refused("The note of how it was imported can't be read.")


def _rounds(club: WholeClub, game: Row) -> None:
    versions, latest = club.versions[game["id"]], club.latest(game["id"])
    in_turn = [version["serial"] for version in versions] == list(range(1, len(versions) + 1))
    _require(in_turn, "One of its saves is missing.")
    rules, sides = club.rules[game["rule_version_id"]], len(club.sides[game["id"]])
    saves: Counter[int] = Counter()
    for version in versions:
        number, tallies = version["number"], version["tallies"]
        saves[number] += 1
        with within(f"round {number}"):
            _require(1 <= number <= limits.ROUNDS, "There can be no such round.")
            _require(version["version"] == saves[number], "One of its versions is missing.")
            if tallies is not None:
                # An earlier version may have been typed before the game was re-scored under other rules.
                others = () if version is latest[number] else club.rules.values()
                version["tallies"] = as_stored(_read_under(rules, others, sides, tallies))
    saved = [number for number, version in latest.items() if version["tallies"]]
    _require(saved == list(range(1, len(saved) + 1)), "One of its rounds is missing.")


def _read_under(rules: Rules, others: Iterable[Rules], sides: int, tallies: object) -> Round:
    try:
        return read_round(rules, sides, tallies)
    except Refused:
        for other in others:
            with suppress(Refused):
                return read_round(other, sides, tallies)
        raise
