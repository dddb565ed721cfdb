"""Records, their values and games, in words. A column that has no words here goes by its name."""

import datetime
from collections import Counter
from collections.abc import Iterator
from typing import Any

from scorekeeper.club.backups.all_games import game_in_words
from scorekeeper.club.records.game_state import GameState
from scorekeeper.club.records.rule_sets import stored_rules
from scorekeeper.club.transfer.merging.copies import TABLES, Records
from scorekeeper.game.names import against, alphabetical, side_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_game
from scorekeeper.game.words import counted, listed
from scorekeeper.league.near_names import similar_names
from scorekeeper.reports.figures import day, hour, points
from scorekeeper.store.rows import Row

_FOLLOWS = {
    "name": ("name_key", "former_names"),
    "version_id": ("name_key", "former_version_ids"),
    "closed": ("final",),
}
"""Columns that only ever change with another one, and so are decided with it."""
_NEAR_NAMES_SOUGHT = 100
_LABELS = {
    "active": "still coming",
    "club_name": "The group's name",
    "current": "takes new games",
    "ends_on": "last day",
    "kit_parts": "The parts of the paper kit",
    "merged_into_id": "same person as",
    "paper": "The paper size",
    "partner_wishes": "partner wish",
    "pattern": "meeting days",
    "poster_columns": "The leaderboard's columns",
    "poster_line": "The leaderboard's line",
    "present": "came",
    "scores_kept": "How scores are kept",
    "rules_key": "usual rules",
    "starts_on": "first day",
    "together": "always partners",
    "value": "",
    "version_id": "",
}


def fields_of(kind: str) -> dict[str, list[str]]:
    """What is decided as one: each column, with those that follow it."""
    names = [column.name for column in TABLES[kind].columns if not column.primary_key]
    fields = {name: [name, *(one for one in _FOLLOWS.get(name, ()) if one in names)] for name in names}
    return {name: group for name, group in fields.items() if not any(name in g[1:] for g in fields.values())}


def _label(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " "))


