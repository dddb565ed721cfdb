"""A scorekeeper for the card game Hand and Foot. docs/scripting.md describes the names that it offers.

Each is loaded when first used, so that scoring a round does not wait for the database library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "Ranking": "league.ranking",
    "Refused": "game.refusal",
    "check_meld": "game.melds",
    "create_app": "web.app",
    "current_season": "club.records.seasons",
    "find_rules": "club.records.rule_sets",
    "find_season": "club.records.seasons",
    "import_games": "club.transfer.importing",
    "leaderboard": "club.season.standings",
    "open_club": "club.opening",
    "presets": "exchange.rule_file",
    "read_cards": "game.cards",
    "read_game_file": "exchange.game_file",
    "read_rule_file": "exchange.rule_file",
    "read_tally": "game.tally",
    "score_game": "game.scoring",
    "score_round": "game.scoring",
}

if TYPE_CHECKING:
    from scorekeeper.club.opening import open_club as open_club
    from scorekeeper.club.records.rule_sets import find_rules as find_rules
    from scorekeeper.club.records.seasons import current_season as current_season
    from scorekeeper.club.records.seasons import find_season as find_season
    from scorekeeper.club.season.standings import leaderboard as leaderboard
    from scorekeeper.club.transfer.importing import import_games as import_games
    from scorekeeper.exchange.game_file import read_game_file as read_game_file
    from scorekeeper.exchange.rule_file import presets as presets
    from scorekeeper.exchange.rule_file import read_rule_file as read_rule_file
    from scorekeeper.game.cards import read_cards as read_cards
    from scorekeeper.game.melds import check_meld as check_meld
    from scorekeeper.game.refusal import Refused as Refused
    from scorekeeper.game.scoring import score_game as score_game
    from scorekeeper.game.scoring import score_round as score_round
    from scorekeeper.game.tally import read_tally as read_tally
    from scorekeeper.league.ranking import Ranking as Ranking
    from scorekeeper.web.app import create_app as create_app
else:
    # Out of a type checker's sight, or it would accept any misspelled name.
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_MODULES]
