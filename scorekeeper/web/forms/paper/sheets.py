"""The grid that takes a meeting's paper sheets: the date, season and rules once, and then game after game."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from werkzeug.datastructures import MultiDict
from wtforms import DateField, Field, Form, RadioField, SelectField
from wtforms.validators import InputRequired

from scorekeeper.club.meeting.paper import Named, games_played, look_up_names
from scorekeeper.club.play.repeats import repeats_among
from scorekeeper.club.records.clock import club_today, require_not_future
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import all_seasons
from scorekeeper.game.names import name_key, tidy_text
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import day
from scorekeeper.web.forms.fields import (
    ask_unless_chosen,
    is_typed,
    mark,
    options,
    refusals_on,
    rule_options,
    season_options,
)
from scorekeeper.web.forms.paper.boxes import BOX, DETAILS, GameBoxes, ask, details_under, read_game

_MOST_GAMES = 100
_SPARE_GAMES = 2

_CHOICES = r"g\d\d?-(sides|seats|detail|changing|short|skip|s[0-7]-p1?\d-guest)"
BOXES = rf"(?a:{BOX.pattern}|date|season|rules|detail|{_CHOICES})"


def games_begun(typed: Mapping[str, str]) -> set[int]:
    return {int(match["game"]) for name in typed if typed[name].strip() and (match := BOX.fullmatch(name))}


def same_sheets(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """Whether two typings differ at most in how many empty boxes they show."""
    return all(name.endswith(("sides", "seats", "detail")) for name, _ in one.items() ^ other.items())


class _MeetingForm(Form):
    date = DateField("Date of the meeting", [InputRequired()])
    season = SelectField("Season", choices=season_options)
    rules = SelectField("Rules", choices=rule_options)
    detail = RadioField("What will you type from each sheet?")


class SheetsForm:
    """A post and a draft both reach it as typed text. `records` holds the games that are complete."""

    def __init__(self, typed: Mapping[str, str], games_shown: int) -> None:
        typed = {name: text for name, text in typed.items() if text.strip()}
        self.meeting = meeting = _MeetingForm(MultiDict(typed))
        self._read_meeting()
        choices = rule_choices()
        rules = choices.get(meeting.rules.data) or next(iter(choices.values()))
        meeting.detail.choices = options(details_under(rules))
        by_game: dict[str, dict[str, str]] = defaultdict(dict)
        for name, text in typed.items():
            by_game[name.partition("-")[0]][name] = text
        count = min(max(games_shown, max(games_begun(typed), default=-1) + 1 + _SPARE_GAMES), _MOST_GAMES)
        self.games = [GameBoxes(n, rules, meeting.detail.data, by_game[f"g{n}"]) for n in range(count)]
        self._wanted = [game for game in self.games if game.begun and not game.left_out]
        named = look_up_names(tidy_text(box.data) for game in self._wanted for box in _names(game))
        guests = (box for game in self._wanted for box in _names(game) if f"{box.name}-guest" in typed)
        self.guests = {player.name for box in guests if (player := named[name_key(box.data)]).new}
        read = {game: read_game(game, named, self.guests) for game in self._wanted}
        self.records = {game: replace(found, date=meeting.date.data) for game, found in read.items() if found}
        self._ask_about_second_games(named, self._ask_about_repeats())
        if not self._wanted:
            self.games[0].sides[0].names[0].flags.missing = "Type in at least one game."

    def _read_meeting(self) -> None:
        meeting = self.meeting
        meeting.detail.data = meeting.detail.data if meeting.detail.data in DETAILS else "totals"
        if ask_unless_chosen(meeting.season):
            meeting.season.flags.missing = "Choose a season that is open."
        if ask_unless_chosen(meeting.rules):
            meeting.rules.flags.missing = "Choose the rules that you played by."
        if meeting.date.data is None:
            meeting.date.flags.missing = "Enter the date of the meeting."
            return
        with refusals_on(meeting.date):
            require_not_future(meeting.date.data)
            ask(meeting.date, _question_about(meeting.date.data, meeting.season.data))

    def _ask_about_second_games(self, named: Mapping[str, Named], repeated: Sequence[str]) -> None:
        """A second game is usual. It is asked about where the others at its table played fewer."""
        played = games_played(self.meeting.date.data, repeated)
        places = defaultdict(list, {name: ["a game already saved for this date"] for name in played})
        tables = {
            game: {named[name_key(box.data)].name: box for box in _names(game)} for game in self._wanted
        }
        played.update(name for table in tables.values() for name in table)
        for game, table in tables.items():
            for name, box in table.items():
                if places[name]:
                    also = f"{name} is also in {listed(places[name])}."
                    if 2 * sum(played[other] < played[name] for other in table) >= max(len(table) - 1, 1):
                        ask(box, f"{also} Did {name} play at both tables?")
                    box.flags.note = box.flags.note or also
                places[name].append(f"game {game.index + 1}")

    def _ask_about_repeats(self) -> list[str]:
        """Gives the ids of the saved games that a sheet may repeat. "Save anyway" is no answer to this."""
        repeated: list[str] = []
        for game, repeat in zip(self.records, repeats_among([*self.records.values()]), strict=True):
            if repeat:
                repeated += repeat.game_ids
                game.answer.flags.note = repeat.words
                if game.answer.data not in ("another", "correction" if repeat.game_ids else "another"):
                    game.answer.flags.missing = f"{repeat.words} Choose which it is."
        return repeated

    @property
    def fields(self) -> Iterator[Field]:
        yield from self.meeting
        for game in self.games:
            if not game.left_out:
                yield from game.fields

    def labeled(self) -> Iterator[tuple[Field, str]]:
        """Each box, with words that tell it from all the others."""
        yield from ((box, str(box.label.text)) for box in self.meeting)
        for game in self.games:
            for box in (game.own_detail, game.side_count, game.seat_count, *game.fields):
                side = BOX.fullmatch(box.name)
                more = f", side {int(side['side']) + 1}" if side and not side["round"] else ""
                yield box, f"{_place(box.name)}{more}, {str(box.label.text).lower()}"

    def is_complete(self) -> bool:
        """Mark whatever is still missing, and say whether the sheets can be saved."""
        for box in self.fields:
            if box.flags.missing:
                mark(box, box.flags.missing)
        return bool(self._wanted) and not any(box.errors for box in self.fields)

    @property
    def questions(self) -> list[tuple[str, str, str]]:
        """Each question's field name, its place in words, and its text, from the top of the page down."""
        say, asked = self.games[0].rules.words.say, (box for box in self.fields if box.flags.question)
        return [(box.name, say(_place(box.name)), str(box.flags.question)) for box in asked]

    @property
    def token(self) -> str:
        """What "Save anyway" sends, so that it answers only the questions that were shown."""
        return " ".join(fingerprint(repr(question), 8) for question in self.questions)

    def is_answered(self, token: str) -> bool:
        return set(self.token.split()) <= set(token.split())

    @property
    def players(self) -> int:
        return len({name for record in self.records.values() for side in record.sides for name in side})


def _question_about(date: datetime.date, season_id: str) -> str | None:
    if date > club_today():
        return f"{day(date)} has not come yet."
    seasons = all_seasons()
    if not (season := next((one for one in seasons if one.id == season_id and not one.closed), None)):
        return None
    if not (season.starts_on or date) <= date <= (season.ends_on or date):
        return f"{day(date)} is outside the dates of {season.name}."
    other = next((s for s in seasons if s.starts_on and s.ends_on and s.starts_on <= date <= s.ends_on), None)
    if other and not (season.starts_on or season.ends_on):
        return f"{day(date)} is in the dates of {other.name}, but these would count in {season.name}."
    return None


def _place(name: str) -> str:
    if (box := BOX.fullmatch(name)) and box["round"]:
        return f"Game {int(box['game']) + 1}, side {int(box['side']) + 1}, round {box['round']}"
    return "Date" if name == "date" else f"Game {int(name[1:].partition('-')[0]) + 1}"


def _names(game: GameBoxes) -> list[Field]:
    return [box for side in game.sides for box in side.names if is_typed(box)]
