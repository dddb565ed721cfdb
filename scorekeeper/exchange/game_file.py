"""Game files: one game, or a list of games, as JSON."""

import datetime
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from scorekeeper.exchange.progress import draining
from scorekeeper.exchange.text import decode, read_json
from scorekeeper.game import limits
from scorekeeper.game.record import GameRecord, Round, read_partners, read_round, read_sides
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.rules.parts import with_plain_keys
from scorekeeper.game.scoring import score_game
from scorekeeper.game.tally import whole_number
from scorekeeper.game.words import counted

_FORMAT = 1
_MEGABYTES = 50
_GAMES = 50_000
_BRACKETS = 1_500_000
_SPLIT = "so split it into several."
_COMMAS = 4_000_000
_ROUND_WORDS = {"rounds": "round", "uncounted_rounds": "uncounted round"}
_KEYS = ("format", "id", "rules", "date", "sides", "partners", *_ROUND_WORDS, "totals", "ended_early")

FindRules = Callable[[str], Rules]
"""Gives the rule set of this name, or refuses."""


class GameFile(NamedTuple):
    games: tuple[GameRecord, ...]
    is_list: bool


def read_game_file(content: bytes, find_rules: FindRules, rules: Rules | None = None) -> GameFile:
    """`rules` replaces the file's own, which are then not looked up."""
    if len(content) > _MEGABYTES * 1_000_000:
        raise Refused(f"The file is too large. The most is {_MEGABYTES} MB, {_SPLIT}")
    # Each of these becomes an object many times its size, so 50 MB of nothing else would take gigabytes.
    if sum(map(content.count, (b"[", b"{"))) > _BRACKETS or content.count(b",") > _COMMAS:
        raise Refused(f"The file holds too much to read at once, {_SPLIT}")
    data = read_json(decode(content))
    if not isinstance(data, list):
        return GameFile((_read_game(data, find_rules, rules),), is_list=False)
    if len(data) > _GAMES:
        raise Refused(f"The file holds {len(data):,} games. The most is {_GAMES:,}, {_SPLIT}")
    games, find_once = [], cache(find_rules)
    for index, game in enumerate(draining("Reading the games", data)):
        try:
            games.append(_read_game(game, find_once, rules))
        except Refused as refusal:
            joiner = "," if _place(refusal.path) else ":"
            raise Refused(f"game {index + 1}{joiner} {refusal.message}", (index, *refusal.path)) from None
    return GameFile(tuple(games), is_list=True)


def _read_game(data: object, find_rules: FindRules, rules: Rules | None = None) -> GameRecord:
    """Check one game. A refusal names its place, and has the path of the value at fault."""
    try:
        return _game(_known_keys(data), find_rules, rules)
    except Refused as refusal:
        # A round's own message already starts with the side, which the place names.
        cause = re.sub(r"^side \d+: ", "", refusal.message)
        place = _place(refusal.path)
        raise Refused(f"{place}: {cause}" if place else cause, refusal.path) from None


def game_as_data(game: GameRecord) -> dict[str, Any]:
    """The game as a game file holds it, with its rules in full."""
    data: dict[str, Any] = {"format": _FORMAT, "id": game.id, "rules": game.rules.as_data()}
    data["date"], data["sides"] = game.date and game.date.isoformat(), list(map(list, game.sides))
    data["partners"], data["totals"] = game.partners or None, game.totals and list(game.totals)
    if game.totals is None:
        rounds = [[tally.as_data() for tally in tallies] for tallies in game.rounds]
        end = len(score_game(game).rounds)
        data["rounds"], data["uncounted_rounds"] = rounds[:end], rounds[end:] or None
    data["ended_early"] = game.ended_early or None
    return {key: value for key, value in data.items() if value is not None}


def _place(path: tuple[str | int, ...]) -> str:
    match path:
        case (str(key), int(number), int(side), *_) if key in _ROUND_WORDS:
            return f"{_ROUND_WORDS[key]} {number + 1}, side {side + 1}"
        case (str(key), int(number), *_) if key in _ROUND_WORDS:
            return f"{_ROUND_WORDS[key]} {number + 1}"
        case ("sides", int(side), *_):
            return f"side {side + 1}"
        case ("partners", int(number)):
            return f"partners, round {number + 1}"
        case ("totals", int(side), *_):
            return f"totals, side {side + 1}"
        case (str(key), *_) if key in _KEYS:
            return key
    return ""


