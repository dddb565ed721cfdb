"""Ranks players: over a season, after each of its meetings, and at one meeting."""

import datetime
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.names import alphabetical, side_name
from scorekeeper.league.ranking import FAIR_AVERAGE, Ranking
from scorekeeper.league.results import (
    AVERAGES,
    WIN,
    Result,
    average,
    by_player,
    date_order,
    fairer_by_round,
    games_won,
    in_name_order,
)


@dataclass(frozen=True)
class Standing:
    """One line of the leaderboard.

    `rank` is None for a player who is `games_needed` short of the minimum. `round_average` is None for a
    player with no game whose rounds are known, and `above_table` for one with no known opponent. `moved` is
    the ranks gained (or, below 0, lost) at the last meeting, and None for a player who lacked a rank before it.
    `members` are the players of a team that has a name of its own.
    """

    rank: int | None
    player_id: str
    player: str
    games: int
    wins: Fraction
    win_rate: Fraction
    total: int
    average: Fraction
    best: int
    round_average: Fraction | None = None
    place_points: int = 0
    above_table: Fraction | None = None
    games_needed: int = 0
    moved: int | None = None
    members: str = ""

    def measure(self, name: str) -> int | Fraction | None:
        """The figure for a key of `MEASURES`."""
        figure: int | Fraction | None = getattr(self, name)
        return figure


def prize_ties(standings: Iterable[Standing], prizes: int = 3) -> list[tuple[Standing, ...]]:
    """Each group of players who share one of the first `prizes` ranks."""
    by_rank = defaultdict(list)
    for standing in standings:
        if standing.rank is not None and standing.rank <= prizes:
            by_rank[standing.rank].append(standing)
    return [tuple(tied) for tied in by_rank.values() if len(tied) > 1]


def _by_meeting(
    results: Iterable[Result], players: Container[str], ranking: Ranking
) -> dict[datetime.date | None, list[Result]]:
    """These players' results that count, by date in order. Games with no date come first, under None."""
    meetings = defaultdict(list)
    for result in results:
        if result.player_id in players and ranking.counts(result):
            meetings[result.date].append(result)
    return {date: meetings[date] for date in sorted(meetings, key=date_order)}


def kind_of_average(results: Sequence[Result], ranking: Ranking) -> str:
    """The key of `AVERAGES` by which this ranking compares these results, which all count."""
    if "above_table" in ranking.rank_by and all(result.win is not None for result in results):
        return "above_table"
    return "round_average" if FAIR_AVERAGE in ranking.rank_by and fairer_by_round(results) else "average"


