"""Two copies take random actions of every kind, exchange files in any order, and end as the same club."""

import datetime
import os
import random
import shutil
from contextlib import suppress

import pytest
from flask import Flask

from scorekeeper.club.backups.all_games import each_game, game_in_words, record_today, revisions
from scorekeeper.club.backups.club_files import OtherCopy
from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.meeting.meetings import begin_meeting, close_meeting, redate_meeting, tick
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.opening import attach_club, release_club
from scorekeeper.club.people.roster_changes import add_players, merge_players, save_player, set_partner_wish
from scorekeeper.club.play.games import bin_game, correct_players, correct_totals, end_game_early, move_game
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.games import state_of
from scorekeeper.club.records.rule_sets import retire_rule_set, save_rule_set
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.records.settings import set_preferences
from scorekeeper.club.season.results import pick_honors
from scorekeeper.club.season.seasons import close_season, reopen_season, save_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.club.transfer.merging.copies import read_records
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import read_rules
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading
from scorekeeper.store.scratch import Scratch
from tests.stored import stored
from tests.table import PACHUNKA, TOPEKA, play, save, totals

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Edna", "Floyd", "Gus", "Ida"]
SEEDS = sorted({*range(int(os.environ.get("MERGING_SEEDS", "3"))), 75, 87})
"""In the last two, the copies cross files and match their records in different ways."""


class Anyone(random.Random):
    """Does anything to the club that is open, and gives any answer."""

    def get(self, _question, _otherwise):
        return self.choice(["ours", "theirs", "ours", "theirs", "both", None])

    def any(self, table, key="id"):
        # Ids are random, so they must have no say in what a seed does.
        rows = sorted(stored(table), key=lambda row: [str(row.get(one)) for one in ORDERS])
        if not (rows := [row for row in rows if row.get(key) is not None]):
            raise Refused("There is none yet.")
        return self.choice(rows)

    def id(self, table):
        return self.any(table)["id"]

    def day(self):
        return datetime.date(2026, 1, self.choice([6, 13, 20]))

    def yes(self):
        return self.random() < 0.5

    def sides(self):
        return tuple((name,) for name in self.sample(NAMES, 2))

    def round(self):
        return totals(self.randrange(50) * 10, self.randrange(50) * 10)

    def rules(self):
        return read_rules(
            self.choice([TOPEKA, PACHUNKA]).as_data() | {"name": self.choice(["Ours", "Yours"])}
        )

    def edit_player(self):
        player = self.any("players")
        values = {key: player[key] for key in ("name", "guest", "active", "stays_at_table")}
        edits = [{"name": self.choice([*NAMES, "Jo", "Kit"])}, {"guest": self.yes()}, {"active": self.yes()}]
        save_player(player["id"], **values | self.choice([*edits, {"stays_at_table": self.randint(1, 3)}]))

    def edit_season(self, season_id):
        name, ranking = self.choice(["Spring", "Fall", "Winter"]), Ranking(min_games=self.randint(1, 3))
        save_season(season_id, name, ranking, current=self.yes())

    def save_round(self):
        game = self.any("games")
        if sum(side["game_id"] == game["id"] and not side["given_total"] for side in stored("sides")) == 2:
            save(game["id"], self.randint(1, min(4, game["rounds_counted"] + 1)), self.round())

    def seat(self):
        tick(meeting := begin_meeting(self.day()), {self.id("players"): True for _ in range(6)})
        seat_meeting(meeting, 1, TOPEKA)

    def bring_in(self):
        result = (self.choice([100, 200]), self.choice([300, 400]))
        import_games(
            [[GameRecord(TOPEKA, (("Ada",), ("Ben",)), totals=result, date=self.day())]],
            current_season().name,
        )

    def act(self):
        actions = [
            lambda: add_players(self.sample(NAMES, 2), guests=self.yes()),
            self.edit_player,
            self.edit_player,
            lambda: merge_players(self.id("players"), self.id("players")),
            lambda: set_partner_wish(
                self.id("players"), self.id("players"), self.choice([True, False, None])
            ),
            lambda: set_preferences(self.choice(["Aces", "Jokers"]), self.choice(["letter", "a4"])),
            lambda: save_rule_set(self.rules()),
            lambda: save_rule_set(self.rules(), self.id("rule_sets")),
            lambda: retire_rule_set(self.id("rule_sets"), retired=self.yes()),
            lambda: self.edit_season(None),
            lambda: self.edit_season(self.id("seasons")),
            lambda: pick_honors(self.id("seasons"), []),
            lambda: close_season(self.id("seasons")),
            lambda: reopen_season(self.id("seasons")),
            lambda: begin_meeting(self.day()),
            lambda: tick(self.id("meetings"), {self.id("players"): self.yes()}),
            lambda: redate_meeting(self.id("meetings"), self.day()),
            lambda: close_meeting(self.id("meetings"), closed=self.yes()),
            self.seat,
            self.bring_in,
            self.bring_in,
            lambda: play(self.round(), sides=self.sides(), date=self.day()),
            self.save_round,
            self.save_round,
            lambda: end_game_early(self.id("games")),
            lambda: bin_game(self.id("games"), binned=self.yes()),
            lambda: correct_totals(self.id("games"), [self.randint(1, 9) * 100, 50]),
            lambda: correct_players(self.id("games"), self.sides()),
            lambda: move_game(self.id("games"), self.id("seasons"), self.day()),
            lambda: undo(self.any("changes", "undo")["id"]),
        ]
        with suppress(Refused):
            self.choice(actions)()


