"""A bonus that is earned at the deal. It waits in the round's draft, and counts once the round is saved."""

from scorekeeper.club.play.game_views import GameView, view_game
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.drafts import Edit, edit_draft, get_draft, round_draft_key
from scorekeeper.club.records.games import game_to_change
from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import writing


def _box(side: int, key: str) -> str:
    return f"side{side}-count_{key}"


def noted_at_the_deal(game: GameView) -> list[dict[str, int]]:
    """For each side of the round in play, how many it has of each such bonus."""
    number, keys = game.next_round or 1, game.rules.dealt_extras
    sides = len(game.names_in(number))
    typed = get_draft(round_draft_key(game.id, number, sides)).typed if keys else {}
    counts = {box: int(text) for box, text in typed.items() if text.isdecimal() and len(text) < 4}
    return [{key: counts.get(_box(side, key), 0) for key in keys} for side in range(sides)]


def note_at_the_deal(
    game_id: str, number: int, name: str, key: str, was: int, now: int, context: str
) -> None:
    """Nothing changes unless the side still has `was`, so the same touch twice, or on two devices, counts once."""
    with writing() as session:
        row = game_to_change(session, game_id)
        game = view_game(session, row)
        names = game.names_in(number)
        if number != game.next_round or name not in names or key not in game.rules.dealt_extras:
            raise Refused("The game has moved on since, so nothing was noted. Check the scoreboard.")
        side = names.index(name)
        if noted_at_the_deal(game)[side][key] != was or not 0 <= now <= limits.COUNT:
            return
        draft, box = round_draft_key(game_id, number, len(names)), _box(side, key)
        edit_draft(draft, {}, [Edit(box, get_draft(draft).boxes.get(box, [""]), str(now or ""))], context)
        did = f"{'Noted' if now > was else 'Took back'} “{game.rules.label(key)}”"
        record_change(session, "game", f"{did} for {name} in {game.rules.round_name(number)}", game=row)
