"""Real servers, killed and raced. KILLS=200 gives the full run."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from click.testing import CliRunner
from sqlalchemy import select

from scorekeeper.cli import main
from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import game_history, get_game
from scorekeeper.store.database import reading
from scorekeeper.store.models import RoundVersion
from tests.http_device import HttpDevice
from tests.running_app import RunningApp
from tests.table import play

KILLS = int(os.environ.get("KILLS", "3"))
TABLES = 4


def answered(device, cut_off, *save):
    try:
        assert device.save(*save) == 200
    except ConnectionRefusedError:
        return False
    except (OSError, HTTPException):
        cut_off.append(save)
        return False
    return True


def test_every_acknowledged_save_outlives_a_kill_whole_and_once(club):
    acknowledged, cut_off, done, chance = {}, [], threading.Event(), random.Random(1)

    def keep_score(device):
        with open_club(club):
            while not done.is_set():
                game_id = play()
                for number in range(1, 5):
                    save_id, melded = f"{game_id}-{number}", 5 * (100 + len(acknowledged) % 100)
                    while not answered(device, cut_off, game_id, number, save_id, melded):
                        time.sleep(0.05)
                    acknowledged[save_id] = (game_id, number, melded, 420)
        device.close()

    with RunningApp(club) as app, ThreadPoolExecutor(TABLES) as pool:
        tables = [pool.submit(keep_score, HttpDevice(app.link)) for _ in range(TABLES)]
        try:
            for _ in range(KILLS):
                goal = len(acknowledged) + chance.randint(2, 8)
                while len(acknowledged) < goal and not any(table.done() for table in tables):
                    time.sleep(0.005)
                time.sleep(chance.uniform(0, 0.03))
                app.kill()
                app.start()
        finally:
            done.set()
        for table in tables:
            table.result()

    with reading() as session:
        stored = [
            (
                version.save_id,
                (version.game_id, version.number, *(tally["melded"] for tally in version.tallies)),
            )
            for version in session.scalars(select(RoundVersion))
        ]
    print(f"{KILLS} kills cut off {len(cut_off)} saves; {len(acknowledged)} were acknowledged")
    assert cut_off
    assert sorted(stored) == sorted(acknowledged.items())
    assert CliRunner().invoke(main, ["check", "--data", str(club)]).exit_code == 0


def test_of_twenty_clients_on_two_servers_one_saves_the_round_and_the_rest_see_the_conflict(club):
    game_id, start = play(), threading.Barrier(20)

    def race(n, device):
        start.wait()
        status = device.save(game_id, 1, f"racing-save-{n}", melded=500 + 5 * n)
        device.close()
        return status

    with RunningApp(club) as one, RunningApp(club) as two, ThreadPoolExecutor(20) as pool:
        devices = [HttpDevice((one, two)[n % 2].link) for n in range(20)]
        statuses = list(pool.map(race, range(20), devices))
    assert sorted(statuses) == [200] + [409] * 19
    assert get_game(game_id).record.rounds[0][0].melded == 500 + 5 * statuses.index(200)
    assert len(game_history(game_id)) == 2