def _meeting_places(meeting: Sequence[Result], ranking: Ranking) -> dict[str, int]:
    """Each player's place at one meeting, by their average that day.

    Partners always tie, so equals share a place and none is skipped: 1, 1, 2, 2.
    """
    parts_of = AVERAGES[kind_of_average(meeting, ranking)]
    totals: dict[str, int] = defaultdict(int)
    played: dict[str, int] = defaultdict(int)
    for result in meeting:
        scored, over = parts_of(result)
        totals[result.player_id] += scored
        played[result.player_id] += over
    # Whole numbers on a common denominator are as exact as fractions, and far quicker to sort.
    scale = math.lcm(*played.values())
    averages = {player: total * scale // played[player] for player, total in totals.items()}
    places = {average: place for place, average in enumerate(sorted({*averages.values()}, reverse=True), 1)}
    return {player: places[average] for player, average in averages.items()}


@dataclass
class Sums:
    """One player's season so far. A database can add up all but the last three."""

    games: int = 0
    total: int = 0
    best: int = 0
    win_parts: int = 0
    contested: int = 0
    round_points: int = 0
    rounds: int = 0
    ended_early: int = 0
    without_rounds: int = 0
    place_points: int = 0
    above_table: int = 0
    totals: list[int] = field(default_factory=list)

    def add(self, result: Result) -> None:
        self.best = max(self.best, result.total) if self.games else result.total
        self.games += 1
        self.total += result.total
        self.totals.append(result.total)
        self.ended_early += result.ended_early
        if result.win is not None:
            self.win_parts += result.win
            self.above_table += result.above_table
            self.contested += 1
        if result.rounds:
            self.round_points += result.total
            self.rounds += result.rounds
        else:
            self.without_rounds += 1

    def unranked(self, player_id: str, name: str, ranking: Ranking) -> Standing:
        total = sum(sorted(self.totals)[-ranking.best :]) if ranking.best else self.total
        return Standing(
            rank=None,
            player_id=player_id,
            player=name,
            games=self.games,
            wins=Fraction(self.win_parts, WIN),
            win_rate=Fraction(self.win_parts, WIN * (self.contested or 1)),
            total=total,
            average=Fraction(total, min(self.games, ranking.best or self.games)),
            best=self.best,
            round_average=Fraction(self.round_points, self.rounds) if self.rounds else None,
            place_points=self.place_points,
            above_table=Fraction(self.above_table, WIN * self.contested) if self.contested else None,
        )


class _Entry(NamedTuple):
    """A player's line behind what it is sorted by."""

    order: tuple[float | Fraction, ...]
    name: tuple[str, str]
    player_id: str
    line: Standing


class Ranker:
    """Standings that grow a meeting at a time. It may start from the `sums` of some earlier `meetings`."""

    def __init__(
        self, names: Mapping[str, str], ranking: Ranking, sums: Mapping[str, Sums] = {}, meetings: int = 0
    ) -> None:
        self._names, self._ranking, self._meetings = names, ranking, meetings
        self._sums = defaultdict(Sums, sums)
        self._entries: dict[str, _Entry] = {}
        self._measures: tuple[str, ...] = ()

    def add(self, meeting: Sequence[Result]) -> None:
        """Count one of the lists that `_by_meeting` gives. Games with no date earn no points for places."""
        for result in meeting:
            self._sums[result.player_id].add(result)
            self._entries.pop(result.player_id, None)
        if meeting[0].date:
            self._meetings += 1
            for player, place in _meeting_places(meeting, self._ranking).items():
                self._sums[player].place_points += self._ranking.points_for(place)

    def after(self, results: Iterable[Result]) -> list[Standing]:
        """Count these results, and give the standings. Measures compare exactly, and equals share a rank."""
        meetings = list(_by_meeting(results, self._names, self._ranking).values())
        before = {}
        for meeting in meetings:
            if meeting is meetings[-1]:
                before = {line.player_id: rank for rank, line in self.ranks()}
            self.add(meeting)
        minimum = self.settled().min_games or 0
        return [
            replace(
                line,
                rank=rank,
                games_needed=max(0, minimum - line.games),
                moved=was - rank if (was := before.get(line.player_id)) and rank else None,
            )
            for rank, line in self.ranks()
        ]

    def settled(self) -> Ranking:
        """What the ranking's defaults come to over the meetings counted."""
        players = self._sums.values()
        by_round = any(one.ended_early for one in players) and not any(one.without_rounds for one in players)
        return self._ranking.settled(self._meetings, [one.games for one in players], by_round)

    def ranks(self) -> Iterator[tuple[int | None, Standing]]:
        """Each rank, in order, beside a line that has the player's measures."""
        ranking = self.settled()
        if ranking.rank_by != self._measures:
            self._measures, self._entries = ranking.rank_by, {}
        for player in self._sums.keys() - self._entries.keys():
            self._entries[player] = self._entry(player)
        entries, minimum = sorted(self._entries.values()), ranking.min_games or 0
        rank, above = 0, None
        for position, entry in enumerate((entry for entry in entries if entry.line.games >= minimum), 1):
            if entry.order != above:
                rank, above = position, entry.order
            yield rank, entry.line
        yield from ((None, entry.line) for entry in entries if entry.line.games < minimum)

    def _entry(self, player: str) -> _Entry:
        line = self._sums[player].unranked(player, self._names[player], self._ranking)
        order: list[float | Fraction] = []
        for name in self._measures:
            figure = line.measure(name)
            # The float settles most comparisons quickly, and the exact figure behind it settles the rest.
            order += (math.inf, 0) if figure is None else (-float(figure), -figure)
        return _Entry(tuple(order), alphabetical(line.player), player, line)


class Runner(NamedTuple):
    """One player's rank and leading measure after each meeting. Both are None before their first game."""

    player_id: str
    player: str
    ranks: tuple[int | None, ...]
    figures: tuple[int | Fraction | None, ...]


class Race:
    """Everyone's rank, and figure for the season's first measure, after each meeting.

    A rank is the one that the leaderboard had that day. The figures are all of the latest measure, and `runners` are
    in the order of the latest standings. A game with no date counts as played before the first meeting.
    """

    def __init__(self, results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> None:
        meetings = _by_meeting(results, names, ranking)
        self.measure = ranking.measures(fairer_by_round([r for day in meetings.values() for r in day]))[0]
        ranker, after = Ranker(names, ranking), {}
        for date, meeting in meetings.items():
            ranker.add(meeting)
            if date:
                after[date] = {
                    one.player_id: (rank, one.measure(self.measure)) for rank, one in ranker.ranks()
                }
        self.dates, self.runners = tuple(after), []
        for _, line in ranker.ranks():
            ranks = tuple(day.get(line.player_id, (None, None))[0] for day in after.values())
            figures = tuple(day.get(line.player_id, (None, None))[1] for day in after.values())
            self.runners.append(Runner(line.player_id, line.player, ranks, figures))


class Placing:
    """One player's day. `points` is what the place earns in a season ranked by `place_points`."""

    def __init__(self, games: Sequence[Result], name: str, place: int, points: int, kind: str) -> None:
        self.player_id, self.player, self.place, self.points = games[0].player_id, name, place, points
        self.wins, self.average = games_won(games), average(games, kind)
        self.seats = tuple((result.game_id, result.side) for result in games)


class MeetingResults:
    """The places of the players in `names`, given one date's results, over the games that count toward the season.

    `high` holds the result of everyone who had the day's highest game. `kind` is a key of `AVERAGES`.
    """

    def __init__(self, results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> None:
        day = [result for result in results if result.player_id in names and ranking.counts(result)]
        self.kind = kind_of_average(day, ranking)
        played, places = by_player(day), _meeting_places(day, ranking)
        players, highest = in_name_order(played, names), max((result.total for result in day), default=None)
        self.high = [result for player in players for result in played[player] if result.total == highest]
        self.placings = [
            Placing(played[one], names[one], places[one], ranking.points_for(places[one]), self.kind)
            for one in sorted(players, key=places.__getitem__)
        ]

    def together(self) -> Iterator[tuple[str, str, Placing]]:
        """The id, name and placing of each player or, for those who were partners all day, of them as a team."""
        partners = defaultdict(list)
        for placing in self.placings:
            partners[placing.seats].append(placing)
        for side in partners.values():
            yield "+".join(one.player_id for one in side), side_name(one.player for one in side), side[0]
