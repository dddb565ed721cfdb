"""Every address, and who may use it: the scorekeeper alone, unless it is `open_to` others.

A view is a function of the module in `pages/` that its group names, and is loaded when first asked for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partialmethod
from importlib import import_module
from typing import Any

from flask import Flask
from werkzeug.routing import BaseConverter, Rule

from scorekeeper.game import limits
from scorekeeper.web.access import Audience

ANYONE, VIEWERS = Audience.ANYONE, Audience.VIEWERS
ITS_TABLE, SCOREKEEPER = Audience.ITS_TABLE, Audience.SCOREKEEPER
_FOR_TEMPLATES = {
    "web.pages.games": ("itemised", "reminders"),
    "web.pages.rounds": ("way_back",),
    "web.pages.standings": ("meeting_to_send", "game_to_send"),
    "reports.leaderboard": ("measure_in_figures", "table_of"),
}


@cache
def lazy(module: str, name: str, audience: Audience = SCOREKEEPER) -> Callable[..., Any]:
    """Stands for a function of that module."""

    def call(*args: Any, **kwargs: Any) -> Any:
        return getattr(import_module(module), name)(*args, **kwargs)

    call.audience = audience  # type: ignore[attr-defined]
    return call


class _LazyRule(Rule):
    """Werkzeug compiles two functions for each address as it is added, which would be a seventh of a start."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(super()._compile_builder)
        return lambda *args, **kwargs: compiled(append_unknown)(*args, **kwargs)


class _Id(BaseConverter):
    regex = "[0-9a-f]{20}"


@dataclass(frozen=True)
class _Pages:
    app: Flask
    module: str
    prefix: str = ""

    def _add(self, methods: list[str], view: str, *paths: str, open_to: Audience = SCOREKEEPER) -> None:
        function = lazy(f"scorekeeper.web.pages.{self.module}", view, open_to)
        for path in paths:
            self.app.add_url_rule(self.prefix + path, f"{self.module}.{view}", function, methods=methods)

    get = partialmethod(_add, ["GET"])
    post = partialmethod(_add, ["POST"])
    form = partialmethod(_add, ["GET", "POST"])


