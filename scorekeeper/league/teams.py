"""Partnerships ranked as teams."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorekeeper.game.names import alphabetical, side_name
from scorekeeper.league.standings import Ranking, Result, Standing, rank_players


@dataclass(frozen=True)
class Teams:
    """Results with a team in each player's place, for any function that takes results and names.

    `names` and `members` are by team id, which is the members' ids in order, joined by "+".
    """

    results: list[Result]
    names: dict[str, str]
    members: dict[str, tuple[str, ...]]


def members_of(team_id: str) -> list[str]:
    """The ids of a team's players. A player's own id gives that player alone."""
    return team_id.split("+")


def by_side(results: Iterable[Result]) -> dict[tuple[str, int], list[Result]]:
    """The results of each side, by game id and side."""
    sides = defaultdict(list)
    for result in results:
        sides[result.game_id, result.side].append(result)
    return dict(sides)


def in_name_order(players: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(sorted(players, key=lambda player: (alphabetical(names[player]), player)))


def as_teams(
    results: Iterable[Result], names: Mapping[str, str], fixed: Iterable[Iterable[str]] | None = None
) -> Teams:
    """Credit each game to teams of the players in `names`.

    A team in `fixed` (its players' ids) has the games in which all its players were on one side. Without
    `fixed`, any two or more who made up a side are a team.
    """
    wanted = None if fixed is None else {frozenset(team) for team in fixed}
    teams = Teams([], {}, {})
    for side in by_side(results).values():
        seated = frozenset(result.player_id for result in side if result.player_id in names)
        for team in [seated] if wanted is None else [team for team in wanted if team <= seated]:
            if len(team) < 2:
                continue
            team_id = "+".join(sorted(team))
            if team_id not in teams.members:
                teams.members[team_id] = in_name_order(team, names)
                teams.names[team_id] = side_name(names[player] for player in teams.members[team_id])
            teams.results.append(side[0]._replace(player_id=team_id))
    return teams


def rank_teams(
    results: Iterable[Result],
    names: Mapping[str, str],
    ranking: Ranking,
    fixed: Iterable[Iterable[str]] | None = None,
) -> list[Standing]:
    """The standings of the teams that `as_teams` finds. A line's `player` is such as "Ada & Ben"."""
    teams = as_teams(results, names, fixed)
    return rank_players(teams.results, teams.names, ranking)
