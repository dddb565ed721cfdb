"""Every page is opened in a small club and in a larger one. A new page is found in the URL map."""

from collections import Counter
from contextlib import contextmanager
from itertools import product

from sqlalchemy import event, func, select
from werkzeug.routing.converters import AnyConverter

from scorekeeper.club.access.pairing import make_link
from scorekeeper.club.opening import release_club
from scorekeeper.club.people.players import all_players, player_details
from scorekeeper.club.printing.season_sheets import PARTS
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.settings import put_setting
from scorekeeper.store.database import db, reading, writing
from scorekeeper.store.models import Base, RuleVersion
from scorekeeper.web.app import create_app
from tests.club_of_size import fill_club

# Where the usual values would not reach all of a page. A value in braces is another of `fill_club`'s.
OTHER_WAYS = {
    "check_in.by_hand": [{"game": "2"}],
    "paper.kit": [{"rules": "topeka", "most": "8"}],
    "roster.merge": [{"other": "{absentee_id}"}],
    "rule_editor.edit": [{"draft": "0" * 20}],
    "standings.pack": [{"sheet": part} for part in PARTS if part != "results"]
    + [{"sheet": "results", "date": "{date}"}],
    "seating.offers": [{"player_id": "{absentee_id}"}],
    "standings.games": [{}, {"bin": ""}, {"side": "{player_id}"}, {"honor": "times_out"}],
    "standings.season": [{}, {"season_id": "all"}, {"as_of": "{date}"}],
    "static": [{"filename": "manifest.json"}],
    "games.totals": [{"game_id": "{result_id}"}],
}
LEAD_ONWARD = {"pairing.pair", "pairing.pair_display", "paper.begin", "restore.damaged", "standings.current"}


def addresses(app, values):
    """Each page's name, address and status. Sheets are asked for as pages, which is quicker than as PDFs."""
    for rule in app.url_map.iter_rules():
        if "GET" not in rule.methods:
            continue
        kinds = [
            [(name, item) for item in sorted(converter.items)]
            for name, converter in rule._converters.items()
            if isinstance(converter, AnyConverter)
        ]
        for kind, way in product(product(*kinds), OTHER_WAYS.get(rule.endpoint, [{}])):
            parts = {name: values[name] for name in rule.arguments & values.keys()} | dict(kind)
            parts |= {name: text.format_map(values) for name, text in way.items()}
            assert rule.arguments <= parts.keys(), f"Give {rule} its values in fill_club or OTHER_WAYS."
            name = f"{rule} {dict(kind) | way or ''}".strip()
            yield name, rule.build(parts | {"browser": ""})[1], 302 if rule.endpoint in LEAD_ONWARD else 200


@contextmanager
def club_of(size, folder):
    app = create_app(folder)
    app.config.update(TESTING=True, LISTENS_ON="192.168.1.20", STOP=lambda: None)
    with app.app_context():
        values = fill_club(size)
        with reading() as session:
            # A version of the rules is read once in a process's life, by whichever page needs it first.
            for version_id in session.scalars(select(RuleVersion.id)).all():
                rules_of(session, version_id)
    yield app, values
    release_club(app)


def queries_by_page(app, values):
    client, statements, found = app.test_client(), [], {}
    with app.app_context():
        token = make_link()
        event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    client.get(f"/pair/{token}")
    for name, address, status in addresses(app, values):
        # Standings that an earlier page left behind would hide this one's queries.
        with app.app_context(), writing() as session:
            put_setting(session, "epoch", name)
        statements.clear()
        with client.get(address) as response:
            assert response.status_code == status, f"{name} was not reached. See to it in OTHER_WAYS."
        found[name] = Counter(statements)
    return found


def rows_by_table(app):
    with app.app_context(), reading() as session:
        tables = Base.metadata.sorted_tables
        return {table.name: session.scalar(select(func.count()).select_from(table)) for table in tables}


def with_a_wasteful_page(app):
    @app.get("/wasteful")
    def wasteful():
        return [player_details(player.id).player.name for player in all_players()]

    return app


def test_no_page_s_queries_grow_with_its_rows(tmp_path):
    with club_of(1, tmp_path / "small") as small, club_of(2, tmp_path / "large") as large:
        few, many = (rows_by_table(app) for app, _ in (small, large))
        before, after = (queries_by_page(with_a_wasteful_page(app), values) for app, values in (small, large))
    assert {table for table in few if many[table] <= few[table]} <= {"settings", "draft_senders"}
    grown = {
        name: f"{before[name].total()} to {after[name].total()}: {(after[name] - before[name]).most_common(1)}"
        for name in before
        if after[name].total() > before[name].total()
    }
    assert grown.pop("/wasteful", None), "A page with queries for each player went unnoticed."
    assert not grown, "\n".join(f"{name}, from {how}" for name, how in grown.items())