class Wording:
    def __init__(self, *copies: Records) -> None:
        """A record is named as the last of `copies` that holds it names it."""
        self._rows = {key: (kind, row) for copy in copies for kind in copy for key, row in copy[kind].items()}
        self._rules: dict[str, Rules] = {}

    def rules(self, version_id: str) -> Rules:
        if version_id not in self._rules:
            self._rules[version_id] = stored_rules(self._rows[version_id][1]["content"])
        return self._rules[version_id]

    def name(self, key: str) -> str:
        kind, row = self._rows[key]
        if kind in ("rule_versions", "rule_sets"):
            return self.rules(row.get("version_id", key)).name
        if kind == "meetings":
            return f"The meeting of {day(row['date'])}"
        return str(row.get("name", _label(key)))

    def about(self, kind: str, key: str, field: str = "") -> str:
        """ "Ada: guest", or "The season "Spring": last day"."""
        parts = sorted(self.name(part) for part in key.split("/") if part in self._rows)
        name = _label(key) if kind == "settings" else (", " if kind == "attendance" else " and ").join(parts)
        if kind in ("seasons", "rule_sets"):
            name = f"The {'season' if kind == 'seasons' else 'rules'} {quoted(name)}"
        return ": ".join(filter(None, (name or _label(kind), _label(field))))

    def lines(self, field: str, row: Row | None, other: Row | None) -> tuple[str, ...]:
        """A field's value, or the parts of it that differ from the other row's."""
        if row is None:
            return ("Removed",)
        value, rival = row[field], other and other[field]
        if field == "closed" and row.get("final"):
            return (f"Closed on {day(datetime.date.fromisoformat(row['final']['closed_on']))}",)
        if field == "version_id" and isinstance(rival, str):
            value, rival = self.rules(value).as_data(), self.rules(rival).as_data()
        return tuple(self._parts(value, rival)) or ("The usual",)

    def _parts(self, value: Any, rival: Any, path: str = "") -> Iterator[str]:
        if isinstance(value, list) and any(isinstance(inner, dict) for inner in value):
            value, rival = dict(enumerate(value, 1)), isinstance(rival, list) and dict(enumerate(rival, 1))
        if isinstance(value, dict):
            rival = rival if isinstance(rival, dict) else {}
            for name, inner in value.items():
                if inner != rival.get(name):
                    yield from self._parts(inner, rival.get(name), f"{path} {_label(str(name))}".strip())
        else:
            yield f"{path}: {self._value(value)}" if path else self._value(value)

    def _value(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, datetime.date):
            return day(value)
        if isinstance(value, datetime.time):
            return hour(value)
        if isinstance(value, list):
            return ", ".join(self._value(inner).replace("_", " ") for inner in value) or "none"
        if isinstance(value, str) and value in self._rows and self._rows[value][0] != "settings":
            return self.name(value)
        return "none" if value in (None, "") else str(value)

    def differences(self, before: Records, after: Records) -> Iterator[str]:
        """All that a merge did to the plain records."""
        if new := [row["name"] for key, row in after["players"].items() if key not in before["players"]]:
            yield f"{counted(len(new), 'new player')}: {listed(sorted(new, key=alphabetical))}"
        ticks = Counter[str]()
        for kind in TABLES:
            for key in before[kind] | after[kind]:
                old, row = before[kind].get(key), after[kind].get(key)
                if kind == "attendance" and old != row:
                    ticks[(old or after[kind][key])["meeting_id"]] += 1
                elif old != row and kind != "rule_versions" and (old or kind != "players"):
                    yield from self._changes(kind, key, old, row)
        for meeting, count in ticks.items():
            yield f"{self.about('meetings', meeting)}: {counted(count, 'check mark')}"

    def _changes(self, kind: str, key: str, old: Row | None, row: Row | None) -> Iterator[str]:
        if not row:
            yield f"{self.about(kind, key)}: {_label(kind) + ' ' if '/' in key else ''}removed"
        elif not old and "id" in row:
            yield f"{self.about(kind, key)}: new"
        else:
            for field, group in fields_of(kind).items():
                if field == "created_at" or (old and all(old[one] == row[one] for one in group)):
                    continue
                now, was = (", ".join(self.lines(field, *pair)) for pair in ((row, old), (old, row)))
                if field == "name" and old:
                    yield f"{quoted(was)} becomes {quoted(now)}" if was != now else f"{now}: former names"
                else:
                    yield f"{self.about(kind, key, field)}: {now}" + (f" (was {was})" if old else "")

    def record(self, state: GameState) -> GameRecord:
        people = ((self._rows[one][1]["merged_into_id"] or one for one in side) for side in state.credited)
        return state.record(self.rules(state.rule_version_id), (map(self.name, side) for side in people))

    def result(self, state: GameState, other: GameState | None = None) -> str:
        """In one line, with details only where the other has the same result."""
        words = game_in_words(self.record(state))
        if other and words == self.result(other):
            return f"{words} ({', '.join(self.game(state, other)[len(state.places) :])})"
        return f"{words}, in the bin" if other and state.binned else words

    def game(self, state: GameState, other: GameState) -> tuple[str, ...]:
        """Its result, and whatever else sets it apart from the other."""
        score = score_game(record := self.record(state))
        totals = zip(record.sides, score.totals, strict=True)
        lines = [f"{side_name(side)} {points(total)}" for side, total in totals]
        ending = "Ended early" if score.ended_early else "Finished" if score.finished else "Not finished"
        lines.append("In the bin" if state.binned else ending)
        turns = [turn for side in state.places for place in side for turn in place if len(place) > 1]
        word = record.rules.words.round
        details = {
            "date": day(state.date),
            "season_id": f"Season: {self.name(state.season_id)}",
            "rule_version_id": f"Rules: {record.rules.name}",
            "table_number": f"Table {state.table_number}" if state.table_number else "",
            "stop_after": f"Time is up after {word} {state.stop_after}" if state.stop_after else "",
            "partners": "; ".join(against(record.sides_in(n)) for n, _ in enumerate(state.partners or (), 1)),
            "places": ", ".join(f"{self.name(one.player_id)} from {word} {one.from_round}" for one in turns),
        }
        lines += (text for name, text in details.items() if text and vars(state)[name] != vars(other)[name])
        for at, scores in enumerate(score.rounds):
            if state.rounds[at : at + 1] != other.rounds[at : at + 1]:
                lines.append(f"{word.capitalize()} {at + 1}: {listed(points(one.total) for one in scores)}")
        return tuple(lines)


def near_names(before: Records, after: Records) -> Iterator[str]:
    players = {key: row["name"] for key, row in after["players"].items() if not row["merged_into_id"]}
    known = {key: name for key, name in players.items() if key in before["players"]}
    for name in [name for key, name in players.items() if key not in known][:_NEAR_NAMES_SOUGHT]:
        if near := similar_names(name, known):
            yield f"{name} is new here. If that is {known[near[0]]}, merge the two on the players page."