def _known_keys(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Refused(f'A game looks like {{"sides": [...], "rounds": [...]}}, not {quoted(data)}.')
    # The format comes first, since a newer one may have keys that are unknown here.
    version = _FORMAT if data.get("format") is None else data["format"]
    if type(version) in (int, float) and version > _FORMAT:
        raise Refused("This was written by a newer scorekeeper. Update this one first.", ("format",))
    if version != _FORMAT or version is True:
        message = f"This must be the number {_FORMAT} without quotes, not {quoted(version)}."
        raise Refused(message, ("format",))
    for key in data:
        if key not in _KEYS:
            raise Refused(f"{quoted(key)} is not a known key of a game. {did_you_mean(key, _KEYS)}", (key,))
    return {key: value for key, value in data.items() if value is not None}


def _game(data: dict[str, Any], find_rules: FindRules, rules: Rules | None) -> GameRecord:
    def read(key: str, reader: Callable[..., Any], *more: object) -> Any:
        with within("", key):
            return reader(data.get(key), *more)

    if ("rounds" in data) == ("totals" in data):
        raise Refused('Give "rounds", or "totals" if only the result is known: one of the two.')
    rules = rules or read("rules", _rules, find_rules)
    sides = read("sides", _sides)
    game = GameRecord(rules, sides, partners=read("partners", read_partners, list(map(len, sides))))
    game = replace(
        game,
        rounds=read("rounds", _rounds, game, 1),
        totals=read("totals", _totals, len(sides)),
        ended_early=read("ended_early", _ended_early),
        date=read("date", _date),
        id=read("id", _id),
    )
    uncounted = read("uncounted_rounds", _rounds, game, len(game.rounds) + 1)
    return _with_its_end_checked(game, uncounted)


def _with_its_end_checked(game: GameRecord, uncounted: tuple[Round, ...]) -> GameRecord:
    rules = game.rules
    if not uncounted and rules.target is None and len(game.rounds) <= (game.last_round or 0):
        return game  # Most games need no scoring to tell, which matters in a file of thousands.
    whole = replace(game, rounds=game.rounds + uncounted)
    end = len(score_game(whole).rounds)
    if end < len(game.rounds):
        why = 'by its "partners"' if game.partners else f"under the {rules.after_the}"
        way_out = 'Check the scores, or move the later rounds to "uncounted_rounds".'
        raise Refused(f"The game ended after round {end} {why}. {way_out}", ("rounds", end))
    if uncounted and (end > len(game.rounds) or game.totals is not None):
        message = 'These can only follow "rounds" that bring the game to its end. Move them to "rounds".'
        raise Refused(message, ("uncounted_rounds",))
    if len(whole.rounds) > limits.ROUNDS:
        raise Refused(f"That is too many rounds. The most is {limits.ROUNDS}.", ("uncounted_rounds",))
    return whole


def _rules(given: object, find_rules: FindRules) -> Rules:
    if isinstance(given, str) and given.strip():
        return find_rules(given)
    if isinstance(given, dict):
        return _embedded_rules(json.dumps(given))
    raise Refused("Say which rules the game was played under: their name, or their content as {...}.")


@lru_cache(maxsize=256)
def _embedded_rules(content: str) -> Rules:
    """An export repeats the same few rule sets in every game."""
    return read_rules(json.loads(content))


def _sides(given: object) -> tuple[tuple[str, ...], ...]:
    if not isinstance(given, list):
        raise Refused('List the players by side, such as [["Ada", "Ben"], ["Cleo", "Dev"]].')
    for side, players in enumerate(given):
        if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
            message = f'A side is a list of names in quotes, such as ["Ada"], not {quoted(players)}.'
            raise Refused(message, (side,))
    return read_sides(given)


def _rounds(given: object, game: GameRecord, first: int) -> tuple[Round, ...]:
    if given is None:
        return ()
    if not isinstance(given, list):
        raise Refused(f"This must be a list of rounds, not {quoted(given)}.")
    if len(given) > limits.ROUNDS:
        raise Refused(f"That is too many rounds. The most is {limits.ROUNDS}.")
    rounds = []
    for index, tallies in enumerate(given):
        with within("", index):
            for side, tally in enumerate(tallies if isinstance(tallies, list) else ()):
                # A rule set's keys are held in lower case, however its file wrote them.
                if isinstance(tally, dict) and not "".join(tally).islower():
                    with within("", side):
                        tallies[side] = with_plain_keys(tally)
            rounds.append(read_round(game.rules, len(game.line_up(first + index)), tallies))
    return tuple(rounds)


def _totals(given: object, sides: int) -> tuple[int, ...] | None:
    if given is None:
        return None
    if not isinstance(given, list) or len(given) != sides:
        raise Refused(f"This must be a list of {counted(sides, 'number')}, one for each side.")
    totals = []
    for side, total in enumerate(given):
        with within("", side):
            totals.append(whole_number(total, limits.GAME_POINTS))
    return tuple(totals)


def _ended_early(given: object) -> bool:
    if given is not None and not isinstance(given, bool):
        raise Refused(f"This must be true or false without quotes, not {quoted(given)}.")
    return bool(given)


def _date(given: object) -> datetime.date | None:
    if given is None or given == "":
        return None
    if isinstance(given, str) and (parts := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)", given.strip())):
        with suppress(ValueError):
            return datetime.date(*map(int, parts.groups()))
    raise Refused(f'{quoted(given)} is not a date written as year-month-day, such as "2026-01-13".')


def _id(given: object) -> str | None:
    if given is None or (isinstance(given, str) and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", given)):
        return given
    raise Refused("An id is text of up to 64 letters, digits, _ or -.")
