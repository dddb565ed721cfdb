"""Ranks a season's players."""

import datetime
import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.names import alphabetical
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.words import counted, listed

WIN = 840
"""The parts that a win is stored in. Any number of sides up to eight divides it exactly."""

MEASURES = {
    "average": "average points a game",
    "total": "total points",
    "wins": "wins",
    "win_rate": "share of games won",
    "best": "best game",
    "games": "games played",
    "round_average": "average points a round",
    "place_points": "points for places at meetings",
}
"""What a season can be ranked by. Each key is also a field of `Standing`."""


class Result(NamedTuple):
    """One player's part in one finished game.

    `win` is in parts of `WIN`, or None with no known opponent. `rounds` is 0 where only the total is known.
    """

    player_id: str
    game_id: str
    side: int
    date: datetime.date | None
    total: int
    win: int | None
    rounds: int
    ended_early: bool


@dataclass(frozen=True)
class Ranking:
    """How a season is ranked. `place_points` lists what first, second... place at a meeting earns."""

    rank_by: tuple[str, ...] = ("average", "wins", "total")
    min_games: int = 1
    best: int | None = None
    count_ended_early: bool = True
    place_points: tuple[int, ...] = (3, 2, 1)
    as_teams: bool = False
    """Whether the season's prizes go to partnerships, which `teams.rank_teams` ranks."""

    def __post_init__(self) -> None:
        # JSON gives lists back.
        object.__setattr__(self, "rank_by", tuple(dict.fromkeys(self.rank_by)))
        object.__setattr__(self, "place_points", tuple(self.place_points))
        if not self.rank_by:
            raise Refused("Choose at least one measure to rank by.", ("rank_by",))
        for measure in self.rank_by:
            if measure not in MEASURES:
                raise Refused(
                    f"{quoted(measure)} is not a measure. {did_you_mean(measure, MEASURES)}", ("rank_by",)
                )
        if self.min_games < 0:
            raise Refused("The minimum of games can't be negative.", ("min_games",))
        if self.best is not None and self.best < 1:
            raise Refused("The number of best games must be 1 or more.", ("best",))
        points = list(self.place_points)
        if not points or points != sorted(points, reverse=True) or points[-1] < 0:
            message = "Give the points for places from first place down, none below 0, such as 3, 2, 1."
            raise Refused(message, ("place_points",))

    def counts(self, result: Result) -> bool:
        """Whether this game counts toward the season."""
        return self.count_ended_early or not result.ended_early

    def in_words(self) -> str:
        """How ranks are decided, for the foot of a leaderboard."""
        sentences = [f"Ranked by {', then '.join(MEASURES[measure] for measure in self.rank_by)}."]
        if "place_points" in self.rank_by:
            sentences.append(
                f"Places at a meeting go by the day's average game and earn {listed(self.place_points)}."
            )
        if "round_average" in self.rank_by:
            sentences.append("Points a round leave out games of which only the total is known.")
        if self.best:
            sentences.append(f"Total and average use each player's best {counted(self.best, 'game')}.")
        if self.min_games > 1:
            sentences.append(f"It takes {self.min_games} games to be ranked.")
        if not self.count_ended_early:
            sentences.append("Games that ended early don't count.")
        return " ".join(sentences)

    def points_for(self, place: int) -> int:
        """What a place at a meeting, counted from 1, earns."""
        return self.place_points[place - 1] if place <= len(self.place_points) else 0


@dataclass(frozen=True)
class Standing:
    """One line of the leaderboard.

    `rank` is None for a player who is `games_needed` short of the minimum. `round_average` is None for a
    player with no game whose rounds are known. `moved` is set by `race.standings_as_of`: the ranks gained
    (or, below 0, lost) at the last meeting, and None for a player who lacked a rank before or after it.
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
    board = Leaderboard(names, ranking)
    for meeting in by_meeting(results, names, ranking).values():
        board.add(meeting)
    return board.standings()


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
    return {date: meetings[date] for date in sorted(meetings, key=lambda date: (date is not None, date))}


def meeting_places(meeting: Iterable[Result]) -> dict[str, int]:
    """Each player's place at one meeting, by their average game that day.

    Partners always tie, so equals share a place and none is skipped: 1, 1, 2, 2.
    """
    totals = defaultdict(list)
    for result in meeting:
        totals[result.player_id].append(result.total)
    # Whole numbers on a common denominator are as exact as fractions, and far quicker to sort.
    scale = math.lcm(*map(len, totals.values()))
    averages = {player: sum(games) * scale // len(games) for player, games in totals.items()}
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
            games_needed=max(0, ranking.min_games - len(self.totals)),
        )


class _Entry(NamedTuple):
    """A player's line behind what it is sorted by."""

    order: tuple[float | Fraction, ...]
    name: tuple[str, str]
    player_id: str
    line: Standing


class Leaderboard:
    """Standings that grow a meeting at a time. Only the players who came are measured again."""

    def __init__(self, names: Mapping[str, str], ranking: Ranking) -> None:
        self._names = names
        self._ranking = ranking
        self._sums: dict[str, _Sums] = defaultdict(_Sums)
        self._entries: dict[str, _Entry] = {}

    def add(self, meeting: Sequence[Result]) -> None:
        """Count one of the lists that `by_meeting` gives."""
        for result in meeting:
            self._sums[result.player_id].add(result)
            self._entries.pop(result.player_id, None)
        if meeting[0].date is not None:
            for player, place in meeting_places(meeting).items():
                self._sums[player].place_points += self._ranking.points_for(place)

    def ranks(self) -> Iterator[tuple[int | None, Standing]]:
        """Each rank, in order, beside a line that has every figure but the rank."""
        for player in self._sums.keys() - self._entries.keys():
            self._entries[player] = self._entry(player)
        rank, above = 0, None
        for position, entry in enumerate(sorted(self._entries.values()), 1):
            if entry.order != above:
                rank, above = position, entry.order
            yield None if entry.line.games_needed else rank, entry.line

    def standings(self) -> list[Standing]:
        return [replace(line, rank=rank) for rank, line in self.ranks()]

    def _entry(self, player: str) -> _Entry:
        line = self._sums[player].unranked(player, self._names[player], self._ranking)
        order: list[float | Fraction] = [line.games_needed > 0]
        for name in self._ranking.rank_by:
            figure = line.measure(name)
            # The float settles most comparisons quickly, and the exact figure behind it settles the rest.
            order += (math.inf, 0) if figure is None else (-float(figure), -figure)
        return _Entry(tuple(order), alphabetical(line.player), player, line)
