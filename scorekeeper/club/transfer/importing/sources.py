"""A game file or a spreadsheet, read into games that are ready to be compared and stored."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from scorekeeper.club.people.players import active_names
from scorekeeper.club.records.rule_sets import find_rules, rule_choices, usual_rules
from scorekeeper.club.records.seasons import all_seasons
from scorekeeper.club.transfer.importing.memory import choices_as_before
from scorekeeper.exchange.game_file import read_game_file
from scorekeeper.exchange.outcome import Outcome, outcome_of
from scorekeeper.exchange.progress import tracked
from scorekeeper.exchange.sheets.choices import Choices, read_choices
from scorekeeper.exchange.sheets.reading import Reading, read_sheet
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.names import name_key, side_name
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import GameScore, score_game

_NAMES = 2_000
_MOST_QUESTIONS = 100
_STARTS_AS_JSON = re.compile(rb'\s*(\{\s*["}]|\[\s*[{\]])')
_MARKS_AND_PADDING = b"\x00\xef\xbb\xbf\xfe\xff"

Names = tuple[tuple[str, ...], ...]


class Incoming(NamedTuple):
    """`names` are the players' name keys, by side. The last two are an `Outcome`."""

    record: GameRecord
    place: str
    names: Names
    score: GameScore
    rounds_counted: int

    @property
    def date(self) -> datetime.date | None:
        return self.record.date


@dataclass
class Source:
    """A file's games, or the `refusal` that stopped it. A spreadsheet has the `reading` of its columns."""

    name: str
    games: list[Incoming] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)
    """Each name as it is first written, by its key."""
    warnings: list[str] = field(default_factory=list)
    refusal: Refused | None = None
    reading: Reading | None = None
    choices: Choices = field(default_factory=Choices)


def rules_for_season(season_name: str) -> str | None:
    """The key of the season's rules, or else of those last played by."""
    keys = (season.rules_key for season in all_seasons() if name_key(season.name) == name_key(season_name))
    return usual_rules(rule_choices(), *keys)


def is_game_file(name: str, content: bytes) -> bool:
    start = content[:400].translate(None, _MARKS_AND_PADDING)
    return PurePath(name).suffix.lower() == ".json" or bool(_STARTS_AS_JSON.match(start))


def read_source(name: str, content: bytes, rules: Rules | None, choices: Choices | None = None) -> Source:
    """A spreadsheet needs `rules`. In a game file they replace its own. Bad input is returned, not raised."""
    source = Source(name, choices=choices or Choices())
    try:
        if is_game_file(name, content):
            source = source_of(name, read_game_file(content, find_rules, rules).games)
        elif rules is None:
            raise Refused("Say which rules these games were played by.", ("rules",))
        else:
            source.reading = reading = read_sheet(content, rules, choices, set(map(name_key, active_names())))
            source.refusal, source.warnings = reading.refusal, list(reading.warnings)
            _take(source, ((game.record, game.outcome, str(game.place)) for game in reading.games))
    except Refused as refusal:
        source.refusal, source.games = refusal, []
    source.warnings += islice(questions := _questions(source.games), _MOST_QUESTIONS)
    if next(questions, None):
        source.warnings.append(f"Only the first {_MOST_QUESTIONS} doubtful tallies are listed.")
    return source


def read_as_before(name: str, content: bytes, rules: Rules | None, given: Choices) -> Source:
    """With what was chosen for an earlier sheet like this one, where nothing else is `given`."""
    source = read_source(name, content, rules, given)
    if not (source.reading and (before := choices_as_before(name, source.reading))):
        return source
    own = given.model_dump(exclude_defaults=True)
    choices = read_choices(before.model_dump() | own | {"columns": before.columns | given.columns})
    if choices == given:
        return source
    again = read_source(name, content, rules, choices)
    again.warnings.insert(
        0, "This is read with the choices that were made when a sheet like it last came in."
    )
    return again


def source_of(name: str, games: Sequence[GameRecord]) -> Source:
    source = Source(name)
    numbered = enumerate(tracked("Adding up the games", games), 1)
    _take(source, ((game, outcome_of(score_game(game)), f"Game {number}") for number, game in numbered))
    return source


def _take(source: Source, games: Iterable[tuple[GameRecord, Outcome, str]]) -> None:
    key_of: Callable[[str], str] = cache(name_key)
    ids: Counter[str | None] = Counter()
    for record, outcome, place in games:
        ids[record.id] += 1
        if record.id and ids[record.id] > 1:
            record = replace(record, id=None)
        names = tuple(tuple(map(key_of, side)) for side in record.sides)
        for side in record.sides:
            for name in side:
                source.spellings.setdefault(key_of(name), name)
        source.games.append(Incoming(record, place, names, *outcome))
    if len(source.spellings) > _NAMES:
        raise Refused(
            f"This has more than {_NAMES:,} different names. Check which column holds the players, "
            "or split the file into several."
        )
    if repeated := [game_id for game_id, times in ids.items() if game_id and times > 1]:
        source.warnings.append(
            f"Several games have the same id, such as {quoted(repeated[0])}. Each is taken as a game of its own."
        )


def _questions(games: list[Incoming]) -> Iterator[str]:
    for game in tracked("Checking the tallies", games):
        record = game.record
        for number, tallies in enumerate(record.rounds[: game.rounds_counted], 1):
            if all(tally.points is not None for tally in tallies):
                continue
            asked = ask_about_round(record.rules, tallies, number, record.sizes_in(number), typing=False)
            for players, questions in zip(record.sides_in(number), asked, strict=True):
                for question in questions:
                    where = f"{game.place}, {record.rules.round_name(number)}"
                    yield f"{where}, {shortened(side_name(players))}: {question.text}"