ORDERS = ("name_key", "created_at", "at", "date")


def the_club():
    """All of it, with names in place of ids, since what was made in both copies apart has two."""
    with reading() as session:
        records = read_records(session)
        names = {
            key: row["name_key"]
            for kind in ("players", "seasons", "rule_sets")
            for key, row in records[kind].items()
        }
        names |= {key: row["digest"] for key, row in records["rule_versions"].items()}
        names |= {key: f"{names[row['season_id']]} {row['date']}" for key, row in records["meetings"].items()}

        def plain(value):
            if isinstance(value, dict):
                return sorted((plain(key), plain(inner)) for key, inner in value.items())
            if isinstance(value, list):
                return sorted(map(plain, value), key=str)
            return tuple(map(plain, value)) if isinstance(value, tuple) else names.get(value, str(value))

        for wish in records["partner_wishes"].values():
            wish["pair"] = [wish.pop("player_id"), wish.pop("other_id")]
        club = {kind: plain(list(rows.values())) for kind, rows in records.items()}
        for game in each_game(session, list(revisions(session, binned_too=True))):
            state = vars(state_of(game)) | {"rounds": None}
            club[game.id] = plain(state), state_of(game).rounds, game_in_words(record_today(session, game))
        return club


def a_file():
    return OtherCopy(Scratch.of_this_club(), ())


@pytest.fixture
def copies(data, tmp_path):
    (other := tmp_path / "other").mkdir()
    shutil.copy(data / DATABASE_FILE, other)
    apps = [Flask(__name__, instance_path=str(folder)) for folder in (data, other)]
    for app in apps:
        attach_club(app)
    yield [app.app_context for app in apps]
    for app in apps:
        release_club(app)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_copies_end_as_the_same_club(copies, seed):
    anyone, files = Anyone(seed), ([], [])
    for _ in range(14):
        with copies[at := anyone.randrange(2)]():
            for _ in range(anyone.randrange(12)):
                anyone.act()
            files[at].append(a_file())
            if files[1 - at] and anyone.random() < 0.7:
                merge_club(anyone.choice(files[1 - at][-3:]), choices=anyone)
    games, clubs = set(), []
    for copy in copies:
        with copy():
            games |= {game["id"] for game in stored("games")}
            last = a_file()
    for turn in range(30):
        with copies[turn % 2]():
            merged = merge_club(last, choices=anyone)
            if turn > 1 and any("eopen it" in note for note in merged.notes):
                for season in stored("seasons"):
                    reopen_season(season["id"])
            last = a_file()
            clubs.append(the_club())
        if turn and not merged.conflicts and clubs[-1] == clubs[-2]:
            break
    assert clubs[-1] == clubs[-2]
    assert games <= clubs[-1].keys()
    for at, copy in enumerate(copies):
        with copy():
            assert (check_club().faults, check_club().miscounted) == ((), {})
            # An old file brings nothing back.
            assert merge_club(anyone.choice(files[1 - at] or [last])).summary == ""
