"""Carries a half-entered round over a change of its game's players, so that no figure is lost or misplaced.

A round form's `players` holds the names that stood over its boxes. Once it has been carried over, its `earlier`
holds all that had been typed for them, until the round is saved.
"""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from scorekeeper.club.play.game_views import GameView
from scorekeeper.game import limits

_LONGEST_SIDE_NAME = 120

Typed = Mapping[str, str]


def players_of(game: GameView) -> str:
    return "\t".join(name[:_LONGEST_SIDE_NAME] for name in game.side_names)


def figures_in(typed: Typed) -> dict[str, str]:
    """The tallies, and who went out."""
    return {name: text for name, text in typed.items() if text and name.startswith(("side", "out"))}


def is_for_others(game: GameView, typed: Typed) -> bool:
    """Whether the players have changed since this was typed, and it is not saved."""
    changed = typed.get("players", "") not in ("", players_of(game))
    has_figures = bool(figures_in(typed) or typed.get("earlier"))
    return changed and has_figures and typed.get("save_id") not in game.save_ids


def with_sides_as_typed(game: GameView, typed: Typed) -> GameView:
    """The game with as many sides as the form had, so that all of the form can be read."""
    names = names_in(typed)
    if len(names) in (0, len(game.side_names)):
        return game
    return replace(game, record=replace(game.record, sides=tuple((name,) for name in names)))


def names_in(typed: Typed) -> list[str]:
    names = typed["players"].split("\t")[: limits.SIDES] if typed.get("players") else []
    return [name[:_LONGEST_SIDE_NAME] for name in names]


def typed_earlier(typed: Typed) -> dict[str, str]:
    return dict(parse_qsl(typed.get("earlier", "")))


def carried_over(game: GameView, typed: Typed) -> Typed:
    """For today's players. Figures stay with their side, unless the sides are no longer as many."""
    if not is_for_others(game, typed):
        return typed
    now, figures = players_of(game), figures_in(typed)
    earlier, latest = typed_earlier(typed), figures | {"players": typed["players"]}
    rest = {name: text for name, text in typed.items() if name not in figures}
    if len(names_in(typed)) == len(game.side_names):
        earlier = earlier or latest
    elif earlier.get("players") == now:
        figures = figures_in(earlier)
    else:
        earlier, figures = latest if figures else earlier, {}
    return rest | figures | {"players": now, "earlier": urlencode(earlier)}
