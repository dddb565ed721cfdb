"""What tells one rule set from another."""

from scorekeeper.game.conditions import terms
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted


def headline(rules: Rules) -> tuple[str, ...]:
    """Up to four short phrases: the game's length, the books, going out and the first extra."""
    books = ", ".join(f"{_short(rules, key)} {book.points:,}" for key, book in rules.books.items())
    needs = ", ".join(f"{least} {_short(rules, key)}" for key, least in rules.go_out.needs_in(1, 0).items())
    bonus = rules.go_out.bonus[0]
    out = (f"Out with {needs}" if needs else "Going out") + (f": {bonus:+,}" if bonus else "")
    extra = next((f"{rules.label(key)} {kind.points:+,}" for key, kind in rules.extras.items()), "")
    ends = [counted(rules.rounds, "round")] if rules.rounds else []
    ends += [f"first to {rules.target:,}"] if rules.target else []
    phrases = (" or ".join(ends), books, out if needs or bonus else "", extra)
    return tuple(phrase[0].upper() + phrase[1:] for phrase in phrases if phrase)


def _short(rules: Rules, key: str) -> str:
    book = rules.words.book
    names = (rules.label(term).lower() for term in terms(key))
    return " or ".join(name.removesuffix(f" {book}s").removeprefix(f"{book}s of ") for name in names)
