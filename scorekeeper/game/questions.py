"""Slips in tallies and typed totals. They are asked about and never refused, since the table has the last word."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from math import gcd

from scorekeeper.game.cards import Card
from scorekeeper.game.decks import by_card, nearest_sums, stocks
from scorekeeper.game.phrases import condition_in_words, count_in_words
from scorekeeper.game.record import Round
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import in_round, shortfall
from scorekeeper.game.tally import Tally, add_up
from scorekeeper.game.words import counted, listed, spelled

_LOOKS_LIKE_POINTS = 50
_MORE_THAN_A_CARD = 25
_MORE_THAN_MOST_HANDS = 300
_CARDS_IN_HAND_AND_FOOT = 26
_DECKS_NO_SIDE_HOLDS = 8
_DECKS_NO_PLAYER_HOLDS = 2
_MORE_THAN_ANY_TABLE_HAS = 25
"""Books of one kind, or threes of one color."""
_STEPS = {2: "twos", 5: "fives", 10: "tens"}
_USUAL_BOOKS_OF_A_KIND = 4
_DECKS_LAID = 2
_FAR_AHEAD = 3


@dataclass(frozen=True)
class Question:
    """`key` is the tally key beside which the question is shown."""

    key: str
    text: str


def ask_about_round(
    rules: Rules, tallies: Round, number: int, side_sizes: Sequence[int], *, typing: bool = True
) -> tuple[tuple[Question, ...], ...]:
    """The questions for each side. A tally that can really happen raises none, unless someone is `typing` it
    and is there to answer: then a three that seems to be counted twice is asked about too.
    """
    asked: list[list[Question]] = []
    believed = []
    for entered, players in zip(tallies, side_sizes, strict=True):
        tally = entered if entered.points is None else Tally()
        about_counts = list(_about_counts(rules, tally, players))
        # One slip, one question: a count that is already in doubt is no ground for doubting anything else.
        doubted = {question.key for question in about_counts}
        counts = {key: count for key, count in tally.counts.items() if key not in doubted}
        rest = replace(tally, counts=counts, melded=0 if rules.melded == "none" else tally.melded)
        believed.append(rest)
        asked.append([*about_counts, *_about_melded(rules, rest), *_about_left(rules, rest, players)])
        if typing and all(question.key != "left" for question in asked[-1]):
            asked[-1] += _about_threes_twice(rules, rest)
        if tally.went_out:
            asked[-1] += _about_going_out(rules, tally, number, side_sizes)
            asked[-1] += _about_a_lone_player(rules, rest) if players == 1 else ()
    for side, question in _about_decks(rules, believed):
        if all(question.key != earlier.key for earlier in asked[side]):
            asked[side].append(question)
    return tuple(map(tuple, asked))


def _about_counts(rules: Rules, tally: Tally, players: int) -> Iterator[Question]:
    for key, kind in rules.counted.items():
        if not (count := tally.counts.get(key)):
            continue
        most = players if kind.most == "players" else kind.most
        if most is not None and count <= most:
            continue
        one_kind = key in rules.books or len(rules.threes_counted_by(key)) == 1
        if count >= _LOOKS_LIKE_POINTS and not _may_count_single_cards(rules, key):
            yield Question(key, _points_for_a_count(rules, key, count))
        elif most is not None:
            side = f"A side of {counted(players, 'player')}" if kind.most == "players" else "A side"
            yield Question(key, f"{side} can have at most {count_in_words(rules, key, most)}, not {count:,}.")
        elif rules.decks is None and count >= _MORE_THAN_ANY_TABLE_HAS and one_kind:
            yield Question(key, f"{count_in_words(rules, key, count)} is a great many. Is that a count?")


def _may_count_single_cards(rules: Rules, key: str) -> bool:
    """An extra such as "5 for each card in the foot" can really run to fifty."""
    extra = rules.extras.get(key)
    return extra is not None and abs(extra.points) < _MORE_THAN_A_CARD and not rules.threes_counted_by(key)


def _points_for_a_count(rules: Rules, key: str, count: int) -> str:
    each = abs(rules.counted[key].points)
    if each and count % each == 0:
        meant = count_in_words(rules, key, count // each)
        return f"{count:,} is the points for {meant}. Enter how many, not their points."
    return f"{count:,} looks like points. Enter how many, not their points."


def _about_melded(rules: Rules, tally: Tally) -> Iterator[Question]:
    yield from _about_sums(rules, tally, "melded", rules.laid_cards, _DECKS_NO_SIDE_HOLDS)
    books = sum(tally.counts.get(key, 0) for key in rules.books)
    least, points = books * rules.least_in_a_book, add_up(rules, tally.melded)
    if rules.melded == "all" and points < least:
        book = rules.words.book
        yield Question(
            "melded",
            f"The cards in {counted(books, book)} come to at least {least:,}, but this is {points:,}. "
            f"Did you count the cards in the {book}{'' if books == 1 else 's'} too?",
        )


def _about_left(rules: Rules, tally: Tally, players: int) -> Iterator[Question]:
    decks = min(_DECKS_NO_PLAYER_HOLDS * players, _DECKS_NO_SIDE_HOLDS)
    yield from _about_sums(rules, tally, "left", rules.left_cards, decks)
    entered = {cards[0] for cards, count in by_card(tally.left) if count}
    for card, key in rules.caught_extras.items():
        if card in entered:
            text = f'Count {card.plural} under "{rules.label(key)}", not with the cards left.'
            yield Question("left", text)


def _about_threes_twice(rules: Rules, tally: Tally) -> Iterator[Question]:
    left = 0 if isinstance(tally.left, dict) else add_up(rules, tally.left)
    for key in dict.fromkeys(rules.caught_extras.values()):
        count = tally.counts.get(key, 0)
        if _MORE_THAN_MOST_HANDS <= (cost := -rules.extras[key].points * count) <= left:
            yield Question(
                "left",
                f"Does {left:,} include the {cost:,} for {count_in_words(rules, key, count)}? "
                f"That comes off by itself, so enter {left - cost:,} if it does.",
            )
            return


def _about_sums(rules: Rules, tally: Tally, key: str, cards: Set[Card], decks: int) -> Iterator[Question]:
    entered = getattr(tally, key)
    if isinstance(entered, dict):
        return
    piles = entered if isinstance(entered, list) else [entered]
    values = frozenset(map(rules.cards.__getitem__, cards))
    # A key pressed twice, or the next number typed into the same box. With `decks` there is a closer check.
    if rules.decks is None and (points := add_up(rules, entered)) > decks * rules.deck_points > 0:
        text = f"{points:,} is more than all the cards of {spelled(decks)} decks. Is there a digit too many?"
        yield Question(key, text)
        return
    for pile in dict.fromkeys(map(abs, piles)):
        nearest = nearest_sums(values, pile)
        if pile in nearest:
            continue
        meant = listed((f"{total:,}" for total in nearest), "or")
        if (step := gcd(*values)) in _STEPS and pile % step:
            which = f" for {pile:,}" if len(piles) > 1 else ""
            text = f"Card points come in {_STEPS[step]}. Did you mean {meant}{which}?"
        else:
            text = f"No cards add up to {pile:,}. Did you mean {meant}?"
        if len(piles) == 1 and pile <= _CARDS_IN_HAND_AND_FOOT:
            text = f"Enter the cards’ points, not how many there are. {text}"
        yield Question(key, text)


def _about_going_out(rules: Rules, tally: Tally, number: int, sizes: Sequence[int]) -> Iterator[Question]:
    needs = rules.go_out.needs_in(number, sum(sizes))
    # With the opponents unknown, the table may have been of any size.
    if len(sizes) == 1 and rules.go_out.needs_by_players:
        for by_round in (rules.go_out.needs, *rules.go_out.needs_by_players.values()):
            if not by_round or not shortfall(in_round(by_round, number), tally.held):
                return
    if missing := shortfall(needs, tally.held):
        yield Question(
            "went_out",
            f"Going out takes {condition_in_words(rules, needs)}. "
            f"This side needs {condition_in_words(rules, missing, more=True)}. Did it go out?",
        )


def _about_a_lone_player(rules: Rules, tally: Tally) -> Iterator[Question]:
    if add_up(rules, tally.left) or any(count for _, count in by_card(tally.left)):
        yield Question("left", "A player who goes out has no cards left. Are these someone else's?")
    for key in dict.fromkeys(rules.caught_extras.values()):
        if tally.counts.get(key):
            yield Question(key, "A player who goes out is caught with no threes. Are these someone else's?")


def _about_decks(rules: Rules, tallies: Sequence[Tally]) -> Iterator[tuple[int, Question]]:
    if rules.decks is None:
        return
    decks = f"{counted(rules.decks, 'deck')} {'holds' if rules.decks == 1 else 'hold'}"
    overdrawn = [stock for stock in stocks(rules, rules.decks, tallies) if stock.claimed > stock.held]
    to_blame: set[int] = set()
    for stock in overdrawn:
        for side, claim in enumerate(stock.claims):
            if (used := sum(claim.values())) > stock.held and side not in to_blame:
                to_blame.add(side)
                text = f"{decks} only {stock.held:,} {stock.name}, but this takes {used:,}."
                yield side, Question(max(claim, key=claim.__getitem__), text)
    # A side that is over by itself explains the table's excess, so the others are not troubled.
    if overdrawn and not to_blame:
        stock = overdrawn[0]
        text = f"{decks} only {stock.held:,} {stock.name}, but the sides together have {stock.claimed:,}."
        for side, claim in enumerate(stock.claims):
            if any(claim.values()):
                yield side, Question(max(claim, key=claim.__getitem__), text)


def ask_about_round_total(rules: Rules, total: int) -> str | None:
    return _about_total(rules, total, 2 * _big_round(rules), rules.words.round)


def ask_about_game_totals(rules: Rules, totals: Sequence[int]) -> list[str | None]:
    """One for each side. A big score is believed sooner where another side's is near it."""
    big = _big_round(rules)
    big = rules.rounds * big if rules.rounds else (rules.target or 0) + big
    asked = []
    for side, total in enumerate(totals):
        best_other = max((abs(other) for n, other in enumerate(totals) if n != side), default=big)
        asked.append(_about_total(rules, total, min(max(big, _FAR_AHEAD * best_other), 2 * big), "game"))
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


def _about_total(rules: Rules, total: int, most: int, what: str) -> str | None:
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
