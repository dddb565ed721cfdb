"""The season's prizes besides the standings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.names import alphabetical, side_name
from scorekeeper.game.phrases import noun_for
from scorekeeper.game.record import LineUp, line_up
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_round
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted, listed
from scorekeeper.league.ranking import MEASURES, Ranking
from scorekeeper.league.results import Result, average, by_player, by_side, in_name_order, oldest_first
from scorekeeper.league.standings import kind_of_average

_IMPROVED_GAMES = 4
_PARTNERSHIP_GAMES = 2
_MOST_SHARING = 3
_MOST = "most:"


class RoundDetail(NamedTuple):
    """One side's part in one round that counts. `side` is as in `Result`, and `number` is from 1.

    `counts` holds the books and extras by key, or is None where only the round's total is known.
    """

    game_id: str
    side: int
    number: int
    total: int
    went_out: bool = False
    counts: Mapping[str, int] | None = None


def round_details(
    game_id: str, rules: Rules, number: int, tallies: Sequence[Tally], partners: list[LineUp] | None = None
) -> list[RoundDetail]:
    """One for each of the game's sides that played the round."""
    details = []
    for sides, tally in zip(line_up(partners, len(tallies), number), tallies, strict=True):
        counts = tally.counts if tally.points is None else None
        total = score_round(rules, tally, number).total
        details += [RoundDetail(game_id, side, number, total, tally.went_out, counts) for side in sides]
    return details


class Winner(NamedTuple):
    """A player, or a side such as "Ada & Ben", with the games behind the honor, oldest first."""

    name: str
    player_ids: tuple[str, ...]
    game_ids: tuple[str, ...]


class Honor(NamedTuple):
    """Several `winners` share it. `figure` and `unit` read as "13,020 points"; round the figure to show it.

    `covers` is a sentence to print beside the honor when some games lack the detail for it, else "".
    """

    key: str
    title: str
    winners: Sequence[Winner]
    figure: int | Fraction
    unit: str
    covers: str = ""


def honor_titles(rule_sets: Iterable[Rules]) -> dict[str, str]:
    """Every honor that a season under these rules can have: its title by its key, in printing order.

    Keys are stable, so they can be stored. Each book and extra has one, such as "most:clean".
    """
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for rules in rule_sets:
        for key in rules.counted:
            labels[key][noun_for(rules, key, 2) or f"“{rules.label(key)}”"] = None
    return {
        "best_game": "Best game",
        "best_round": "Best round",
        **{_MOST + key: f"Most {listed(words, 'or')}" for key, words in labels.items()},
        "times_out": "Most times out",
        "most_improved": "Most improved",
        "best_partnership": "Best partnership",
        "attendance": "Best attendance",
        "booby_prize": "Booby prize",
    }


def usual_honors(rule_sets: Collection[Rules]) -> list[str]:
    """Those given until a club picks: none for the lowest game, or for anything else that costs points."""
    costly = {_MOST + key for rules in rule_sets for key, kind in rules.counted.items() if kind.points < 0}
    return [key for key in honor_titles(rule_sets) if key not in {*costly, "booby_prize"}]


def season_honors(
    results: Iterable[Result],
    details: Iterable[RoundDetail],
    names: Mapping[str, str],
    ranking: Ranking,
    titles: Mapping[str, str],
    uncredited: Iterable[Result] = (),
) -> list[Honor]:
    """The honors in `titles` (all or part of `honor_titles`) that single out someone in `names`."""
    attended = oldest_first(result for result in results if result.player_id in names)
    judge, honors = _Judge(attended, details, ranking, uncredited), []
    for key, title in titles.items():
        contest = judge.most_of(key.removeprefix(_MOST)) if key.startswith(_MOST) else getattr(judge, key)()
        figure = contest.best((claimed for claimed, _ in contest.claims), default=None)
        winners = _winners((games for claimed, games in contest.claims if claimed == figure), names)
        if winners and _single_out(winners, len(judge.came)):
            unit = contest.one if figure == 1 and contest.one else contest.unit
            honors.append(Honor(key, title, winners, figure, unit, contest.covers))
    return honors


def _single_out(winners: Sequence[Winner], players: int) -> bool:
    """One winner does. A few who tie do, if they are no more than half of those who played."""
    honored = {player for winner in winners for player in winner.player_ids}
    return len(winners) == 1 or (len(winners) <= _MOST_SHARING and 2 * len(honored) <= players)


_Claim = tuple[int | Fraction, Sequence[Result]]
"""A figure and the results behind it, whose players would share the honor."""


class _Contest(NamedTuple):
    claims: Sequence[_Claim]
    unit: str
    one: str = ""
    covers: str = ""
    best: Callable[..., int | Fraction] = max


def _winners(claims: Iterable[Sequence[Result]], names: Mapping[str, str]) -> list[Winner]:
    games: dict[tuple[str, ...], list[Result]] = defaultdict(list)
    for results in claims:
        games[in_name_order({result.player_id for result in results}, names)] += results
    winners = []
    for players, played in games.items():
        game_ids = tuple(dict.fromkeys(result.game_id for result in oldest_first(played)))
        winners.append(Winner(side_name(names[player] for player in players), players, game_ids))
    return sorted(winners, key=lambda winner: alphabetical(winner.name))


