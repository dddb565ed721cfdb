"""Made-up games come in by every way, in any order and again and again, with undos between."""

import datetime
import json
import os
import random
import shutil
from collections import Counter
from contextlib import suppress

import pytest

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.meeting.paper import save_sheets
from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.play.games import bin_game, start_game
from scorekeeper.club.play.rounds import Save, Saved, save_round
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.transfer.importing.sources import read_source
from scorekeeper.club.transfer.importing.storing import redo_import, store_import
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.store.models import new_id
from tests.old_sheet import sheet
from tests.table import TOPEKA, totals

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Edna", "Floyd"]
SEEDS = range(int(os.environ.get("COUNTING_SEEDS", "4")))


class Club:
    """Each way in says whether it asked a question. No question is answered."""

    def __init__(self, seed, other_folder):
        self.random, self.other_folder, self.undos = random.Random(seed), other_folder, []
        figures = iter(self.random.sample(range(1000, 9000, 20), 16))
        self.games = []
        for _ in range(8):
            a, b, c, d = self.random.sample(NAMES, 4)
            date = datetime.date(2026, 1, self.random.choice([13, 20, 27]))
            self.games.append(
                GameRecord(TOPEKA, ((a, b), (c, d)), (), (next(figures), next(figures)), date=date)
            )

    def form(self, games):
        for game in games:
            game_id = start_game(game.sides, TOPEKA, date=game.date)
            quarter = totals(*(total // 4 for total in game.totals))
            if [save_round(game_id, number, Save(new_id(), quarter)) for number in range(1, 5)] != [
                Saved()
            ] * 4:
                bin_game(game_id)
                raise Undecided("Asked on saving the last round.")
            self.undos.append(
                lambda one=game_id: self.take_back(bin_game, one, lambda: bin_game(one, binned=False))
            )

    def paper(self, games):
        for date in sorted({game.date for game in games}):
            batch = [game for game in games if game.date == date]
            save_sheets(sheets_id := new_id(), current_season().id, date, batch, {})
            self.undos.append(lambda one=sheets_id: undo(one))

    def rows(self, games):
        def row(game):
            sides = (
                f"{' & '.join(side)},{total}" for side, total in zip(game.sides, game.totals, strict=True)
            )
            return ",".join([game.date.isoformat(), *sides])

        self.bring_in(sheet(*map(row, games)))

    def lone_scores(self, games):
        rows = (f"{game.date},{name},{total}" for game in games for name, total in scores_of(game))
        self.bring_in(sheet(*rows, headings="Date,Name,Score"))

    def game_file(self, games):
        def one(game):
            slip = self.random.choice([{}, {}, {"date": None}, {"date": "2026-02-03"}])
            return {
                "rules": "topeka",
                "date": str(game.date),
                "sides": game.sides,
                "totals": game.totals,
            } | slip

        self.bring_in(json.dumps(list(map(one, games))).encode())

    def join(self, games):
        undos = list(self.undos)
        with open_club(self.other_folder), suppress(Undecided):
            try:
                self.random.choice([self.form, self.paper, self.rows])(games)
            finally:
                content, self.undos = export_club(), undos
                there = counted()
        merge_club(read_other_copy(content), every="")
        if any(not there[score] for game in games for score in scores_of(game)):
            raise Undecided("Asked in the other copy.")

    def bring_in(self, content):
        source = read_source("old.csv", content, TOPEKA, Choices(running=False))
        if import_id := store_import([source], current_season().name).import_id:
            self.undos.append(lambda: self.take_back(undo, import_id, lambda: redo_import(import_id)))

    def take_back(self, undo, what, redo):
        undo(what)
        self.undos.append(redo)


def scores_of(game):
    return [(name, total) for side, total in zip(game.sides, game.totals, strict=True) for name in side]


def counted():
    games = (game for game in season_games(current_season().id) if game.score.finished)
    return Counter(
        (name, total)
        for game in games
        for side, total in zip(game.record.sides, game.score.totals, strict=True)
        for name in side
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_no_game_counts_twice_or_is_left_out_without_a_question(club, tmp_path, seed):
    (other := tmp_path / "other").mkdir()
    shutil.copy(club / DATABASE_FILE, other)
    ours, entered = Club(seed, other), 0
    for _ in range(25):
        if ours.undos and ours.random.random() < 0.35:
            way = undo
            with suppress(Refused):
                ours.undos.pop(ours.random.randrange(len(ours.undos)))()
        else:
            way = ours.random.choice(
                [ours.form, ours.paper, ours.rows, ours.lone_scores, ours.game_file, ours.join]
            )
            with suppress(Undecided):
                way(games := ours.random.sample(ours.games, ours.random.randint(1, 3)))
                entered += 1
                now = counted()
                assert all(now[score] for game in games for score in scores_of(game)), way.__name__
        assert max(counted().values(), default=1) == 1, way.__name__
    assert entered >= 3
