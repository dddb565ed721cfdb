"""Slips in a total that is typed without its tallies. They are asked about and never refused."""

from collections.abc import Sequence
from math import gcd

from scorekeeper.game.rules import Rules
from scorekeeper.game.words import listed

_USUAL_BOOKS_OF_A_KIND = 4
_DECKS_LAID = 2
_FAR_AHEAD = 3


def ask_about_round_total(rules: Rules, total: int) -> str | None:
    return _about(rules, total, 2 * _big_round(rules), rules.words.round)


def ask_about_game_totals(rules: Rules, totals: Sequence[int]) -> list[str | None]:
    """One for each side. A big score is believed sooner where another side's is near it."""
    big = _big_round(rules)
    big = rules.rounds * big if rules.rounds else (rules.target or 0) + big
    asked = []
    for side, total in enumerate(totals):
        best_other = max((abs(other) for n, other in enumerate(totals) if n != side), default=big)
        asked.append(_about(rules, total, min(max(big, _FAR_AHEAD * best_other), 2 * big), "game"))
    return asked


def _big_round(rules: Rules) -> int:
    """What a very good round comes to: several of each usual book, one of each rare one, and their cards."""
    books = sum(
        abs(book.points) * (_USUAL_BOOKS_OF_A_KIND if book.made_of in ("naturals", "mixed", None) else 1)
        for book in rules.books.values()
    )
    others = sum(max(extra.points, 0) for extra in rules.extras.values())
    others += sum(max(bonus.points, 0) for bonus in rules.bonuses.values())
    return books + others + max(map(abs, rules.go_out.bonus)) + _DECKS_LAID * rules.deck_points


def _about(rules: Rules, total: int, most: int, what: str) -> str | None:
    if abs(total) > most:
        return f"{abs(total):,} is a great many points for one {what}. Is there a digit too many?"
    step = gcd(
        *rules.cards.values(),
        *rules.go_out.bonus,
        *(bonus.points for bonus in rules.bonuses.values()),
        *(points for kind in rules.counted.values() for points in (kind.points, kind.otherwise)),
    )
    if not step or not total % step:
        return None
    below = total - total % step
    meant = listed((f"{near:,}" for near in (below, below + step)), "or")
    return f"These rules' points can't add up to {total:,}. Did you mean {meant}?"
