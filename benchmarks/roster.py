"""Times the roster's and the seasons' pages in a club of 400 made-up players and 10,000 games.

Run: python -m benchmarks.roster
"""

import datetime
import tempfile
from random import Random

from benchmarks.ranking import made_up_names, milliseconds
from scorekeeper.club.access.pairing import make_link
from scorekeeper.club.opening import release_club
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.record import GameRecord
from scorekeeper.web.app import create_app

GAMES, TABLES = 10_000, 40


def made_up_games(names: list[str], rng: Random) -> list[GameRecord]:
    rules, games = next(iter(presets().values())), []
    for number in range(GAMES):
        a, b, c, d = rng.sample(names, 4)
        date = datetime.date(2020, 1, 7) + datetime.timedelta(weeks=number // TABLES)
        totals = tuple(rng.sample(range(4_000, 16_000, 5), 2))
        games.append(GameRecord(rules, ((a, b), (c, d)), totals=totals, date=date))
    return games


def main() -> None:
    rng = Random(0)
    names, strangers = (list(made_up_names(rng).values()) for _ in range(2))
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder)
        app.config["WTF_CSRF_ENABLED"] = False
        with app.app_context():
            import_games([made_up_games(names, rng)], "Made up")
            season, link = current_season().id, make_link()
        client = app.test_client()
        client.get(f"/pair/{link}")
        seats = {f"sides-{n // 2}-{n % 2}": strangers[n] for n in range(4)}
        for work, url, fields in (
            ("the new-game page", "/games/new", None),
            ("checking four typed names", "/games/new/questions", seats),
            ("the list of players", "/roster", None),
            ("checking 400 more pasted names", "/roster/questions", {"names": "\n".join(strangers)}),
            ("the ranking's preview", f"/seasons/{season}/preview", {"first": "total"}),
            ("the checklist before closing", f"/seasons/{season}/close", None),
        ):

            def request(url: str = url, fields: dict[str, str] | None = fields) -> None:
                reply = client.post(url, data=fields) if fields else client.get(url)
                if reply.status_code != 200:
                    raise SystemExit(f"{url} answered {reply.status}")

            print(f"| {work} | {min(milliseconds(request) for _ in range(3)):,.0f} ms |")
        release_club(app)


if __name__ == "__main__":
    main()
