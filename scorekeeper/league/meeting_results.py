"""How one meeting came out. A meeting is the games of one date."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorekeeper.game.names import side_name
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result, average, by_player, games_won, in_name_order
from scorekeeper.league.standings import kind_of_average, meeting_places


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
        played, places, self.kind = (
            by_player(day),
            meeting_places(day, ranking),
            kind_of_average(day, ranking),
        )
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
