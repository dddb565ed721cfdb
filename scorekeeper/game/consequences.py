"""What a correction would do to a game's end and its winner, said before it is saved."""

from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import GameScore, score_game
from scorekeeper.game.words import listed


def consequences(before: GameRecord, after: GameRecord) -> tuple[str, ...]:
    """Nothing, unless the end or the winner moves."""
    old, new = score_game(before), score_game(after)
    said, word = [], after.rules.words.round
    if old.finished and not new.finished:
        target = after.rules.target
        short = target is not None and max(new.totals) < target
        said.append(f"Nobody has reached {target:,} any more." if short else "The game is now tied.")
    elif new.finished and (not old.finished or len(new.rounds) != len(old.rounds)):
        said.append(f"The game now ends after {word} {len(new.rounds)}.")
        if uncounted := range(len(new.rounds) + 1, len(after.rounds) + 1):
            rounds = f"s {listed(uncounted)} are" if len(uncounted) > 1 else f" {uncounted[0]} is"
            said.append(f"{word.capitalize()}{rounds} kept, but not counted.")
    if new.finished and new.winners != old.winners:
        instead = f", instead of {_winners(before, old)}" if old.winners else ""
        said.append(
            f"The win {'is shared by' if len(new.winners) > 1 else 'goes to'} {_winners(after, new)}{instead}."
        )
    return tuple(said)


def _winners(game: GameRecord, score: GameScore) -> str:
    return listed(side_name(game.sides[side]) for side in score.winners)
