"""A game file or a spreadsheet, read into games that are ready to be compared and stored."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import PurePath

from scorekeeper.club.people.players import active_names
from scorekeeper.club.records.changes import remembered
from scorekeeper.club.records.rule_sets import find_rules, rule_choices, usual_rules
from scorekeeper.club.records.seasons import all_seasons
from scorekeeper.exchange.game_file import read_game_file
from scorekeeper.exchange.progress import tracked
from scorekeeper.exchange.scored_game import ScoredGame
from scorekeeper.exchange.sheets.choices import Choices, read_choices
from scorekeeper.exchange.sheets.reading import Reading, read_sheet
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.names import name_key, side_name
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_game
from scorekeeper.store.database import reading

CHOICES = "choices for a sheet"
"""The topic under which an import remembers its file's name, its headings and what was chosen."""
_OF_ONE_FILE = {"year", "worksheet", "leave_out"}
"""Choices that may be wrong for another file with the same headings."""
_NAMES = 2_000
_MOST_QUESTIONS = 100
_STARTS_AS_JSON = re.compile(rb'\s*(\{\s*["}]|\[\s*[{\]])')
_MARKS_AND_PADDING = b"\x00\xef\xbb\xbf\xfe\xff"


@dataclass
class Source:
    """A file's games, or the `refusal` that stopped it. A spreadsheet has the `reading` of its columns."""

    name: str
    games: Sequence[ScoredGame] = ()
    warnings: list[str] = field(default_factory=list)
    refusal: Refused | None = None
    reading: Reading | None = None
    choices: Choices = field(default_factory=Choices)

    @property
    def spellings(self) -> dict[str, str]:
        """Each name as it is first written, by its key."""
        spellings: dict[str, str] = {}
        for name in dict.fromkeys(name for game in self.games for name in chain(*game.record.sides)):
            spellings.setdefault(name_key(name), name)
        return spellings

    @property
    def headings(self) -> dict[str, str]:
        columns = self.reading.columns if self.reading else ()
        return {column.letter: column.heading for column in columns if column.heading}


def rules_for_season(season_name: str) -> str | None:
    """The key of the season's rules, or else of those last played by."""
    keys = (season.rules_key for season in all_seasons() if name_key(season.name) == name_key(season_name))
    return usual_rules(rule_choices(), *keys)


def rules_to_offer(season: str, name: str, content: bytes) -> str:
    return "" if is_game_file(name, content) else rules_for_season(season) or next(iter(rule_choices()))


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
            sheet = read_sheet(content, rules, choices, set(map(name_key, active_names())))
            source = Source(name, sheet.games, list(sheet.warnings), sheet.refusal, sheet, source.choices)
        if len(source.spellings) > _NAMES:
            way_out = "Check which column holds the players, or split the file into several."
            raise Refused(f"This has more than {_NAMES:,} different names. {way_out}")
    except Refused as refusal:
        source.refusal, source.games = refusal, []
    source.warnings += islice(questions := _questions(source.games), _MOST_QUESTIONS)
    if next(questions, None):
        source.warnings.append(f"Only the first {_MOST_QUESTIONS} doubtful tallies are listed.")
    return source


def read_as_before(name: str, content: bytes, rules: Rules | None, given: Choices) -> Source:
    """With what was chosen for the last sheet whose headings this one has too, where nothing else is `given`."""
    source = read_source(name, content, rules, given)
    letters = {heading: letter for letter, heading in source.headings.items()}
    with reading() as session:
        imports = list(remembered(session, CHOICES).values()) if source.reading else []
    for title, headings, before in reversed(imports):
        if letters.keys() >= set(headings.values()) if headings and letters else title == name:
            chosen = {key: value for key, value in before.items() if title == name or key not in _OF_ONE_FILE}
            # A column is followed by its heading.
            roles = chosen.get("columns", {})
            columns = {letters.get(headings.get(letter), letter): roles[letter] for letter in roles}
            choices = read_choices(chosen | given.chosen | {"columns": columns | given.columns})
            if choices != given:
                source = read_source(name, content, rules, choices)
                said = "This is read with the choices that were made when a sheet like it last came in."
                source.warnings.insert(0, said)
            break
    return source


def source_of(name: str, records: Sequence[GameRecord]) -> Source:
    games, ids = [], Counter[str | None]()
    for number, record in enumerate(tracked("Adding up the games", records), 1):
        ids[record.id] += 1
        record = replace(record, id=None) if record.id and ids[record.id] > 1 else record
        games.append(ScoredGame(record, score_game(record), f"Game {number}"))
    twice = [quoted(key) for key in ids if key and ids[key] > 1]
    said = "Several games have the same id, such as {}. Each is taken as a game of its own."
    return Source(name, games, list(map(said.format, twice[:1])))


def _questions(games: Sequence[ScoredGame]) -> Iterator[str]:
    for game in tracked("Checking the tallies", games):
        record = game.record
        for number, tallies in enumerate(record.rounds[: game.rounds_counted], 1):
            if any(tally.points is None for tally in tallies):
                asked = ask_about_round(record.rules, tallies, number, record.sizes_in(number), typing=False)
                where = f"{game.place}, {record.rules.round_name(number)}"
                for players, questions in zip(record.sides_in(number), asked, strict=True):
                    yield from (f"{where}, {shortened(side_name(players))}: {one.text}" for one in questions)
