"""How one meeting came out. A meeting is the games of one date."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from scorekeeper.game.names import side_name
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result, average, by_player, games_won, in_name_order
from scorekeeper.league.standings import kind_of_average, meeting_places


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
    sides: tuple[int, ...]


@dataclass(frozen=True)
class MeetingResults:
    """`high` holds the result of everyone who had the day's highest game. `kind` is a key of `AVERAGES`."""

    date: datetime.date
    placings: tuple[Placing, ...]
    high: tuple[Result, ...]
    kind: str

    def together(self) -> list[Placing]:
        """The placings, with those who were partners all day as one, named as a team is."""
        partners = defaultdict(list)
        for placing in self.placings:
            partners[placing.game_ids, placing.sides].append(placing)
        return [
            replace(
                side[0],
                player_id="+".join(one.player_id for one in side),
                player=side_name(one.player for one in side),
            )
            for side in partners.values()
        ]


def meeting_results(
    results: Iterable[Result], names: Mapping[str, str], ranking: Ranking, date: datetime.date
) -> MeetingResults:
    """The places of the players in `names` on one date, over the games that count toward the season."""
    day = [r for r in results if r.date == date and r.player_id in names and ranking.counts(r)]
    played, places, kind = by_player(day), meeting_places(day, ranking), kind_of_average(day, ranking)
    players = in_name_order(played, names)
    placings = (
        Placing(
            place=places[player],
            player_id=player,
            player=names[player],
            wins=games_won(played[player]),
            total=sum(result.total for result in played[player]),
            average=average(played[player], kind),
            points=ranking.points_for(places[player]),
            game_ids=tuple(result.game_id for result in played[player]),
            sides=tuple(result.side for result in played[player]),
        )
        for player in sorted(players, key=places.__getitem__)
    )
    highest = max((result.total for result in day), default=None)
    high = (result for player in players for result in played[player] if result.total == highest)
    return MeetingResults(date, tuple(placings), tuple(high), kind)
