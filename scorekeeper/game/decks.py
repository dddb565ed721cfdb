"""What cards can add up to, and what tallies claim of the decks. Every claim is the least that it can be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from scorekeeper.game import limits
from scorekeeper.game.cards import RANKS, THREES, WILDS, Card, in_decks, read_range
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import CARD_POINTS, CardPoints, Tally, add_up

Claim = dict[str, int]
"""How much of a stock one side uses, by the tally key that says so."""
ByCard = list[tuple[tuple[Card, ...], int]]

_RUNS = [RANKS[high:low] for high, low in combinations(range(len(RANKS) + 1), 2)]
_GROUPS = sorted([*_RUNS, *((card,) for card in (*WILDS, *THREES)), THREES], key=len)
# Far enough that the largest pile still has a total above it.
_HIGHEST = limits.TALLY_POINTS + limits.RULE_POINTS


@dataclass(frozen=True)
class Stock:
    """Something of which the decks hold only so much, and each side's claim on it."""

    name: str
    held: int
    claims: tuple[Claim, ...]

    @property
    def claimed(self) -> int:
        return sum(sum(claim.values()) for claim in self.claims)


def by_card(cards: CardPoints) -> ByCard:
    """The ranges and their counts, where card points were entered that way."""
    return [(read_range(key), count) for key, count in cards.items()] if isinstance(cards, dict) else []


def stocks(rules: Rules, decks: int, tallies: Sequence[Tally]) -> Iterator[Stock]:
    """Each stock that the tallies could exhaust, the most particular first."""
    yield from _card_stocks(rules, decks, tallies)
    yield from _book_stocks(rules, decks, tallies)
    yield from _point_stocks(rules, decks, tallies)


def _card_stocks(rules: Rules, decks: int, tallies: Sequence[Tally]) -> Iterator[Stock]:
    entered = [(by_card(tally.melded), by_card(tally.left)) for tally in tallies]
    threes = {key: cards for key in rules.extras if (cards := rules.threes_counted_by(key))}
    # Ranges may overlap, so each run of ranks must hold all that is counted inside it.
    for group in _GROUPS:
        inside = frozenset(group)
        claims = []
        for tally, (melded, left) in zip(tallies, entered, strict=True):
            laid = {"melded": _count_among(inside, melded)}
            caught = {"left": _count_among(inside, left)}
            for key, cards in threes.items():
                if inside.issuperset(cards):
                    (caught if rules.extras[key].points < 0 else laid)[key] = tally.counts.get(key, 0)
            # One three may be counted both as a card and under an extra.
            claims.append(_largest(laid) | _largest(caught))
        name = group[0].plural if len(group) == 1 else f"cards from {group[-1]} to {group[0]}"
        yield Stock("threes" if group == THREES else name, in_decks(group, decks), tuple(claims))


def _count_among(cards: frozenset[Card], entered: ByCard) -> int:
    return sum(count for counted, count in entered if cards.issuperset(counted))


def _largest(claim: Claim) -> Claim:
    key = max(claim, key=claim.__getitem__)
    return {key: claim[key]}


def _book_stocks(rules: Rules, decks: int, tallies: Sequence[Tally]) -> Iterator[Stock]:
    size, book = rules.book.size, rules.words.book
    wilds = {key: {"wilds": size, "mixed": 1}.get(kind.made_of or "", 0) for key, kind in rules.books.items()}
    naturals = {key: size for key, kind in rules.books.items() if kind.made_of == "naturals"}
    outside_books = ("left",) if rules.melded == "all" else CARD_POINTS
    for name, cards, each in (
        ("wild cards", frozenset(WILDS), wilds),
        (f"natural cards for {book}s", rules.book_cards.difference(WILDS), naturals),
        (f"cards for {book}s", rules.book_cards, dict.fromkeys(rules.books, size)),
    ):
        claims = tuple(
            {key: tally.counts.get(key, 0) * each[key] for key in each}
            | {key: _count_among(cards, by_card(getattr(tally, key))) for key in outside_books}
            for tally in tallies
        )
        yield Stock(name, in_decks(cards, decks), claims)


def _point_stocks(rules: Rules, decks: int, tallies: Sequence[Tally]) -> Iterator[Stock]:
    laid, left = rules.laid_cards, rules.left_cards
    unscored = 0 if rules.melded == "all" else rules.least_in_a_book
    for name, cards, keys in (
        ("points in cards that can be laid down", laid, ("melded",)),
        ("card points", laid | left, CARD_POINTS),
    ):
        claims = tuple(
            {key: add_up(rules, getattr(tally, key)) for key in keys}
            | {key: tally.counts.get(key, 0) * unscored for key in rules.books}
            for tally in tallies
        )
        yield Stock(name, decks * sum(rules.cards[card] * card.in_a_deck for card in cards), claims)


@lru_cache(maxsize=4096)
def nearest_sums(values: frozenset[int], points: int) -> tuple[int, ...]:
    """The totals nearest to `points` that cards of these values make: `points` itself, if they can."""
    sums = _sums(values)
    from_here = sums >> points
    if from_here & 1:
        return (points,)
    below = (sums & ((1 << points) - 1)).bit_length() - 1
    if not from_here:
        return (below,)
    above = points + (from_here & -from_here).bit_length() - 1
    gap = min(points - below, above - points)
    return tuple(total for total in (below, above) if abs(total - points) == gap)


@lru_cache(maxsize=32)
def _sums(values: frozenset[int]) -> int:
    """Bit n is set where the values add up to n. Steps of 1, 2, 4... cards make any number of them."""
    sums, in_range = 1, (2 << _HIGHEST) - 1
    for step in values - {0}:
        while step <= _HIGHEST:
            sums = (sums | sums << step) & in_range
            step *= 2
    return sums
