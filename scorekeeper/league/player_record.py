"""One player's form, bests, partners and opponents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from scorekeeper.game.names import alphabetical
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import WIN, Result, average, games_won, oldest_first

_FORM_GAMES = 5
_BEST_GAMES = 3


@dataclass(frozen=True)
class Pairing:
    """How the player did with one partner or against one opponent. `ahead` and `behind` count games."""

    player_id: str
    player: str
    wins: Fraction
    average: Fraction
    game_ids: tuple[str, ...]
    ahead: int
    behind: int


@dataclass(frozen=True)
class PlayerRecord:
    """Everything but `games` is over the games that count toward the season.

    games: every game, oldest first.
    in_total: the ids of the games that make up the total and average; "best N" leaves some out.
    form: the last five games, oldest first. `form_average` is their average, or None with no game.
    bests: the three highest games, highest first.
    winning_run: the most games won outright in a row. Games with no known opponent are passed over.
    partners, opponents: most games together first, then by name.
    """

    games: tuple[Result, ...]
    in_total: frozenset[str]
    form: tuple[Result, ...]
    form_average: Fraction | None
    bests: tuple[Result, ...]
    winning_run: int
    partners: tuple[Pairing, ...]
    opponents: tuple[Pairing, ...]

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
    """`results` are everyone's. Only those in `names` are listed with the player, so it may include guests."""
    games = oldest_first(result for result in results if result.player_id == player_id)
    counting = [result for result in games if ranking.counts(result)]
    highest = sorted(counting, key=lambda result: -result.total)
    form = counting[-_FORM_GAMES:]
    won = (result.win == WIN for result in counting if result.win is not None)
    played = {result.game_id: result for result in counting}
    others = (one for one in results if one.game_id in played and one.player_id != player_id)
    met = [(played[other.game_id], other) for other in oldest_first(others) if other.player_id in names]
    return PlayerRecord(
        games=tuple(games),
        in_total=frozenset(result.game_id for result in highest[: ranking.best]),
        form=tuple(form),
        form_average=average(form) if form else None,
        bests=tuple(highest[:_BEST_GAMES]),
        winning_run=max((sum(run) for _, run in groupby(won)), default=0),
        partners=_pairings(((own, other) for own, other in met if own.side == other.side), names),
        opponents=_pairings(((own, other) for own, other in met if own.side != other.side), names),
    )


def _pairings(met: Iterable[tuple[Result, Result]], names: Mapping[str, str]) -> tuple[Pairing, ...]:
    """Each of `met` is the player's own result in a game, and another player's."""
    by_other = defaultdict(list)
    for own, other in met:
        by_other[other.player_id].append((own, other.total))
    pairings = [
        Pairing(
            player_id=other,
            player=names[other],
            wins=games_won(own for own, _ in games),
            average=average(own for own, _ in games),
            game_ids=tuple(own.game_id for own, _ in games),
            ahead=sum(own.total > theirs for own, theirs in games),
            behind=sum(own.total < theirs for own, theirs in games),
        )
        for other, games in by_other.items()
    ]
    return tuple(sorted(pairings, key=lambda one: (-len(one.game_ids), alphabetical(one.player))))
