"""Writes a small made-up club to tests/fixtures, as a database and an export of today's schema.

The files of earlier schemas stay as they are. See docs/developing.md.
"""

import datetime
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.club.access.pairing import Role, make_link, pair_device
from scorekeeper.club.backups.club_files import export_club
from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.meeting.time_up import set_closing_time
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import merge_players, set_partner_wish
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game, end_game_early, start_game
from scorekeeper.club.play.rounds import Save, Saved, save_round
from scorekeeper.club.records.drafts import put_draft
from scorekeeper.club.records.rule_sets import version_of
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.records.settings import set_preferences
from scorekeeper.club.season.seasons import close_season, save_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.club.transfer.importing.planning import Decisions
from scorekeeper.club.transfer.importing.sources import read_as_before
from scorekeeper.club.transfer.importing.storing import store_import
from scorekeeper.exchange.rule_file import presets
from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.tally import Tally
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import writing
from scorekeeper.store.migrations import known_revisions
from scorekeeper.store.models import RuleSet, new_id

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "fixtures"
RULES = presets()["topeka"]
PAIRS = (("Ada", "Ben"), ("Cleo", "Zoë"))
DAY = datetime.date(2026, 1, 13)

# 1,500 + 900 + 685 − 35 + 100 = 3,150, and 1,000 + 300 + 420 − 85 − 300 = 1,335.
IN_DETAIL = (
    Tally({"clean": 3, "dirty": 3}, melded=685, left=35, went_out=True),
    Tally({"clean": 2, "dirty": 1, "red_threes": 1}, melded=420, left=85),
)


def points(*totals: int) -> Round:
    return tuple(Tally(points=total) for total in totals)


def save(game_id: str, number: int, tallies: Round) -> None:
    replaces = get_game(game_id).version_ids.get(number)
    if save_round(game_id, number, Save(new_id(), tallies, replaces)) != Saved():
        raise SystemExit(f"Round {number} was not saved.")


def play(*rounds: Round) -> str:
    game_id = start_game(PAIRS, RULES, date=DAY)
    for number, tallies in enumerate(rounds, 1):
        save(game_id, number, tallies)
    return game_id


def fill_club() -> None:
    """Something in every table. tests/store/test_upgrades.py holds the totals that these games must give."""
    set_preferences("A made-up club", "a4")
    save_season(None, "Spring", Ranking(), current=True)
    corrected = play(IN_DETAIL, points(1000, 900), points(1000, 1000), points(1000, 1000))
    save(corrected, 2, points(1000, 1000))
    end_game_early(play(points(500, 700)))
    play(points(100, 200))
    bin_game(play(points(9000, 9000)))
    old = [
        GameRecord(RULES, (("Addie",), ("Ben",)), totals=(9150, 7420)),
        GameRecord(RULES, (("Cleo",),), totals=(8000,)),
    ]
    import_games([old], "Earlier")
    sheet = read_as_before("old.csv", b"Date,Player,Score\n2025-05-06,Zoe,4000\n", RULES, Choices())
    store_import([sheet], "Earlier", Decisions({"zoe": "Zoë"}))
    ids = {player.name: player.id for player in all_players()}
    merge_players(ids.pop("Addie"), ids["Ada"])
    set_partner_wish(ids["Ada"], ids["Ben"], "The Aces")
    meeting_id = begin_meeting(DAY + datetime.timedelta(weeks=2))
    tick_only(meeting_id, list(ids.values()))
    seat_meeting(meeting_id, 1, RULES)
    set_closing_time(meeting_id, datetime.time(16))
    five = [["Ada"], ["Ben"], ["Cleo"], ["Zoë"], ["Edna"]]
    changing = start_game(five, RULES, date=DAY, partners=[[[0, 1], [2, 3]], [[0, 2], [1, 4]]])
    save(changing, 1, points(1850, 1200))
    save(changing, 2, points(900, 2100))
    with writing() as session:
        session.add(RuleSet(name_key="topeka", version_id=version_of(session, RULES)))
    close_season(find_season("Earlier").id)
    pair_device(make_link(Role.VIEWER), "A made-up tablet")
    put_draft("a made-up draft", {"side0-melded": "685"})


def main() -> None:
    stem = FIXTURES / f"club-{known_revisions()[-1]}"
    with TemporaryDirectory() as folder:
        with open_club(folder):
            fill_club()
            stem.with_suffix(".json").write_bytes(export_club())
        shutil.copyfile(Path(folder, DATABASE_FILE), stem.with_suffix(".sqlite3"))
    print(f"Wrote {stem}.sqlite3 and {stem}.json")


if __name__ == "__main__":
    main()
