"""Partnerships ranked as teams."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorekeeper.game.names import alphabetical, side_name
from scorekeeper.league.results import Result, by_side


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


def in_name_order(players: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(sorted(players, key=lambda player: (alphabetical(names[player]), player)))


def as_teams(results: Iterable[Result], names: Mapping[str, str]) -> Teams:
    """Any two or more of the players in `names` who made up a side are a team, and the game is theirs."""
    teams = Teams([], {}, {})
    for side in by_side(results).values():
        seated = {result.player_id for result in side if result.player_id in names}
        if len(seated) < 2:
            continue
        team_id = "+".join(sorted(seated))
        if team_id not in teams.members:
            teams.members[team_id] = in_name_order(seated, names)
            teams.names[team_id] = side_name(names[player] for player in teams.members[team_id])
        teams.results.append(side[0]._replace(player_id=team_id))
    return teams
