"""Walks every route under every role. A route that is in none of the lists must be the scorekeeper's alone."""

import datetime
import re
from urllib.parse import urlsplit

import pytest
from sqlalchemy import select
from werkzeug.routing.converters import AnyConverter, NumberConverter

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.meeting.meetings import close_meeting
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.records.seasons import current_season
from scorekeeper.store.database import reading
from scorekeeper.store.models import Base
from tests.meeting import MEMBERS, games, ids, play_rounds, seated
from tests.plain_browser import PlainBrowser
from tests.table import KNOWN_ROUND_TYPED

ANYONE = {
    "GET pairing.pair",
    "GET pairing.pair_display",
    "GET static",
}
VIEWERS = {
    "GET answers.add_card",
    "GET answers.first_game",
    "GET answers.go_out",
    "GET answers.meld",
    "GET answers.pile",
    "GET answers.rules",
    "GET meetings.display_revision",
    "GET meetings.display",
    "GET games.history",
    "GET games.revision",
    "GET games.scoreboard",
    "GET games.sheet",
    "GET rule_sets.guide",
    "GET rule_sets.guide_sheet",
    "GET home.home",
    "GET home.more",
    "GET home.revision",
    "POST home.text_size",
    "GET meetings.index",
    "GET meetings.revision",
    "GET meetings.room",
    "GET rule_sets.blank_sheet",
    "GET rule_sets.card",
    "GET rule_sets.card_sheet",
    "GET rule_sets.comparison",
    "GET rule_sets.file",
    "GET rule_sets.first_game",
    "GET rule_sets.index",
    "GET standings.days",
    "GET standings.honors",
    "GET standings.pack",
    "GET standings.printing",
    "GET standings.race",
    "GET standings.results",
    "GET seasons.index",
    "GET standings.current",
    "GET standings.games",
    "GET standings.player",
    "GET standings.player_statement",
    "GET standings.season",
    "GET standings.sheet",
}
ITS_TABLE = {
    "POST games.change_order",
    "POST games.end_early",
    "POST games.play_on",
    "POST games.undo",
    "POST rounds.bring_back",
    "POST rounds.dealt",
    "POST rounds.discard",
    "POST rounds.draft",
    "GET rounds.enter",
    "POST rounds.preview",
    "POST rounds.save",
}


@pytest.fixture
def values(app):
    """What goes into an address, by the name of its part. The game is table 1's, in its second round."""
    app.config["LISTENS_ON"] = "192.168.1.20"
    meeting = seated(8)
    play_rounds(games(meeting)[1], 1)
    play_rounds(games(meeting)[2])
    return {
        "meeting_id": meeting,
        "game_id": games(meeting)[1],
        "number": 2,
        "season_id": current_season().id,
        "player_id": ids()[MEMBERS[0]],
        "date": datetime.date.today().isoformat(),
    }


def routes(app, values):
    """Each route's name, method and address."""

    def made_up(converter):
        if isinstance(converter, AnyConverter):
            return min(converter.items)
        return 1 if isinstance(converter, NumberConverter) else "0" * 20

    for rule in app.url_map.iter_rules():
        parts = {name: values.get(name) or made_up(rule._converters[name]) for name in rule.arguments}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield (
                f"{method} {rule.endpoint}",
                method,
                urlsplit(rule.build(parts | (rule.defaults or {}))[1]).path,
            )


def walk(app, browser, values, *, with_token=True):
    """The routes that let this device in. Each asks for table cards, and holds a round to save or undo."""
    meta = browser.open("/more").html.select_one("meta[name=csrf-token]")
    fields = KNOWN_ROUND_TYPED | {"version": get_game(values["game_id"]).last_save.version_id}
    fields["csrf_token"] = meta["content"] if meta and with_token else ""
    let_in = {}
    for name, method, address in routes(app, values):
        with browser.client.open(
            f"{address}?browser&sheet=cards&date={values['date']}", method=method, data=fields
        ) as response:
            # A link that is no good is refused by its own page, not by the guard.
            if response.status_code != 403 or "no longer good" in response.text:
                let_in[name] = response.status_code, response.get_data()
    return let_in


def everything_stored():
    with reading() as session:
        return {table.name: session.execute(select(table)).all() for table in Base.metadata.sorted_tables}


def assert_lets_in_only(let_in, allowed, who, add_to):
    lines = "".join(f'\n    "{name}",' for name in sorted(let_in.keys() - allowed))
    assert not lines, (
        f"{who} can use routes that are not listed. If that is meant, add them to {add_to} in {__file__}; "
        f"if not, take their open_to away:{lines}"
    )
    gone = sorted(allowed - let_in.keys())
    assert not gone, (
        f"{who} can't use {gone}. Mark them with open_to, or take them off the lists in {__file__}."
    )
    leaks = [name for name, (_, body) in let_in.items() if re.search(rb"/(pair|tv)/\w", body)]
    assert not leaks, f"{who} is shown a link that lets a device in."


def test_an_unpaired_device_gets_nowhere(app, values):
    before = everything_stored()
    assert_lets_in_only(walk(app, PlainBrowser(app), values), ANYONE, "An unpaired device", "ANYONE")
    assert everything_stored() == before


@pytest.mark.parametrize(
    "who", ["A viewer", "Another table's phone", "The table's phone, after the meeting,"]
)
def test_a_viewer_and_another_table_s_phone_can_look_and_change_nothing(app, device, values, who):
    own, other = games(values["meeting_id"]).values()
    browser = (
        device(Role.VIEWER) if who == "A viewer" else device(Role.TABLE, own if "after" in who else other)
    )
    if "after" in who:
        close_meeting(values["meeting_id"])
    before = everything_stored()
    let_in = walk(app, browser, values)
    assert_lets_in_only(let_in, ANYONE | VIEWERS, who, "VIEWERS")
    assert everything_stored() == before, f"{who} changed the club."
    assert let_in["POST home.text_size"][0] == 303, "The walk's posts are not getting past the CSRF check."


def test_a_table_s_phone_changes_its_own_game_and_no_other(app, device, values):
    own, other = games(values["meeting_id"]).values()
    before = get_game(own), get_game(other)
    let_in = walk(app, device(Role.TABLE, own), values)
    assert_lets_in_only(let_in, ANYONE | VIEWERS | ITS_TABLE, "A table's phone", "ITS_TABLE (or VIEWERS)")
    assert get_game(own) != before[0]
    assert get_game(other) == before[1]


def test_the_scorekeeper_is_let_in_everywhere_and_no_post_is_taken_without_its_token(app, keeper, values):
    let_in = walk(app, keeper, values, with_token=False)
    assert let_in.keys() == {name for name, _, _ in routes(app, values)}
    assert {
        name for name, (status, _) in let_in.items() if not name.startswith("GET") and status != 400
    } == set()