class _Judge:
    """Each honor is judged by the method that is named like its key."""

    def __init__(
        self,
        attended: list[Result],
        rounds: Iterable[RoundDetail],
        ranking: Ranking,
        uncredited: Iterable[Result],
    ) -> None:
        self.attended, self.ranking, self.uncredited = attended, ranking, uncredited
        self.came = {result.player_id for result in attended}
        self.results = [result for result in attended if ranking.counts(result)]
        self.sides = by_side(self.results)
        self.games = {result.game_id for result in self.results}
        self.details = [detail for detail in rounds if detail.game_id in self.games]
        self.rounds = defaultdict(list)
        for detail in self.details:
            self.rounds[detail.game_id, detail.side].append(detail)
        self.details_in = Counter(detail.game_id for detail in self.details)
        self.untallied = [detail for detail in self.details if detail.counts is None]

    def best_game(self) -> _Contest:
        return _Contest([(side[0].total, side) for side in self.sides.values()], "points")

    def booby_prize(self) -> _Contest:
        """The lowest game that was played to its end."""
        claims = [(side[0].total, side) for side in self.sides.values() if not side[0].ended_early]
        return _Contest(claims, "points", best=min)

    def best_round(self) -> _Contest:
        claims = [(d.total, side) for d in self.details if (side := self.sides.get((d.game_id, d.side)))]
        return _Contest(claims, "points", covers=self._covers((), "scores by round"))

    def most_of(self, key: str) -> _Contest:
        claims = self._counted(lambda detail: detail.counts.get(key, 0) if detail.counts else 0)
        return _Contest(claims, "in all", covers=self._covers(self.untallied, "full tallies"))

    def times_out(self) -> _Contest:
        # A round of totals alone tells who went out only if it marks someone.
        untold = {(d.game_id, d.number) for d in self.untallied}
        untold.difference_update(
            (d.game_id, d.number) for d in self.details if d.went_out or d.counts is not None
        )
        unknown = (d for d in self.untallied if (d.game_id, d.number) in untold)
        covers = self._covers(unknown, "a record of who went out")
        return _Contest(self._counted(lambda detail: detail.went_out), "times", "time", covers)

    def most_improved(self) -> _Contest:
        """The later half of a player's whole, dated games against the earlier half."""
        claims: list[_Claim] = []
        players, dates = by_player(self.results).values(), {one.date for one in self.results if one.date}
        minimum = self.ranking.settled(len(dates), list(map(len, players)), by_round=False).min_games or 0
        for played in players:
            games = [result for result in played if result.date and not result.ended_early]
            if len(games) >= _IMPROVED_GAMES and len(played) >= minimum:
                earlier, later = games[: len(games) // 2], games[-(len(games) // 2) :]
                if (gain := average(later) - average(earlier)) > 0:
                    claims.append((gain, earlier + later))
        return _Contest(claims, "more points a game", covers=self._covers_dated(self.results))

    def best_partnership(self) -> _Contest:
        teams: dict[frozenset[str], list[Result]] = defaultdict(list)
        for side in self.sides.values():
            teams[frozenset(result.player_id for result in side)] += side
        kind = kind_of_average(self.results, self.ranking)
        usual = average(self.results, kind) if self.results else 0
        # Where partners rotate, the only pair to have met twice may have played badly.
        claims = [
            (together, results)
            for team, results in teams.items()
            if len(team) > 1 and len(results) >= _PARTNERSHIP_GAMES * len(team)
            if (together := average(results, kind)) > usual
        ]
        return _Contest(claims, f"{MEASURES[kind].removeprefix('average ')} together")

    def attendance(self) -> _Contest:
        """Someone whose game ended early, or counts for another, still came. It takes one game of their own."""
        dated = (one for one in (*self.attended, *self.uncredited) if one.date and one.player_id in self.came)
        claims = [(len({result.date for result in games}), games) for games in by_player(dated).values()]
        return _Contest(claims, "meetings", "meeting", self._covers_dated(self.attended))

    def _counted(self, count: Callable[[RoundDetail], int]) -> list[_Claim]:
        """Each player is credited with all that their side counted."""
        sums: dict[str, int] = defaultdict(int)
        games = defaultdict(list)
        for key, side in self.sides.items():
            if in_game := sum(map(count, self.rounds[key])):
                for result in side:
                    sums[result.player_id] += in_game
                    games[result.player_id].append(result)
        return [(sums[player], results) for player, results in games.items()]

    def _covers(self, unknown: Iterable[RoundDetail], lacking: str) -> str:
        gaps = Counter(detail.game_id for detail in unknown)
        part = sum(count < self.details_in[game_id] for game_id, count in gaps.items())
        return _coverage(len(self.details_in) - len(gaps), part, len(self.games), lacking)

    @staticmethod
    def _covers_dated(results: Iterable[Result]) -> str:
        dated = {result.game_id: result.date is not None for result in results}
        return _coverage(sum(dated.values()), 0, len(dated), "a date")


def _coverage(whole: int, part: int, games: int, lacking: str) -> str:
    if whole == games:
        return ""
    partly = f", and part of {part:,}" if part else ""
    return f"Covers {whole:,} of {counted(games, 'game')}{partly}. The rest lack {lacking}."
