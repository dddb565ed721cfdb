"""Rounds that have been typed in, but not saved."""

from collections import defaultdict

from scorekeeper.club.drafts import FormState, drafts_under


def round_draft_key(game_id: str, number: int, sides: int) -> str:
    """Figures typed for three sides never fill the boxes of two, and are there again if the reseating is undone."""
    return f"round:{game_id}:{number}:{sides}"


def round_drafts(game_id: str, number: int) -> dict[int, FormState]:
    """By the number of sides that they were typed for."""
    return {int(sides): draft for sides, draft in drafts_under(f"round:{game_id}:{number}:").items()}


def drafted_rounds(game_id: str) -> list[int]:
    return sorted({int(rest.partition(":")[0]) for rest in drafts_under(f"round:{game_id}:")})


def drafted_games() -> dict[str, set[int]]:
    """The numbers of sides that anything unsaved was typed for, by the game's id."""
    games = defaultdict(set)
    for rest in drafts_under("round:"):
        game_id, _, sides = rest.rsplit(":", 2)
        games[game_id].add(int(sides))
    return dict(games)
