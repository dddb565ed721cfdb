"""A made-up club with a season under way. Every name and score in it is invented."""

import datetime
import random
from collections.abc import Collection, Sequence
from dataclasses import replace

from scorekeeper.club.meeting.by_hand import put_in_substitute
from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.paper import save_sheets
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import latecomer_offers, seat_meeting, take_offer
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players, set_partner_wish
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.rounds import Asking, Save, save_round
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.games import change_game, load_game, record_of
from scorekeeper.club.records.rule_sets import rule_choices, save_rule_set
from scorekeeper.club.records.seasons import SeasonPlan
from scorekeeper.club.records.settings import set_preferences
from scorekeeper.club.season.seasons import close_season, save_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.tally import Tally
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.seating.shapes import split
from scorekeeper.store.database import writing
from scorekeeper.store.models import new_id

_NAMES = (
    "Ada", "Bernard", "Cora", "Desmond", "Edith", "Felix", "Gloria", "Harold",
    "Ida K.", "Ida M.", "Joaquín", "Lucille", "Marvin", "Nell", "Otis", "Zoë O'Brien-Núñez",
)  # fmt: skip
GUEST, _NEWCOMER = "Cousin Pearl", "Otis"
_COUPLE = ("Gloria", "Harold")
_MEETINGS = 6
_FORTNIGHT = datetime.timedelta(weeks=2)
_LAST_SEASON = "Last sample season"


def made_up_round(rules: Rules, number: int, sides: int, chance: random.Random) -> Round:
    """Tallies that raise no question, for sides of two."""
    needs = rules.go_out.needs_in(number, 2 * sides)
    out = chance.randrange(sides)
    tallies = []
    for side in range(sides):
        books = {
            key: needs.get(key, 0) + chance.randint(0, 1) if side == out else chance.randint(1, 3)
            for key in rules.books
        }
        caught = {key: chance.choice((0, 0, 1)) for key in rules.caught_extras.values()}
        melded = sum(books.values()) * 5 * chance.randint(16, 24)
        tallies.append(Tally(books | caught, melded, 5 * chance.randint(2, 30), went_out=side == out))
    return tuple(tallies)


def fill_demo_club() -> None:
    """A closed season from an old score book, five meetings of this one, and today's meeting in play."""
    chance, today = random.Random(1), club_today()
    preset = next(iter(rule_choices().values()))
    rules = read_rules(preset.as_data() | {"name": "Our house"})
    dates = [today - ago * _FORTNIGHT for ago in reversed(range(_MEETINGS))]
    with writing():
        set_preferences("The made-up card club", "letter")
        add_players(_NAMES)
        add_players([GUEST], guests=True)
        one, other = _ids(_COUPLE)
        set_partner_wish(one, other, together=True)
        last_season = _last_season(rules, dates[0] - 2 * _FORTNIGHT, chance)
        pattern = MeetingPattern(today.weekday(), fortnightly_from=today.isoformat())
        plan = SeasonPlan(dates[0], today + 2 * _FORTNIGHT, pattern, save_rule_set(rules))
        season_id = save_season(None, "Sample season", Ranking(min_games=3), current=True, plan=plan)
        close_season(last_season)
        regulars, played = [name for name in _NAMES if name != _NEWCOMER], []
        for date in (*dates[:3], dates[4]):
            everyone = {dates[1]: [*regulars, GUEST], dates[-2]: list(_NAMES)}.get(date)
            for table, game_id in enumerate(_seat(date, everyone or chance.sample(regulars, 12), rules)):
                _play(game_id, 3 if (date, table) == (dates[2], 0) else 4, chance)
                played.append(game_id)
        _correct(played[-1])
        _meeting_in_play(today, rules, chance)
    # One meeting was scored on paper. Saving its sheets takes a backup, which can't be inside a transaction.
    tables = _pairs(chance.sample(regulars, 12))
    records = [GameRecord(rules, sides, _rounds(rules, 4, chance), date=dates[3]) for sides in tables]
    save_sheets(new_id(), season_id, dates[3], records, {})


def _pairs(came: Sequence[str]) -> list[tuple[tuple[str, ...], ...]]:
    """Three tables of two pairs."""
    return [split(came[first:], (2, 2)) for first in (0, 4, 8)]


def _meeting_in_play(today: datetime.date, rules: Rules, chance: random.Random) -> None:
    """The guest comes late and makes three alone into two pairs. Later still, a member comes in as a substitute."""
    _seat(today, list(_NAMES[1:]), rules)
    meeting_id, (latecomer,), (substitute,) = begin_meeting(today), _ids([GUEST]), _ids(_NAMES[:1])
    best, *_ = latecomer_offers(meeting_id, latecomer)
    take_offer(meeting_id, get_room(meeting_id).stamp, latecomer, best.key)
    room = get_room(meeting_id)
    for table, rounds in zip(room.tables, (1, 2, 3, 3), strict=True):
        for number in range(1, rounds + 1):
            _save(table.game.id, number, Save(new_id(), made_up_round(rules, number, 2, chance)))
    put_in_substitute(
        meeting_id, room.stamp, room.tables[0].sitters[0].spot, substitute, credit_substitute=False
    )


def _last_season(rules: Rules, last_day: datetime.date, chance: random.Random) -> str:
    """Most of its games are known only by their totals, and one table was of three."""
    season_id = save_season(None, _LAST_SEASON, Ranking(min_games=2), current=True)
    games = []
    for ago in reversed(range(4)):
        date, came = last_day - ago * _FORTNIGHT, chance.sample(_NAMES, 15)
        for sides in _pairs(came) + ([split(came[12:], (1, 1, 1))] if ago == 1 else []):
            totals = tuple(5 * chance.randint(1700, 2900) for _ in sides) if ago else None
            games.append(
                GameRecord(rules, sides, () if ago else _rounds(rules, 4, chance), totals, date=date)
            )
    import_games([games], _LAST_SEASON)
    return season_id


def _rounds(rules: Rules, count: int, chance: random.Random) -> tuple[Round, ...]:
    return tuple(made_up_round(rules, number, 2, chance) for number in range(1, count + 1))


def _ids(names: Collection[str]) -> list[str]:
    return [player.id for player in all_players() if player.name in names]


def _seat(date: datetime.date, came: list[str], rules: Rules) -> list[str]:
    """Hold a meeting, and give the id of each table's game."""
    meeting_id = begin_meeting(date)
    tick_only(meeting_id, _ids(came))
    seat_meeting(meeting_id, 1, rules)
    return [table.game.id for table in get_room(meeting_id).tables]


def _play(game_id: str, rounds: int, chance: random.Random) -> None:
    """All of a game at once, which starts the demo sooner than a save for each round."""
    with writing() as session:
        game = load_game(session, game_id)
        rules = record_of(session, game).rules
        played, stop_after = _rounds(rules, rounds, chance), None if rounds == rules.rounds else rounds
        change_game(session, game, "round", "Saved the made-up rounds", rounds=played, stop_after=stop_after)


def _correct(game_id: str) -> None:
    game = get_game(game_id)
    first, *others = game.record.rounds[1]
    book = next(iter(game.rules.books))
    tallies = (replace(first, counts={**first.counts, book: first.counts.get(book, 0) + 1}), *others)
    _save(game_id, 2, Save(new_id(), tallies, game.version_ids[2], by="Edith", why="A book was missed"))


def _save(game_id: str, number: int, save: Save) -> None:
    if isinstance(asked := save_round(game_id, number, save), Asking):
        save_round(game_id, number, replace(save, confirmed=asked.token))
