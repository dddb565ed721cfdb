"""Works out what each column of a table holds, from its heading and from what stands under it."""

import re

from scorekeeper.exchange.sheets.choices import Choices, Layout
from scorekeeper.exchange.sheets.dates import SERIAL, date_within
from scorekeeper.exchange.sheets.grid import letter
from scorekeeper.exchange.sheets.headings import read_heading, round_number
from scorekeeper.exchange.sheets.numbers import are_marks, figure_in, is_error, number_in
from scorekeeper.exchange.sheets.pairing import NAMES, SCORE_PAIR, pair_up
from scorekeeper.exchange.sheets.roles import IGNORE, TALLY, Role, read_role
from scorekeeper.exchange.sheets.score_columns import chosen_columns, parts_agree
from scorekeeper.exchange.sheets.table import Table, kind_of_cells
from scorekeeper.game import limits

_ALSO_SURNAMES = re.compile(r"\w+ (best|weeks|place|host|lead|seat|cards|books|count)")


class _Guess:
    """`kinds` starts as what the headings say, and is narrowed step by step to the kinds of `Role`."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.rules, self.choices = table, table.rules, choices
        sample = table.sample()
        self.cells = [[row[at] for row in sample if row[at]] for at in range(table.grid.width)]
        self.holds = [kind_of_cells(cells) for cells in self.cells]
        self.headings = [read_heading(text) for text in table.headings]
        self.kinds = [self._first_kind(at) for at in range(table.grid.width)]

    def having(self, *kinds: str) -> list[int]:
        return [at for at, kind in enumerate(self.kinds) if kind in kinds]

    def make(self, kind: str, columns: list[int]) -> None:
        for at in columns:
            self.kinds[at] = kind

    def _first_kind(self, at: int) -> str:
        heading, holds = self.headings[at], self.holds[at]
        kind = heading.kind
        if self.choices.columns.get(letter(at)) == "ignore" or self._is_aside(at):
            return "ignore"
        if self._lists_lines(at) if holds == "text" else holds == "round" and kind not in ("aside", "table"):
            return "round"
        if holds == "date" and kind in ("", "game", "meeting", "game_score"):
            return "date"
        if holds == "game" and kind in ("", "date", "game_score"):
            return "meeting" if self.cells[at][0][0] in "wW" else "game"
        if kind == "date":
            return self._lone_day() if heading.words == "day" and holds != "date" else "date"
        if (kind in ("", "game_score") or "meld" in heading.words) and self._counts_up(at):
            return "counter"
        if kind == "" and holds == "text":
            return "marked" if heading.marks and len(heading.marks) == len(heading.words.split()) else "text"
        if kind == "" and (heading.words or holds == "number"):
            return "number"
        return "text" if (kind, holds) == ("game_score", "text") and at == 0 else kind or "ignore"

    def _is_aside(self, at: int) -> bool:
        """Ticks beside a round, or winnings of 1.25 that are written like January 25."""
        heading, cells = self.headings[at], self.cells[at]
        money = heading.words and not heading.kind and self.holds[at] == "date" and all(map(figure_in, cells))
        marks = are_marks(cells) or ("out" in heading.words.split() and set(cells) == {"0"})
        return bool(money) or (heading.kind in ("", "round_score", "game_score") and marks)

    def _lone_day(self) -> str:
        """ "Monday" or "4" is no date, but where there is none it tells one meeting from the next."""
        dated = any(heading.kind == "date" and heading.words != "day" for heading in self.headings)
        return "ignore" if dated or "date" in self.holds else "meeting"

    def _lists_lines(self, at: int) -> bool:
        """Whether a column labels the lines of a score pad: "Round 1", "Clean books", "Cards left"."""
        labels = set(self.cells[at][:12])
        return sum(bool(self.table.tally_key(cell) or round_number(cell)) for cell in labels) > 2

    def _counts_up(self, at: int) -> bool:
        """Whether a column only numbers its rows: 1, 2, 3, or by the opening meld of each round."""
        numbers = [number for cell in self.cells[at] if (number := number_in(cell)) is not None]
        melds = list(self.rules.meld.minimum[:2])
        return numbers[:2] in ([1, 2], melds if len(melds) > 1 else [1, 2]) and max(numbers) < 500

    def find_names(self) -> None:
        plain_score = any(heading.words in ("score", "points") for heading in self.headings)
        for at in self.having(*NAMES):
            by_number = plain_score and self.kinds[at] == "player" and self.holds[at]
            if self.holds[at] in ("number", "") and not by_number:
                is_label = self.holds[at] and all(len(cell) < 3 for cell in self.cells[at])
                self.kinds[at] = "label" if is_label else "number" if self.holds[at] else "empty"
        scores = self.having("score", "round_score", "game_score")
        only_winners = all("winner" in self.headings[at].marks for at in self.having(*NAMES))
        if only_winners and len(self.having("number")) > 1:
            self.make("ignore", self.having(*NAMES))
        if not self.having(*NAMES) and (scores or len(self.having("number")) < 2 or self.table.header < 0):
            several = len(self.having("score")) > 1 or self.table.header < 0
            self.make("player", self.having("text")[: None if several else 1])
        if not self.having(*NAMES) and self.choices.layout in ("games", "sides", "players_down"):
            self.make("player", self.having("text"))
        self.make("ignore", sorted(self.having("date"), key=lambda at: self.headings[at].kind != "date")[1:])

    def players_across(self) -> None:
        self.make("round", self.having("counter") if self._is_pad() else [])
        self.make("game", self.having("counter"))
        listed = self.having("year") and not self.having("round")
        pad = not (listed or self.having("date", "game", "meeting", "table"))
        for at, (kind, heading) in enumerate(zip(self.kinds, self.headings, strict=True)):
            month = kind == "game_score" and (pad or not re.search(r"\d", heading.words))
            named = kind == "score" and len(heading.words.split()) > 1
            if month or named or _ALSO_SURNAMES.fullmatch(heading.words) or (kind == "empty" and pad):
                self.kinds[at] = "player_score"
            elif kind in ("number", *NAMES) or (kind == "text" and pad and self.having("round")):
                self.kinds[at] = "player_score" if heading.words or pad else "ignore"

    def _is_pad(self) -> bool:
        cells = (cell for at in self.having("counter") for cell in self.cells[at])
        highest = max((number_in(cell) or 0 for cell in cells), default=0)
        fits = highest <= (self.rules.rounds or 20) or highest in self.rules.meld.minimum
        return self.choices.layout == "pad" or (fits and not self.having("date", "round"))

    def find_tallies(self) -> None:
        found = {
            at: key
            for at, kind in enumerate(self.kinds)
            if kind not in ("date", "year", "round", "game", "meeting", "table", *NAMES)
            and self.choices.columns.get(letter(at)) != "ignore"
            and (key := self.table.tally_key(self.table.headings[at]))
        }
        keys = set(found.values())
        has_cards = "melded" in keys or self.rules.melded == "none"
        has_score = self.having("score", "total", "round_score")
        if keys.isdisjoint(self.rules.books) or (has_score and not has_cards):
            return
        self.make("total", self.having("score"))
        for at, key in found.items():
            self.kinds[at] = TALLY + key
        self.make("unknown", self.having("number", "part", "penalty"))

    def find_days(self) -> None:
        """Give each column of one day's scores its date: in its heading, or in the row above or below."""
        table, rows = self.table, self.table.grid.rows
        under = table.body.start
        above = rows[table.header - 1] if table.header > 0 else []
        spread = sum(map(bool, map(date_within, above))) > 1
        for at in self.having("game_score", "score", "number"):
            near = [(table.header, at), (under, at)] if table.header >= 0 and table.body else []
            if spread:
                near.append((table.header - 1, max((n for n in range(at + 1) if above[n]), default=0)))
            for row, column in near:
                text = rows[row][column]
                if row == table.header and SERIAL.fullmatch(text):
                    table.dates[at] = (text, row, column)
                elif (row == table.header or figure_in(text) is None) and date_within(text):
                    table.dates.setdefault(at, (date_within(text), row, column))
        if any(row == under for _, row, _ in table.dates.values()):
            table.body = table.body[1:]
        self.make("game_score", list(table.dates))
        # Beside dates, a column headed "January" sums them up.
        months = [at for at in self.having("game_score") if self.headings[at].words.isalpha()]
        self.make("total", [at for at in months if table.dates and at not in table.dates])

    def find_scores(self) -> None:
        numbered = [at for at in self.having("number") if round_number(self.table.headings[at]) is not None]
        melds = [self.headings[at].number for at in numbered] == list(self.rules.meld.minimum)
        in_games = melds or (self.having("date", "game", "table") and self.choices.layout != "players_down")
        self.make("round_score" if in_games else "game_score", numbered)
        if self.choices.layout == "players_down":
            self.make("game_score", self.having("number", "round_score", "score"))
        if self.having("game_score", "round_score"):
            self.make("total", self.having("score"))
            if self.having("partner")[1:] and self.table.dates:
                self.make("ignore", self.having("partner"))
            self.make("unknown", self.having("part", "penalty"))
            for at in self.having("number"):
                # A heading with a figure in it, or with no word, may be a date or a round that has gone wrong.
                is_words = self.headings[at].words.replace(" ", "").isalpha()
                if not is_words or is_error(self.table.headings[at]):
                    self.kinds[at] = "unknown"
        elif not any(kind.startswith(TALLY) for kind in self.kinds):
            self._find_single_scores()

    def _find_single_scores(self) -> None:
        parts, penalties = self.having("part"), self.having("penalty")
        wholes = self.having("total") or self.having("score")
        every_part = [at for at in self.having("score", "part") if at not in wholes]
        if len(wholes) == 1 and parts_agree(self.table, every_part, penalties, wholes[0]):
            self.make("total", wholes)
            self.make("score", every_part)
            return
        if self.having("score"):
            self.make("score", parts)
        else:
            unknown = [at for at in self.having("number") if self.holds[at]]
            large = [at for at in unknown if any(abs(number_in(cell) or 0) > 99 for cell in self.cells[at])]
            whole = self.having("total") or self.having("running")
            self.make("score", whole or parts + (large or unknown))
            self.make("ignore", penalties if whole else [])
        for at in self.having("score"):
            teams = self.having("team", "marked")
            if len(teams) > 1 and self.cells[at] and all(map(SCORE_PAIR.fullmatch, self.cells[at][:3])):
                self.kinds[at] = "both_scores"


