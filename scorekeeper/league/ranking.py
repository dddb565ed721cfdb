"""A season's settings for its standings."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from statistics import median_high

from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.words import counted, listed
from scorekeeper.league.results import Result

MEASURES = {
    "average": "average points a game",
    "total": "total points",
    "wins": "wins",
    "win_rate": "share of games won",
    "best": "best game",
    "games": "games played",
    "round_average": "average points a round",
    "place_points": "points for places at meetings",
    "above_table": "points a game above the table's average",
}
"""What a season can be ranked by. Each key is also a field of `Standing`."""

FAIR_AVERAGE = "fair_average"
"""Stands for `average`, or for `round_average` where `results.fairer_by_round` says so."""

CHOICES = {FAIR_AVERAGE: "average points a game (or a round, if a game ends early)", **MEASURES}


@dataclass(frozen=True)
class Ranking:
    """How a season is ranked. `place_points` lists what first, second... place at a meeting earns.

    The default measure and minimum depend on the games played. `settled` gives what they come to.
    """

    rank_by: tuple[str, ...] = (FAIR_AVERAGE, "wins", "total")
    min_games: int | None = None
    best: int | None = None
    count_ended_early: bool = True
    place_points: tuple[int, ...] = (3, 2, 1)
    as_teams: bool = False
    """Whether the season's prizes go to partnerships."""

    def __post_init__(self) -> None:
        # JSON gives lists back.
        object.__setattr__(self, "rank_by", tuple(dict.fromkeys(self.rank_by)))
        object.__setattr__(self, "place_points", tuple(self.place_points))
        if not self.rank_by:
            raise Refused("Choose at least one measure to rank by.", ("rank_by",))
        for measure in self.rank_by:
            if measure not in CHOICES:
                raise Refused(
                    f"{quoted(measure)} is not a measure. {did_you_mean(measure, MEASURES)}", ("rank_by",)
                )
        if self.min_games is not None and self.min_games < 0:
            raise Refused("The minimum of games can't be negative.", ("min_games",))
        if self.best is not None and self.best < 1:
            raise Refused("The number of best games must be 1 or more.", ("best",))
        points = list(self.place_points)
        if not points or points != sorted(points, reverse=True) or points[-1] < 0:
            message = "Give the points for places from first place down, none below 0, such as 3, 2, 1."
            raise Refused(message, ("place_points",))

    def measures(self, by_round: bool) -> tuple[str, ...]:
        """Keys of `MEASURES`."""
        average = "round_average" if by_round else "average"
        return tuple(average if measure == FAIR_AVERAGE else measure for measure in self.rank_by)

    def settled(self, dates: int, games: Collection[int], by_round: bool) -> "Ranking":
        """With no default left open. `dates` have a game that counts, and `games` is how many each player has."""
        growing = max(1, min((dates + 1) // 2, median_high(games or [1])))
        minimum = growing if self.min_games is None else self.min_games
        return replace(self, rank_by=self.measures(by_round), min_games=minimum)

    def within_tables(self) -> "Ranking":
        """Led by the measure that is fair across unlike tables."""
        return replace(self, rank_by=("above_table", *self.rank_by[:3]))

    def counts(self, result: Result) -> bool:
        """Whether this game counts toward the season."""
        return self.count_ended_early or not result.ended_early

    def in_words(self) -> str:
        """How ranks are decided, for the foot of a leaderboard."""
        sentences = [f"Ranked by {', then '.join(CHOICES[measure] for measure in self.rank_by)}."]
        if "place_points" in self.rank_by:
            sentences.append(
                f"Places at a meeting go by the day's average and earn {listed(self.place_points)}."
            )
        if "round_average" in self.rank_by:
            sentences.append("Points a round leave out games of which only the total is known.")
        if self.best:
            sentences.append(f"Total and average use each player's best {counted(self.best, 'game')}.")
        if self.min_games is None:
            sentences.append("It takes a game for every two meetings so far to be ranked.")
        elif self.min_games > 1:
            sentences.append(f"It takes {self.min_games} games to be ranked.")
        if not self.count_ended_early:
            sentences.append("Games that ended early don't count.")
        return " ".join(sentences)

    def points_for(self, place: int) -> int:
        """What a place at a meeting, counted from 1, earns."""
        return self.place_points[place - 1] if place <= len(self.place_points) else 0
