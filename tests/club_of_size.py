"""A made-up club that has some of everything, and more of everything as its size goes up."""

import datetime

from sqlalchemy import select

from scorekeeper.club.access.devices import all_passes
from scorekeeper.club.access.pairing import Role, lasting_link, make_link, pair_device
from scorekeeper.club.backups.club_files import export_club
from scorekeeper.club.backups.restoring import hand_in
from scorekeeper.club.meeting.by_hand import put_in_substitute
from scorekeeper.club.meeting.meetings import close_meeting
from scorekeeper.club.meeting.paper import DRAFT, save_sheets
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.people.roster_changes import add_players, merge_players, set_partner_wish
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.drafts import put_draft, round_draft_key
from scorekeeper.club.records.rule_sets import save_rule_set
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.transfer.importing.drafts import begin_import
from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import read_rules
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, new_id
from tests.meeting import MEMBERS, games, ids, play_rounds, seated
from tests.old_sheet import bring_in, sheet
from tests.table import KNOWN_ROUND, PAIRS, TOPEKA, play, save, totals


def fill_club(size):
    """Gives what goes into an address, by the name of its part. `size` is from 1 to 3."""
    season, today = current_season(), datetime.date.today()
    add_players(MEMBERS)
    for n in range(size):
        day = today - datetime.timedelta(weeks=n + 1)
        key = _own_rules(n)
        _past_meeting(day, size)
        _merged_player(n)
        draft_id = _imports(n, size)
        sheets_id = _paper_sheets(season.id, day, size)
        bin_game(play(totals(1, 2)))
        pair_device(make_link(), f"Tablet {n}")
        pair_device(lasting_link(Role.VIEWER), f"TV {n}")
        set_partner_wish(ids()[MEMBERS[0]], ids()[MEMBERS[-1 - n]], together=False)
    meeting_id = _meeting_in_play(size)
    game_id = games(meeting_id)[1]
    with reading() as session:
        version_id = session.scalar(select(Game.rule_version_id).where(Game.id == game_id))
    return {
        "date": day.isoformat(),
        "device_id": all_passes().devices[0].id,
        "draft_id": draft_id,
        "game_id": game_id,
        "key": key,
        "link_id": all_passes().devices[0].link_id,
        "meeting_id": meeting_id,
        "name": hand_in(export_club()),
        "number": 1,
        "player_id": ids()[MEMBERS[0]],
        "absentee_id": ids()[MEMBERS[-1]],
        "result_id": next(game.id for game in season_games(season.id) if game.record.totals),
        "season_id": season.id,
        "sheets_id": sheets_id,
        "token": make_link(),
        "version_id": version_id,
    }


def _own_rules(n):
    rules = read_rules(TOPEKA.as_data() | {"name": f"House {n}", "go_out": {"bonus": [200]}})
    play(totals(1, 2), rules=rules)
    return save_rule_set(rules)


def _past_meeting(day, size):
    meeting_id = seated(4 * size, date=day)
    for game_id in games(meeting_id).values():
        save(game_id, 1, totals(5, 10))
        for number in range(2, 5):
            save(game_id, number, KNOWN_ROUND)
        save(game_id, 1, KNOWN_ROUND, by="Ada", why="From the pad")
    close_meeting(meeting_id)


def _merged_player(n):
    play_rounds(play(sides=[[f"Twice {n}"], [MEMBERS[-2]]]))
    add_players([f"Kept {n}"])
    merge_players(ids()[f"Twice {n}"], ids()[f"Kept {n}"])


def _imports(n, size):
    """One that is stored, in a season of its own, and one that is still being looked over."""

    def rows(year):
        return sheet(*(f"1/{m + 13}/{year},Ada & Ben,9000,Cleo & Old {m},{7000 + n}" for m in range(size)))

    bring_in(rows(2000 + n), f"Season {n}", f"old{n}.csv")
    return begin_import(new_id(), f"new{n}.csv", rows(2010 + n)).id


def _paper_sheets(season_id, day, size):
    records = [GameRecord(TOPEKA, PAIRS, totals=(900 + 5 * n, 700), date=day) for n in range(size)]
    save_sheets(sheets_id := new_id(), season_id, day, records, {}, answers=["another"] * size)
    put_draft(DRAFT + new_id(), {"g0-s0-p0": "Ada"})
    return sheets_id


def _meeting_in_play(size):
    """Its last table has not begun."""
    meeting_id = seated(4 * (size + 1))
    for table, game_id in list(games(meeting_id).items())[:size]:
        for number in range(1, size + 1):
            save(game_id, number, totals(5, 10))
            save(game_id, number, KNOWN_ROUND, by="Ada", why="From the pad")
        put_draft(round_draft_key(game_id, size + 1, 2), {"side0-melded": "685"})
        add_players([guest := f"Guest {table}"], guests=True)
        stamp = get_room(meeting_id).stamp
        put_in_substitute(meeting_id, stamp, f"{table}-0-0", ids()[guest], credit_substitute=False)
    return meeting_id
