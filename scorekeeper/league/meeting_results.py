"""How one meeting came out. A meeting is the games of one date."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.game.names import alphabetical
from scorekeeper.league.standings import WIN, Ranking, Result, meeting_places


@dataclass(frozen=True)
class Placing:
    """One player's day. `points` is what the place earns in a season ranked by `place_points`."""

    place: int
    player_id: str
    player: str
    wins: Fraction
    total: int
    average: Fraction
    points: int
    game_ids: tuple[str, ...]


@dataclass(frozen=True)
class MeetingResults:
    """`high` and `low` hold the result of everyone who had the day's highest and lowest game."""

    date: datetime.date
    placings: tuple[Placing, ...]
    high: tuple[Result, ...]
    low: tuple[Result, ...]


def meeting_results(
    results: Iterable[Result], names: Mapping[str, str], ranking: Ranking, date: datetime.date
) -> MeetingResults:
    """The places of the players in `names` on one date, over the games that count toward the season."""
    day = [r for r in results if r.date == date and r.player_id in names and ranking.counts(r)]
    day.sort(key=lambda result: (alphabetical(names[result.player_id]), result.player_id))
    by_player = defaultdict(list)
    for result in day:
        by_player[result.player_id].append(result)
    places = meeting_places(day)
    placings = []
    for player in sorted(by_player, key=places.__getitem__):
        played = by_player[player]
        total = sum(result.total for result in played)
        placings.append(
            Placing(
                place=places[player],
                player_id=player,
                player=names[player],
                wins=Fraction(sum(result.win or 0 for result in played), WIN),
                total=total,
                average=Fraction(total, len(played)),
                points=ranking.points_for(places[player]),
                game_ids=tuple(result.game_id for result in played),
            )
        )
    totals = [result.total for result in day]
    highest, lowest = max(totals, default=0), min(totals, default=0)
    high = tuple(result for result in day if result.total == highest)
    low = tuple(result for result in day if result.total == lowest)
    return MeetingResults(date, tuple(placings), high, low)
