"""Made-up untidy sheets whose standings are known.

`python -m tests.exchange.sheets.untidy [FIRST_SEED] [COUNT]` counts how they are read, and fails on a misreading.
"""

import csv
import datetime
import io
import random
import sys
from collections import Counter, defaultdict
from statistics import fmean

from openpyxl import Workbook

from scorekeeper.exchange.sheets.choices import Choices, Unclear
from scorekeeper.exchange.sheets.grid import letter
from scorekeeper.exchange.sheets.reading import read_sheet
from tests.exchange.sheets.reading import TOPEKA

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Edna", "Fritz", "Gus", "Hana", "Ivo", "June", "Mary Ann", "Zoë"]
MEASURES = {
    sum: ["Total", "Grand total", "Sum", "All told", "Haul", "Gesamt", "Combined", "Q1 total", "Season"],
    max: ["High score", "Top score", "Best", "Peak", "One to beat", "Max"],
    min: ["Low", "Lowest", "Booby prize", "Min"],
    fmean: ["Average", "Avg", "Par", "Typical", "Per game", "Schnitt"],
    len: ["Games", "Played", "Turnout", "Times here", "Weeks played", "N"],
}


class Club:
    """Some meetings of partners at tables of four, and the habits of whoever keeps their sheet."""

    def __init__(self, seed):
        self.pick = pick = random.Random(seed)
        self.names = pick.sample(NAMES, pick.randint(4, 12))
        self.days = [
            datetime.date(2025, 9, 16) + datetime.timedelta(7 * n) for n in range(pick.randint(2, 8))
        ]
        self.layout = pick.choice(
            [self.down, self.across, self.by_player, self.by_game, self.by_round, self.pads]
        )
        self.xlsx, self.absent = pick.random() < 0.5, pick.choice(["", "", "x", "-", 0, "absent"])
        self.words = {measure: pick.choice(words) for measure, words in MEASURES.items()}
        self.measures = pick.sample(list(MEASURES), pick.randint(0, 3))
        self.shared = self.layout not in (self.down, self.across, self.by_player) or pick.random() < 0.3
        self.games = [
            (day, table, sides) for day in self.days for table, sides in enumerate(self.meeting(), 1)
        ]
        self.standings_at, self.dated = ["Year", "Overview"], pick.random() < 0.7

    def meeting(self):
        pick = self.pick
        here = pick.sample(self.names, pick.randint(max(4, len(self.names) - 3), len(self.names)))
        size = 2 if self.shared else 1
        sides = [
            (here[at : at + size], [5 * pick.randint(150, 650) for _ in range(4)])
            for at in range(0, len(here) // 4 * 4, size)
        ]
        return [sides[at : at + 4 // size] for at in range(0, len(sides), 4 // size)]

    def scores(self, days):
        scores = defaultdict(dict)
        for day, _, sides in self.games:
            for players, rounds in sides if day in days else ():
                for name in players:
                    scores[name][day] = sum(rounds)
        return scores

    def label(self, day):
        if not self.dated:
            return f"Week {(day - self.days[0]).days // 7 + 1}"
        return day if self.xlsx else f"{day.month}/{day.day}/{day.year}"

    def summary(self, measure, cells):
        figures = [cell for cell in cells if isinstance(cell, int) and cell]
        return round(measure(figures), len(self.names) % 3) if figures else ""

    def with_summaries(self, rows):
        """Under or above the rows, each of which has its label first."""
        columns = list(zip(*rows, strict=True))[1:]
        measures = self.pick.sample(list(MEASURES), self.pick.randint(0, 3))
        extra = [[self.words[m], *(self.summary(m, column) for column in columns)] for m in measures]
        return extra + rows if self.pick.random() < 0.15 else rows + extra

    def grid(self, days):
        scores = self.scores(days)
        unplayed = [days[-1] + datetime.timedelta(7)] * (self.absent == 0 and days[-1] == self.days[-1])
        rows = [
            [name, *(scores[name].get(day, self.absent) for day in days + unplayed)] for name in self.names
        ]
        columns = self.with_summaries(
            [list(c) for c in zip(["", *map(self.label, days + unplayed)], *rows, strict=True)][1:]
        )
        top = [self.pick.choice(["Player", "Name", ""]), *(column[0] for column in columns)]
        return [
            top,
            *self.with_summaries(
                [[name, *(c[at] for c in columns)] for at, name in enumerate(self.names, 1)]
            ),
        ]

    def down(self, days):
        return self.grid(days)

    def across(self, days):
        rows = [list(row) for row in zip(*self.grid(days), strict=True)]
        rows[0][0] = "Date" if self.dated else "Week"
        return rows

    def by_player(self, days):
        rows, merge = (
            [["Date" if self.dated else "Week", "Table", "Player", "Score"]],
            self.xlsx and self.shared,
        )
        for day in days:
            start = len(rows)
            for _, table, sides in (game for game in self.games if game[0] == day):
                for players, rounds in sides:
                    self.merged += [(len(rows), 3)] * merge
                    rows += [[self.label(day), table, name, sum(rounds)] for name in players]
            scores = [row[3] for row in rows[start:]]
            rows += [["", "", self.words[m], self.summary(m, scores)] for m in self.measures]
        return rows

    def by_game(self, days):
        rows = [["Date" if self.dated else "Week", "Team 1", "Score 1", "Team 2", "Score 2"]]
        for day, _, sides in (game for game in self.games if game[0] in days):
            rows.append(
                [
                    self.label(day),
                    *(x for players, rounds in sides for x in (" & ".join(players), sum(rounds))),
                ]
            )
        foot = [
            [self.words[m], "", *(self.summary(m, [r[at] for r in rows]) for at in (2, 3, 4))]
            for m in self.measures
        ]
        return rows + [[rows[-1][0], rows[-1][1], 0, rows[-1][3], 0]] * (self.absent == 0) + foot

    def by_round(self, days):
        marks = self.pick.choice([[], ["Round {} out"], ["Out"], ["R{} went out"]])
        rows = [
            [
                "Game",
                "Team",
                *(h.format(n) for n in (1, 2, 3, 4) for h in ["Round {}", *marks]),
                self.words[sum],
            ]
        ]
        for number, (day, _, sides) in enumerate(self.games, 1):
            for at, (players, rounds) in enumerate(sides if day in days else ()):
                cells = [
                    x
                    for n, points in enumerate(rounds)
                    for x in [points, *["x" * (n % 2 == at)] * len(marks)]
                ]
                rows.append([number, "/".join(players), *cells, sum(rounds)])
        return rows

    def pads(self, days):
        rows = []
        for day, _, sides in (game for game in self.games if game[0] in days):
            rows.append(
                [self.label(day) if self.dated else "", *(" & ".join(players) for players, _ in sides)]
            )
            rows += [[f"Round {n + 1}", *(rounds[n] for _, rounds in sides)] for n in range(4)]
            rows += [[self.words[sum], *(sum(rounds) for _, rounds in sides)]] * (sum in self.measures) + [[]]
        return rows

    def standings(self, parts):
        measures = [sum, *self.pick.sample([len, fmean, max], self.pick.randint(0, 2))]
        self.pick.shuffle(measures)
        months = parts if parts[1:] and self.pick.random() < 0.6 else []
        rows = [
            [
                self.pick.choice(["Player", "Name", "Who"]),
                *["Sep", "Oct"][: len(months)],
                *map(self.words.get, measures),
            ]
        ]
        for name, scores in self.scores(self.days).items():
            by_month = [sum(self.scores(days)[name].values()) or "" for days in months]
            rows.append([name, *by_month, *(self.summary(m, scores.values()) for m in measures)])
        return rows

    def content(self):
        pick, half = self.pick, len(self.days) // 2
        parts = [self.days[:half], self.days[half:]] if self.xlsx and pick.random() < 0.5 else [self.days]
        title = pick.choice([[], [["Tuesday Hand and Foot"]], [["Fall league 2025"], []]])
        place = pick.choice(["", "", "below", "beside", "tab" if self.xlsx else ""])
        book = Workbook()
        book.remove(book.active)
        for name, days in zip(["Autumn", "Later"], parts, strict=False):
            self.merged = []
            rows = self.layout(days)
            if days is parts[-1] and place == "below":
                rows += [[], *pick.choice([[], [["Standings"]], [["How we stand"]]])]
                self.standings_at.append(f"ow {len(title + rows) + 1}, column A")
                rows += self.standings(parts)
            elif days is parts[-1] and place == "beside":
                width, standings = max(map(len, rows)) + 1, self.standings(parts)
                self.standings_at.append(f"column {letter(width)}")
                rows += [[]] * (len(standings) - len(rows))
                rows = [
                    row + [""] * (width - len(row)) + [*standings, *[[]] * len(rows)][at]
                    for at, row in enumerate(rows)
                ]
            if not self.xlsx:
                csv.writer(text := io.StringIO(), delimiter=pick.choice(",;\t")).writerows(title + rows)
                return text.getvalue().encode()
            sheet = book.create_sheet(name)
            for row in title + rows:
                sheet.append([None if cell == "" else cell for cell in row])
            for row, column in self.merged:
                sheet.merge_cells(None, len(title) + row + 1, column + 1, len(title) + row + 2, column + 1)
            if title:
                sheet.merge_cells("A1:C1")
        if place == "tab":
            sheet = book.create_sheet(pick.choice(["Year", "Overview"]), pick.choice([0, 9]))
            for row in self.standings(parts):
                sheet.append(row)
        book.save(saved := io.BytesIO())
        return saved.getvalue()


def outcome(seed):
    """ "right", "asked" (and right once truthfully answered), "refused", "false alarm" or "misread"."""
    club = Club(seed)
    content, choices, verdict = club.content(), Choices(), "right"
    truth = {"zeros": "absent", "dates": "mdy", "running": False, "worksheet": "*"}
    while isinstance(question := (reading := read_sheet(content, TOPEKA, choices)).refusal, Unclear):
        if question.choice == "summaries":
            label = question.answers[0].value.split("; ")[-1].removesuffix("=yes")
            is_summary = label in club.words.values() or label.endswith(tuple(club.standings_at))
            truth["summaries"] = question.answers[not is_summary].value
        elif question.choice not in truth:
            break
        choices, verdict = choices.with_answer(question.choice, truth.pop(question.choice)), "asked"
    if reading.refusal:
        return "refused"
    if any(line.differs for line in reading.players) or any("add up to" in said for said in reading.warnings):
        return "false alarm"
    known = {name: (len(scores), sum(scores.values())) for name, scores in club.scores(club.days).items()}
    return (
        verdict if {line.name: (line.games, line.total) for line in reading.players} == known else "misread"
    )


if __name__ == "__main__":
    first, count = map(int, [*sys.argv[1:], *["0", "1000"][len(sys.argv) - 1 :]])
    outcomes = {seed: outcome(seed) for seed in range(first, first + count)}
    print(dict(Counter(outcomes.values())))
    print({seed: verdict for seed, verdict in outcomes.items() if verdict not in ("right", "asked")})
    sys.exit("misread" in outcomes.values())
