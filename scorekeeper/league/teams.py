"""Partnerships ranked as teams."""

from collections.abc import Iterable, Mapping

from scorekeeper.game.names import alphabetical, side_name
from scorekeeper.league.results import Result, by_side


def members_of(team_id: str) -> list[str]:
    """The ids of a team's players. A player's own id gives that player alone."""
    return team_id.split("+")


def team_id_of(players: Iterable[str]) -> str:
    return "+".join(sorted(players))


def in_name_order(players: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(sorted(players, key=lambda player: (alphabetical(names[player]), player)))


def as_teams(results: Iterable[Result], names: Mapping[str, str]) -> tuple[list[Result], dict[str, str]]:
    """Results and names with a team in each player's place.

    Any two or more of the players in `names` who made up a side are a team, and the game is theirs.
    """
    theirs, teams = [], {}
    for side in by_side(results).values():
        seated = {result.player_id for result in side if result.player_id in names}
        if len(seated) < 2:
            continue
        team_id = team_id_of(seated)
        if team_id not in teams:
            teams[team_id] = side_name(names[player] for player in in_name_order(seated, names))
        theirs.append(side[0]._replace(player_id=team_id))
    return theirs, teams
