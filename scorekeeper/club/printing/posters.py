"""The leaderboard, a meeting and a game as posters: to pin up, to show and to send round."""

import datetime
from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import func, select, true

from scorekeeper.club.meeting.next_step import next_meeting
from scorekeeper.club.play.game_views import Corrections, GameView, corrections_where
from scorekeeper.club.printing.printouts import club_name_in, season_printout
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.records.settings import change_settings, club_settings, get_setting, put_setting
from scorekeeper.club.season.results import meeting_day, season_words
from scorekeeper.club.season.standings import Leaderboard, in_season, names_in, results_where
from scorekeeper.game.names import tidy_text
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted, listed
from scorekeeper.league.results import game_lines
from scorekeeper.reports.figures import day, points, weekday
from scorekeeper.reports.leaderboard import USUAL_COLUMNS, how_ranked, meeting_table, table_of
from scorekeeper.reports.poster import Poster, Row, Table, poster_sheet
from scorekeeper.reports.printing import Printout, Sheet
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game

LONGEST_LINE = 120
_MOST_WINNERS_NAMED = 4
_PRINTED = "correction_printed:"
_PLACED_BY = {
    "average": "average game",
    "round_average": "average round, since a game ended early",
    "above_table": "points above the table's average",
}


def set_poster(line: str, columns: Collection[str]) -> None:
    if len(line := tidy_text(line)) > LONGEST_LINE:
        raise Refused(f"The line has {len(line)} letters. There is room for {LONGEST_LINE}.")
    chosen = " ".join(key for key in USUAL_COLUMNS if key in columns)
    change_settings("Set the leaderboard's line and columns", poster_line=line, poster_columns=chosen)


def leaderboard_poster(board: Leaderboard, also: Collection[str] = ()) -> Poster:
    """With the columns that the club has asked for, and `also` these."""
    season, settings = board.season, club_settings()
    last, current = max(board.dates, default=None), not (season.closed or board.as_of)
    news = []
    if last:
        winners = [name for _, name, one in meeting_day(season, last).together() if one.place == 1]
        if 0 < len(winners) <= _MOST_WINNERS_NAMED:
            news.append((f"Won on {last:%B} {last.day}", listed(winners)))
    if current:
        news += next_meeting_after(season, last)
    what = "Final leaderboard" if season.final and not board.as_of else "Leaderboard"
    columns = [*settings.poster_columns.split(), *also]
    return Poster(
        season.name,
        f"{what} after {counted(board.games, 'game')}",
        table_of(board.standings, board.ranking, columns, board.teams, board.words.say),
        news,
        settings.poster_line if current else "",
        [board.words.say(how_ranked(board.ranking)), *board.notices],
        # With a day of its own, the heading does not say "Final" a second time.
        as_of=board.as_of or (season.final.date if season.final else None),
    )


def next_meeting_after(season: SeasonView, last: datetime.date | None) -> list[tuple[str, str]]:
    first = max(club_today(), last + datetime.timedelta(days=1)) if last else None
    date = None if season.closed else next_meeting(season, first)
    return [("Next meeting", weekday(date))] if date else []


def meeting_poster(season: SeasonView, date: datetime.date, *, listing_games: bool = False) -> Poster:
    that_day, ranking = in_season(season) & (Game.date == date), season.ranking
    with reading() as session:
        results, (everyone, _) = meeting_day(season, date), names_in(session, season)
        games = game_lines(results_where(session, season, that_day), everyone)
        unfinished = session.scalar(select(func.count(Game.id)).where(that_day, ~Game.finished, ~Game.binned))
    if not games:
        raise Missing(f"No game of {day(date)} has been finished in this season.")
    high = dict.fromkeys(games[result.game_id].sides[result.side].name for result in results.high)
    news = [("High game", f"{listed(high)}, with {points(results.high[0].total)}")] if high else []
    say = season_words(season).say
    foot = [
        f"Places go by the day's {say(_PLACED_BY[results.kind])}. Guests take no place."
        + ("" if ranking.count_ended_early else " Games that ended early don't count.")
    ]
    corrections = corrections_where(that_day) if listing_games else Corrections()
    for game_id, game in games.items() if listing_games else ():
        scores = " · ".join(f"{side.name} {points(side.total)}" for side in game.sides.values())
        foot.append(
            scores + " (ended early)" * game.ended_early + " (corrected)" * (game_id in corrections.game_ids)
        )
    waiting = f", and {unfinished} unfinished" if unfinished else ""
    details = f"{season.name} · {counted(len(games), 'game')}{waiting}"
    table, news = meeting_table(results, ranking, say), news + next_meeting_after(season, date)
    return Poster(f"Results of {day(date)}", details, table, news, foot=foot, corrected=corrections.words)


def game_poster(game: GameView) -> Poster:
    totals = game.score.totals
    rows = [
        Row(1 + sum(other > total for other in totals), name, [points(total)])
        for name, total in sorted(zip(game.side_names, totals, strict=True), key=lambda side: -side[1])
    ]
    winners = [game.side_names[side] for side in game.score.winners]
    details = (game.date and day(game.date), game.rules.title, "Ended early" * game.score.ended_early)
    title = f"Won by {listed(winners)}" if winners else "The game is over"
    return Poster(title, " · ".join(words for words in details if words), Table("Side", ["Total"], rows))


def results_sheet(season: SeasonView, date: datetime.date) -> Sheet:
    poster = meeting_poster(season, date, listing_games=True)
    return poster_sheet(poster, poster.title, club_name_in(season), club_settings().paper)


def leaderboard_sheet(board: Leaderboard, *, large: bool = False) -> Sheet:
    poster = replace(leaderboard_poster(board), corrected=unposted(board.season, board.as_of).words)
    if large:
        poster = replace(
            poster, table=table_of(board.standings, board.ranking, (), board.teams, board.words.say)
        )
    title = f"{board.season.name} leaderboard{' in large print' if large else ''}"
    return poster_sheet(poster, title, club_name_in(board.season), club_settings().paper, large=large)


def leaderboard_printout(board: Leaderboard, *, large: bool = False) -> Printout:
    return season_printout(board.season, leaderboard_sheet(board, large=large))


def unposted(season: SeasonView, as_of: datetime.date | None = None) -> Corrections:
    """The season's corrections, unless its leaderboard has been printed since the latest, on an earlier day."""
    by_then = (Game.date.is_(None) | (Game.date <= as_of)) if as_of else true()
    found = corrections_where(in_season(season), by_then)
    printed = get_setting(_PRINTED + season.id)
    return found if found.stamp > printed or _printed_today(found) == printed else Corrections()


def _printed_today(corrections: Corrections) -> str:
    """Sorts by the latest correction. The day is kept since a printing may be cancelled, or need another copy."""
    return f"{corrections.stamp} {club_today()}"


def note_posted(season: SeasonView) -> None:
    """Today's leaderboard was printed, so a later day's need not mention the corrections so far."""
    if (found := unposted(season)).stamp:
        with writing() as session:
            put_setting(session, _PRINTED + season.id, _printed_today(found))
