"""One player's form, bests and partners."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from scorekeeper.game.names import alphabetical
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import WIN, Result, average_game, by_player, games_won, oldest_first

_FORM_GAMES = 5
_BEST_GAMES = 3


@dataclass(frozen=True)
class Partner:
    """How the player did with one partner."""

    player_id: str
    player: str
    wins: Fraction
    average: Fraction
    game_ids: tuple[str, ...]


@dataclass(frozen=True)
class PlayerRecord:
    """Everything but `games` is over the games that count toward the season.

    games: every game, oldest first.
    in_total: the ids of the games that make up the total and average; "best N" leaves some out.
    form: the last five games, oldest first. `form_average` is their average, or None with no game.
    bests: the three highest games, highest first.
    winning_run: the most games won outright in a row. Games with no known opponent are passed over.
    partners: most games together first, then by name.
    """

    games: tuple[Result, ...]
    in_total: frozenset[str]
    form: tuple[Result, ...]
    form_average: Fraction | None
    bests: tuple[Result, ...]
    winning_run: int
    partners: tuple[Partner, ...]

    def running_totals(self) -> Iterator[tuple[Result, int | None]]:
        """Each game beside the total so far, which is None for a game that adds nothing to it."""
        total = 0
        for result in self.games:
            if result.game_id in self.in_total:
                total += result.total
            yield result, total if result.game_id in self.in_total else None


def player_record(
    results: Sequence[Result], names: Mapping[str, str], ranking: Ranking, player_id: str
) -> PlayerRecord:
    """`results` are everyone's. Only those in `names` are listed as partners, so it may include guests."""
    games = oldest_first(result for result in results if result.player_id == player_id)
    counting = [result for result in games if ranking.counts(result)]
    highest = sorted(counting, key=lambda result: -result.total)
    form = counting[-_FORM_GAMES:]
    won = (result.win == WIN for result in counting if result.win is not None)
    return PlayerRecord(
        games=tuple(games),
        in_total=frozenset(result.game_id for result in highest[: ranking.best]),
        form=tuple(form),
        form_average=average_game(form) if form else None,
        bests=tuple(highest[:_BEST_GAMES]),
        winning_run=max((sum(run) for _, run in groupby(won)), default=0),
        partners=_partners(results, names, counting, player_id),
    )


def _partners(
    results: Iterable[Result], names: Mapping[str, str], own: Iterable[Result], player_id: str
) -> tuple[Partner, ...]:
    sides = {(result.game_id, result.side) for result in own}
    together = by_player(oldest_first(result for result in results if (result.game_id, result.side) in sides))
    partners = [
        Partner(
            player_id=partner,
            player=names[partner],
            wins=games_won(games),
            average=average_game(games),
            game_ids=tuple(result.game_id for result in games),
        )
        for partner, games in together.items()
        if partner != player_id and partner in names
    ]
    return tuple(sorted(partners, key=lambda partner: (-len(partner.game_ids), alphabetical(partner.player))))
