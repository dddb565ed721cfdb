"""Ranks a season's players."""

import datetime
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.names import alphabetical
from scorekeeper.league.ranking import FAIR_AVERAGE, Ranking
from scorekeeper.league.results import WIN, Result, date_order, fairer_by_round


@dataclass(frozen=True)
class Standing:
    """One line of the leaderboard.

    `rank` is None for a player who is `games_needed` short of the minimum. `round_average` is None for a
    player with no game whose rounds are known. `moved` is set by `Leaderboard.add_with_movement`: the ranks
    gained (or, below 0, lost) at the last meeting, and None for a player who lacked a rank before it.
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
    games_needed: int = 0
    moved: int | None = None

    def measure(self, name: str) -> int | Fraction | None:
        """The figure for a key of `MEASURES`."""
        figure: int | Fraction | None = getattr(self, name)
        return figure


def rank_players(results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> list[Standing]:
    """The standings of the players in `names` (id to name). Measures compare exactly; equals share a rank."""
    return _board_of(results, names, ranking).standings()


def settled_ranking(results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> Ranking:
    """What the ranking's defaults come to over these players' results."""
    return _board_of(results, names, ranking).settled()


def _board_of(results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> "Leaderboard":
    board = Leaderboard(names, ranking)
    for meeting in by_meeting(results, names, ranking).values():
        board.add(meeting)
    return board


def prize_ties(standings: Iterable[Standing], prizes: int = 3) -> list[tuple[Standing, ...]]:
    """Each group of players who share one of the first `prizes` ranks."""
    by_rank = defaultdict(list)
    for standing in standings:
        if standing.rank is not None and standing.rank <= prizes:
            by_rank[standing.rank].append(standing)
    return [tuple(tied) for tied in by_rank.values() if len(tied) > 1]


def by_meeting(
    results: Iterable[Result], players: Container[str], ranking: Ranking
) -> dict[datetime.date | None, list[Result]]:
    """These players' results that count, by date in order. Games with no date come first, under None."""
    meetings = defaultdict(list)
    for result in results:
        if result.player_id in players and ranking.counts(result):
            meetings[result.date].append(result)
    return {date: meetings[date] for date in sorted(meetings, key=date_order)}


def goes_by_round(results: Sequence[Result], ranking: Ranking) -> bool:
    """Whether averages over these results, which all count, are of rounds in place of games."""
    return FAIR_AVERAGE in ranking.rank_by and fairer_by_round(results)


