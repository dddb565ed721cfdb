"""What a season's standings come to, and what could put a prize in the wrong hands before it is closed."""

import datetime
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, or_, select
from sqlalchemy.orm import Session

from scorekeeper.club.people.players import PlayerView, all_players
from scorekeeper.club.people.same_person import likely_duplicates
from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.standings import leaderboard, results_where
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result
from scorekeeper.league.standings import Standing, prize_ties
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Meeting

_MOST_GAMES_SHOWN = 12
_PRIZES = 3
_LOWER_IF_CUT_SHORT = ("average", "total", "place_points")


@dataclass(frozen=True)
class Checklist:
    """The lists of games stop at `_MOST_GAMES_SHOWN`. `seldom_came` hold a prize on under half the meetings."""

    open_games: list[GameView]
    open_game_count: int
    missing_meetings: list[datetime.date]
    meetings_to_come: list[datetime.date]
    stray_games: list[GameView]
    duplicates: list[tuple[PlayerView, PlayerView]]
    ties: list[tuple[Standing, ...]]
    seldom_came: list[Standing]
    regular_guests: list[PlayerView]
    cut_short: int
    """Games that ended early, where their fewer rounds cost their players in the ranking."""
    mixed: tuple[str, ...]
    meetings_held: int
    winners: list[Standing]

    @property
    def clear(self) -> bool:
        meetings = self.missing_meetings or self.meetings_to_come
        games = self.open_games or self.stray_games or self.cut_short or self.mixed
        players = self.duplicates or self.seldom_came or self.regular_guests
        return not (meetings or games or players or self.ties)


def checklist(season: SeasonView, today: datetime.date) -> Checklist:
    ours = (Game.season_id == season.id, ~Game.binned)
    with reading() as session:
        held = {date for date in session.scalars(select(Game.date).where(*ours).distinct()) if date}
        unplayed = sorted(_meeting_dates(session, season, held, today) - held)
        results = results_where(session, season, *ours)
        played = Counter(result.player_id for result in results)
        board = leaderboard(season, teams=season.as_teams)
        standings, minimum = board.standings, board.ranking.min_games or 0
        winners = [line for line in standings if line.rank and line.rank <= _PRIZES]
        outside = _outside(season)
        return Checklist(
            open_games=games_where(*ours, ~Game.finished, most=_MOST_GAMES_SHOWN),
            open_game_count=session.scalar(select(func.count(Game.id)).where(*ours, ~Game.finished)) or 0,
            missing_meetings=[date for date in unplayed if date <= today],
            meetings_to_come=[date for date in unplayed if date > today],
            stray_games=games_where(*ours, or_(*outside), most=_MOST_GAMES_SHOWN) if outside else [],
            duplicates=[(a, b) for a, b in likely_duplicates() if played[a.id] or played[b.id]],
            ties=prize_ties(standings, _PRIZES),
            seldom_came=[w for w in winners if minimum <= 1 and w.games * 2 < len(held)],
            regular_guests=[p for p in all_players() if p.guest and played[p.id] >= max(2, len(held) / 2)],
            cut_short=_cut_short(results, board.ranking),
            mixed=board.notices,
            meetings_held=len(held),
            winners=winners,
        )


def _cut_short(results: Sequence[Result], ranking: Ranking) -> int:
    if not ranking.count_ended_early or ranking.rank_by[0] not in _LOWER_IF_CUT_SHORT:
        return 0
    longest = max((result.rounds if result.ended_early else math.inf for result in results), default=0)
    return len({result.game_id for result in results if result.ended_early and result.rounds < longest})


def _meeting_dates(
    session: Session, season: SeasonView, held: set[datetime.date], today: datetime.date
) -> set[datetime.date]:
    """Where the season lacks a first or last day, its games give one."""
    dates = set(session.scalars(select(Meeting.date).where(Meeting.season_id == season.id)))
    first = season.starts_on or min(held, default=None)
    if season.pattern and first:
        dates.update(season.pattern.dates(first, season.ends_on or max(held, default=today)))
    return dates


def _outside(season: SeasonView) -> list[ColumnElement[bool]]:
    before = [Game.date < season.starts_on] if season.starts_on else []
    return before + ([Game.date > season.ends_on] if season.ends_on else [])
