"""Whether what was entered under one rule set means the same under another."""

from collections.abc import Iterator

from scorekeeper.game.cards import group_by_value, read_range
from scorekeeper.game.phrases import count_in_words
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally, add_up


def lost_from_tally(old: Rules, new: Rules, tally: Tally) -> Iterator[str]:
    """Each part of the tally that the new rules have no place for, or would read as something else."""
    for key, count in tally.counts.items():
        if count and key not in new.counted:
            yield f"{count_in_words(old, key, count)}, which the new rules don't count"
    if tally.points is None and new.melded not in (old.melded, "none"):
        yield f"no figure for “{new.label('melded')}”"
    for cards in (tally.melded, tally.left):
        for key in cards if isinstance(cards, dict) else ():
            if len({new.cards[card] for card in read_range(key)}) > 1:
                yield f"the cards {key} counted together, which no longer have one value"


def hides_a_changed_card(old: Rules, new: Rules, tally: Tally) -> bool:
    """Whether card points were typed as a sum that may hold a card whose value has changed."""
    changed = {card for card, value in old.cards.items() if new.cards[card] != value}
    sums = [(tally.left, old.left_cards)] + [(tally.melded, old.laid_cards)] * (new.melded != "none")
    return any(
        not isinstance(typed, dict) and add_up(old, typed) and changed & cards for typed, cards in sums
    )


def keeps_every_box(old: Rules, new: Rules) -> bool:
    """Whether a round form that is open under the old rules can still be saved whole under the new."""
    return (
        old.counted.keys() <= new.counted.keys()
        and group_by_value(old.cards).keys() == group_by_value(new.cards).keys()
        and old.melded == new.melded
    )
