"""Ranks a season's players."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.names import alphabetical
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.words import counted

WIN = 840
"""The parts that a win is stored in. Any number of sides up to eight divides it exactly."""

MEASURES = {
    "average": "average points a game",
    "total": "total points",
    "wins": "wins",
    "win_rate": "share of games won",
    "best": "best game",
    "games": "games played",
}


class Result(NamedTuple):
    """One player's part in one finished game. `win` is in parts of `WIN`, or None with no known opponent."""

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
    """How a season is ranked."""

    rank_by: tuple[str, ...] = ("average", "wins", "total")
    min_games: int = 1
    best: int | None = None
    count_ended_early: bool = True

    def __post_init__(self) -> None:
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

    def in_words(self) -> str:
        """How ranks are decided, for the foot of a leaderboard."""
        first, *others = (MEASURES[measure] for measure in self.rank_by)
        sentences = [f"Ranked by {', then '.join([first, *others])}."]
        if self.best:
            sentences.append(f"Total and average use each player's best {counted(self.best, 'game')}.")
        if self.min_games > 1:
            sentences.append(f"It takes {self.min_games} games to be ranked.")
        if not self.count_ended_early:
            sentences.append("Games that ended early don't count.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Standing:
    """One line of the leaderboard. `rank` is None for a player with too few games."""

    rank: int | None
    player_id: str
    player: str
    games: int
    wins: Fraction
    win_rate: Fraction
    total: int
    average: Fraction
    best: int


def rank_players(results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> list[Standing]:
    """The standings of the players in `names`. Measures compare exactly, and equals share a rank."""
    by_player = defaultdict(list)
    for result in results:
        if result.player_id in names and (ranking.count_ended_early or not result.ended_early):
            by_player[result.player_id].append(result)
    measured = {player: _measures(played, ranking) for player, played in by_player.items()}
    order = {player: [-measures[name] for name in ranking.rank_by] for player, measures in measured.items()}
    short = {player: len(played) < ranking.min_games for player, played in by_player.items()}

    standings: list[Standing] = []
    for player in sorted(
        by_player, key=lambda player: (short[player], order[player], alphabetical(names[player]))
    ):
        tied = bool(standings) and order[player] == order[standings[-1].player_id]
        rank = None if short[player] else standings[-1].rank if tied else len(standings) + 1
        standings.append(Standing(rank, player, names[player], **measured[player]))  # type: ignore[arg-type]
    return standings


def _measures(played: Sequence[Result], ranking: Ranking) -> dict[str, int | Fraction]:
    totals = sorted((result.total for result in played), reverse=True)[: ranking.best]
    contested = [result.win for result in played if result.win is not None]
    wins = Fraction(sum(contested), WIN)
    return {
        "games": len(played),
        "wins": wins,
        "win_rate": wins / (len(contested) or 1),
        "total": sum(totals),
        "average": Fraction(sum(totals), len(totals)),
        "best": totals[0],
    }
