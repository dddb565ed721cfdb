"""Carries a half-entered round over a change of its game's players, so that no figure is lost or misplaced.

A round form's `players` holds the names that stood over its boxes. Once it has been carried over, its `earlier`
holds all that had been typed for them, until the round is saved.
"""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from scorekeeper.club.play.game_views import GameView
from scorekeeper.club.play.round_drafts import names_in, players_field

Typed = Mapping[str, str]


def figures_in(typed: Typed) -> dict[str, str]:
    """The tallies, and who went out."""
    return {name: text for name, text in typed.items() if text and name.startswith(("side", "out"))}


def is_for_others(game: GameView, typed: Typed) -> bool:
    """Whether the players have changed since this was typed, and it is not saved."""
    changed = typed.get("players", "") not in ("", players_field(game.side_names))
    has_figures = bool(figures_in(typed) or typed.get("earlier"))
    return changed and has_figures and typed.get("save_id") not in game.save_ids


def with_sides_as_typed(game: GameView, typed: Typed) -> GameView:
    """The game with as many sides as the form had, so that all of the form can be read."""
    names = names_in(typed)
    if len(names) in (0, len(game.side_names)):
        return game
    return replace(game, record=replace(game.record, sides=tuple((name,) for name in names)))


def read_earlier(text: str) -> dict[str, str]:
    return dict(parse_qsl(text))


def carried_over(game: GameView, typed: Typed) -> Typed:
    """For today's players. Figures stay with their side, unless the sides are no longer as many."""
    if not is_for_others(game, typed):
        return typed
    now, figures = players_field(game.side_names), figures_in(typed)
    earlier, latest = read_earlier(typed.get("earlier", "")), figures | {"players": typed["players"]}
    rest = {name: text for name, text in typed.items() if name not in figures}
    if len(names_in(typed)) == len(game.side_names):
        earlier = earlier or latest
    elif earlier.get("players") == now:
        figures = figures_in(earlier)
    else:
        earlier, figures = latest if figures else earlier, {}
    return rest | figures | {"players": now, "earlier": urlencode(earlier)}