def recognize(table: Table, choices: Choices) -> None:
    """Set the table's layout and roles."""
    guess = _Guess(table, choices)
    guess.find_names()
    if not guess.having(*NAMES) or choices.layout in ("players_across", "pad"):
        guess.players_across()
    else:
        guess.find_days()
        guess.find_tallies()
        guess.find_scores()
    if choices.score:
        scored = [at for at, kind in enumerate(guess.kinds) if Role(kind).is_scored]
        guess.make("ignore", scored + guess.having("total", "unknown"))
        for at, kind in chosen_columns(table, choices.score).items():
            guess.kinds[at] = kind
    table.roles = pair_up(guess.kinds, guess.headings, several=choices.layout in (None, "games"))
    for at in range(table.grid.width):
        if letter(at) in choices.columns and (table.headings[at] or guess.cells[at]):
            table.roles[at] = read_role(choices.columns[letter(at)], table.rules)
    table.layout = choices.layout or _layout(table)
    unknown = (at for at in guess.having("unknown") if guess.holds[at] and table.roles[at] == IGNORE)
    table.unplaced = {at for at in unknown if letter(at) not in choices.columns}


def _layout(table: Table) -> Layout:
    if table.having("player_score"):
        many = sum(bool(table.headings[at]) for at in table.having("player_score")) > limits.SIDES
        listed = many or table.having("year")
        by_game = table.having("date", "game", "meeting", "table") or (listed and not table.having("round"))
        return "players_across" if by_game else "pad"
    if table.having("game_score"):
        return "players_down"
    return "games" if any(role.side > 1 for role in table.roles) else "sides"