def add_routes(app: Flask) -> None:
    app.url_rule_class, app.url_map.converters["id"] = _LazyRule, _Id
    for module, names in _FOR_TEMPLATES.items():
        app.jinja_env.globals |= {name: lazy(f"scorekeeper.{module}", name) for name in names}

    pages = _Pages(app, "home")
    pages.get("home", "/", open_to=VIEWERS)
    pages.post("canceled", "/canceled")
    pages.post("undo", "/undo")
    pages.get("revision", "/revision", open_to=VIEWERS)
    pages.get("more", "/more", open_to=VIEWERS)
    pages.post("text_size", "/text-size", open_to=VIEWERS)
    pages.form("stop", "/stop")

    pages = _Pages(app, "setup", "/setup")
    pages.post("draft", "/<any(name, players, days):step>/draft")
    pages.form("name", "")
    pages.form("rules", "/rules")
    pages.form("players", "/players")
    pages.form("days", "/days")
    pages.form("scores", "/scores")

    pages = _Pages(app, "pairing")
    pages.get("pair", "/pair/", "/pair/<token>", open_to=ANYONE)
    pages.get("pair_display", "/tv/<token>", open_to=ANYONE)
    pages.get("connect", "/connect")

    pages = _Pages(app, "devices", "/devices")
    pages.get("index", "")
    pages.get("viewer_link", "/viewer-link")
    pages.form("device", "/<device_id>")
    pages.post("disconnect", "/<device_id>/disconnect")
    pages.form("link", "/links/<link_id>")
    pages.post("revoke", "/links/<link_id>/revoke")

    pages = _Pages(app, "new_game")
    pages.get("new_game", "/games/new")
    pages.post("start", "/games/new")
    pages.post("draft", "/games/new/draft")
    pages.post("questions", "/games/new/questions")
    pages.post("rematch", "/games/<game_id>/rematch")

    pages = _Pages(app, "games", "/games/<game_id>")
    pages.get("scoreboard", "", open_to=VIEWERS)
    pages.get("revision", "/revision", open_to=VIEWERS)
    pages.get("history", "/history", open_to=VIEWERS)
    pages.get("sheet", "/sheet", open_to=VIEWERS)
    pages.post("undo", "/undo", open_to=ITS_TABLE)
    pages.post("change_order", "/order", open_to=ITS_TABLE)
    pages.post("end_early", "/end", open_to=ITS_TABLE)
    pages.post("play_on", "/play-on", open_to=ITS_TABLE)
    pages.post("put_in_bin", "/bin")
    pages.form("players", "/players")
    pages.form("totals", "/totals")
    pages.form("move", "/move")

    pages = _Pages(app, "rounds", f"/games/<game_id>/rounds/<int(min=1,max={limits.ROUNDS}):number>")
    pages.get("enter", "", open_to=ITS_TABLE)
    pages.post("save", "", open_to=ITS_TABLE)
    pages.post("preview", "/preview", open_to=ITS_TABLE)
    pages.post("draft", "/draft", open_to=ITS_TABLE)
    pages.post("discard", "/discard", open_to=ITS_TABLE)
    pages.post("bring_back", "/bring-back", open_to=ITS_TABLE)
    pages.post("dealt", "/dealt", open_to=ITS_TABLE)

    pages = _Pages(app, "answers")
    pages.get("meld", "/games/<game_id>/ask/meld", "/meld", open_to=VIEWERS)
    pages.get("go_out", "/games/<game_id>/ask/out", open_to=VIEWERS)
    pages.get("pile", "/games/<game_id>/ask/pile", open_to=VIEWERS)
    pages.get("add_card", "/games/<game_id>/ask/add", open_to=VIEWERS)
    pages.get("rules", "/games/<game_id>/ask/rules", open_to=VIEWERS)
    pages.get("first_game", "/games/<game_id>/ask/first-game", open_to=VIEWERS)

    pages = _Pages(app, "meetings", "/display")
    pages.get("display", "", open_to=VIEWERS)
    pages.get("display_revision", "/revision", open_to=VIEWERS)

    pages = _Pages(app, "meetings", "/meetings")
    pages.get("index", "", open_to=VIEWERS)
    pages.post("begin", "")
    pages.get("revision", "/revision", open_to=VIEWERS)
    pages.get("room", "/<meeting_id>", open_to=VIEWERS)
    pages.form("redate", "/<meeting_id>/date")
    pages.get("sheets", "/<meeting_id>/print/<any(seating, cards, score_sheets):kind>")
    pages.post("time_is_up", "/<meeting_id>/time")
    pages.form("closing_time", "/<meeting_id>/closing-time")
    pages.post("last_round", "/<meeting_id>/last-round")
    pages.post("close", "/<meeting_id>/close")

    pages = _Pages(app, "check_in", "/meetings/<meeting_id>")
    pages.get("who_came", "/check-in")
    pages.post("press", "/check-in")
    pages.post("draft", "/check-in/draft")
    pages.form("by_hand", "/already-seated")

    pages = _Pages(app, "seating", "/meetings/<meeting_id>")
    pages.form("latecomer", "/latecomer")
    pages.form("offers", "/latecomer/<player_id>")
    pages.form("new_table", "/new-table")
    pages.form("swap", "/swap")
    pages.form("substitute", "/substitute")
    pages.post("partners", "/partners")
    pages.post("credit", "/credit")
    pages.form("leaver", "/leaver")

    pages = _Pages(app, "paper", "/paper")
    pages.get("index", "")
    pages.get("kit", "/kit")
    pages.get("begin", "/sheets")
    pages.get("sheets", "/sheets/<id:sheets_id>")
    pages.post("draft", "/sheets/<id:sheets_id>/draft")
    pages.post("save", "/sheets/<id:sheets_id>")
    pages.post("discard", "/sheets/<id:sheets_id>/discard")
    pages.post("bring_back", "/sheets/<id:sheets_id>/bring-back")
    pages.post("undo", "/sheets/<id:sheets_id>/undo")

    pages = _Pages(app, "roster", "/roster")
    pages.form("index", "")
    pages.post("questions", "/questions")
    pages.form("player", "/<player_id>")
    pages.post("partners", "/<player_id>/partners")
    pages.form("merge", "/<player_id>/merge")

    pages = _Pages(app, "standings")
    pages.get("current", "/leaderboard", open_to=VIEWERS)
    pages.post("set_poster", "/leaderboard")

    pages = _Pages(app, "standings", "/seasons/<season_id>")
    pages.get("season", "", open_to=VIEWERS)
    pages.get("sheet", "/leaderboard", open_to=VIEWERS)
    pages.get("player", "/players/<player_id>", open_to=VIEWERS)
    pages.get("player_statement", "/players/<player_id>/statement", open_to=VIEWERS)
    pages.get("games", "/games", open_to=VIEWERS)
    pages.get("days", "/results", open_to=VIEWERS)
    pages.get("results", "/results/<date>", open_to=VIEWERS)
    pages.get("race", "/race", open_to=VIEWERS)
    pages.get("honors", "/honors", open_to=VIEWERS)
    pages.post("pick", "/honors")
    pages.get("printing", "/print", open_to=VIEWERS)
    pages.get("pack", "/pack", open_to=VIEWERS)

    pages = _Pages(app, "seasons", "/seasons")
    pages.get("index", "", open_to=VIEWERS)
    pages.form("settings", "/<season_id>/settings", "/new")
    pages.post("preview", "/<season_id>/preview")
    pages.form("within_tables", "/<season_id>/within-tables")
    pages.form("close", "/<season_id>/close")
    pages.post("reopen", "/<season_id>/reopen")

    pages = _Pages(app, "rule_sets", "/guide")
    pages.get("guide", "", open_to=VIEWERS)
    pages.get("guide_sheet", "/sheet", open_to=VIEWERS)

    pages = _Pages(app, "rule_sets", "/rules")
    pages.get("index", "", open_to=VIEWERS)
    pages.get("choose", "/new")
    pages.get("comparison", "/compare", open_to=VIEWERS)
    pages.get("card", "/<key>", open_to=VIEWERS)
    pages.get("card_sheet", "/<key>/card.pdf", open_to=VIEWERS)
    pages.get("first_game", "/<key>/first-game", open_to=VIEWERS)
    pages.get("blank_sheet", "/<key>/blank-sheet.pdf", open_to=VIEWERS)
    pages.get("file", "/<key>/file", open_to=VIEWERS)
    pages.post("retire", "/<key>/retire")
    pages.get("rescore", "/<key>/rescore")
    pages.form("rescore_plan", "/<key>/rescore/<season_id>/<version_id>")

    pages = _Pages(app, "rule_editor", "/rules")
    pages.get("edit", "/<key>/<any(change, copy, uploaded):way>")
    pages.post("draft", "/<key>/<any(change, copy, uploaded):way>/draft")
    pages.post("press", "/<key>/<any(change, copy, uploaded):way>")
    pages.post("trial", "/try")
    pages.post("upload", "/upload")

    pages = _Pages(app, "imports", "/imports")
    pages.form("start", "", "/<draft_id>/file")
    pages.form("review", "/<draft_id>")
    pages.get("progress", "/<draft_id>/progress")
    pages.post("discard", "/<draft_id>/discard")
    pages.get("index", "/earlier")
    pages.post("undo", "/earlier/<import_id>/undo")
    pages.post("redo", "/earlier/<import_id>/redo")

    pages = _Pages(app, "backups", "/backups")
    pages.get("index", "")
    pages.get("revision", "/revision")
    pages.post("download_club", "/download")
    pages.post("sent", "/sent")
    pages.get("export", "/export")
    pages.get("download_season", "/export/<season_id>.<any(xlsx,csv):kind>")
    pages.form("second_folder", "/second-folder")
    pages.post("copy_now", "/second-folder/copy")
    pages.post("forget_second_folder", "/second-folder/forget")

    pages = _Pages(app, "restore", "/backups/restore")
    pages.form("choose", "")
    pages.get("look", "/file/<name>")
    pages.post("restore", "/file/<name>")
    pages.get("damaged", "/damaged")
    pages.post("start_empty", "/damaged/start-empty")

    pages = _Pages(app, "merging", "/backups/merge")
    pages.form("choose", "")
    pages.form("look", "/<name>")
    pages.post("undo", "/undo/<change_id>")