def meeting_places(meeting: Sequence[Result], ranking: Ranking) -> dict[str, int]:
    """Each player's place at one meeting, by their average that day.

    Partners always tie, so equals share a place and none is skipped: 1, 1, 2, 2.
    """
    by_round = goes_by_round(meeting, ranking)
    totals: dict[str, int] = defaultdict(int)
    played: dict[str, int] = defaultdict(int)
    for result in meeting:
        totals[result.player_id] += result.total
        played[result.player_id] += result.rounds if by_round else 1
    # Whole numbers on a common denominator are as exact as fractions, and far quicker to sort.
    scale = math.lcm(*played.values())
    averages = {player: total * scale // played[player] for player, total in totals.items()}
    places = {average: place for place, average in enumerate(sorted({*averages.values()}, reverse=True), 1)}
    return {player: places[average] for player, average in averages.items()}


@dataclass
class _Sums:
    """One player's season so far."""

    totals: list[int] = field(default_factory=list)
    win_parts: int = 0
    contested: int = 0
    round_points: int = 0
    rounds: int = 0
    place_points: int = 0

    def add(self, result: Result) -> None:
        self.totals.append(result.total)
        if result.win is not None:
            self.win_parts += result.win
            self.contested += 1
        if result.rounds:
            self.round_points += result.total
            self.rounds += result.rounds

    def take_back(self, result: Result) -> None:
        self.totals.remove(result.total)
        if result.win is not None:
            self.win_parts -= result.win
            self.contested -= 1
        if result.rounds:
            self.round_points -= result.total
            self.rounds -= result.rounds

    def unranked(self, player_id: str, name: str, ranking: Ranking) -> Standing:
        self.totals.sort(reverse=True)
        kept = self.totals[: ranking.best]
        return Standing(
            rank=None,
            player_id=player_id,
            player=name,
            games=len(self.totals),
            wins=Fraction(self.win_parts, WIN),
            win_rate=Fraction(self.win_parts, WIN * (self.contested or 1)),
            total=sum(kept),
            average=Fraction(sum(kept), len(kept)),
            best=kept[0],
            round_average=Fraction(self.round_points, self.rounds) if self.rounds else None,
            place_points=self.place_points,
        )


class _Entry(NamedTuple):
    """A player's line behind what it is sorted by."""

    order: tuple[float | Fraction, ...]
    name: tuple[str, str]
    player_id: str
    line: Standing


class Leaderboard:
    """Standings that change a meeting at a time. Only the players who came are measured again."""

    def __init__(self, names: Mapping[str, str], ranking: Ranking) -> None:
        self._names = names
        self._ranking = ranking
        self._sums: dict[str, _Sums] = defaultdict(_Sums)
        self._entries: dict[str, _Entry] = {}
        self._measures: tuple[str, ...] = ()
        self._dates = self._ended_early = self._without_rounds = 0

    def add(self, meeting: Sequence[Result]) -> None:
        """Count one of the lists that `by_meeting` gives."""
        self._count(meeting, 1)
        for result in meeting:
            self._sums[result.player_id].add(result)
            self._entries.pop(result.player_id, None)
        for player, points in self._place_points(meeting).items():
            self._sums[player].place_points += points

    def add_with_movement(self, meeting: Sequence[Result]) -> list[Standing]:
        """Count a meeting, and give the standings with the ranks that it moved each player."""
        before = {line.player_id: rank for rank, line in self.ranks()}
        self.add(meeting)
        return self.standings(before)

    def standings(self, before: Mapping[str, int | None] | None = None) -> list[Standing]:
        """`before` has the ranks that players have moved from."""
        minimum, earlier = self.settled().min_games or 0, before or {}
        return [
            replace(
                line,
                rank=rank,
                games_needed=max(0, minimum - line.games),
                moved=was - rank if (was := earlier.get(line.player_id)) and rank else None,
            )
            for rank, line in self.ranks()
        ]

    def settled(self) -> Ranking:
        """What the ranking's defaults come to over the meetings counted."""
        games = [len(sums.totals) for sums in self._sums.values()]
        return self._ranking.settled(self._dates, games, self._ended_early > 0 and not self._without_rounds)

    def take_back(self, meeting: Sequence[Result]) -> None:
        """The reverse of `add`."""
        self._count(meeting, -1)
        for player, points in self._place_points(meeting).items():
            self._sums[player].place_points -= points
        for result in meeting:
            self._sums[result.player_id].take_back(result)
            self._entries.pop(result.player_id, None)
            if not self._sums[result.player_id].totals:
                del self._sums[result.player_id]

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

    def _count(self, meeting: Sequence[Result], sign: int) -> None:
        self._dates += sign * (meeting[0].date is not None)
        self._ended_early += sign * any(result.ended_early for result in meeting)
        self._without_rounds += sign * any(not result.rounds for result in meeting)

    def _place_points(self, meeting: Sequence[Result]) -> dict[str, int]:
        """Games with no date make no meeting, so they earn none."""
        places = meeting_places(meeting, self._ranking) if meeting[0].date else {}
        return {player: self._ranking.points_for(place) for player, place in places.items()}

    def _entry(self, player: str) -> _Entry:
        line = self._sums[player].unranked(player, self._names[player], self._ranking)
        order: list[float | Fraction] = []
        for name in self._measures:
            figure = line.measure(name)
            # The float settles most comparisons quickly, and the exact figure behind it settles the rest.
            order += (math.inf, 0) if figure is None else (-float(figure), -figure)
        return _Entry(tuple(order), alphabetical(line.player), player, line)
