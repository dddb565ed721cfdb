"""Answers to what players ask in the middle of a round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, WILDS, Card
from scorekeeper.game.melds import FEWEST_NATURALS, SMALLEST_SET, faults_of_counts, never_melded, wild_limits
from scorekeeper.game.names import side_name
from scorekeeper.game.phrases import LAST_DISCARD, condition_in_words, noun_for
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import shortfall
from scorekeeper.game.scoring import Line, score_game, score_round
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import spelled

OnTable = Literal["none", "open", "closed", "both"]


@dataclass(frozen=True)
class Answer:
    """`yes` is None where the rule set doesn't say. There is always a reason."""

    yes: bool | None
    reasons: tuple[str, ...]
    reminders: tuple[str, ...] = ()


def may_go_out(
    rules: Rules,
    counts: Mapping[str, int],
    number: int,
    players_at_table: int,
    side_size: int,
    *,
    in_foot: bool | None = None,
) -> Answer | None:
    """Whether a side with these books and extras may go out in this round.

    `in_foot` says whether all its players have reached their foot. None is returned if it turns on that.
    """
    _check_counts(*counts.values())
    needs = dict(rules.go_out.needs_in(number, players_at_table))
    needs.pop("went_out", None)
    takes = condition_in_words(rules, needs)
    reminders: tuple[str, ...] = (LAST_DISCARD[rules.go_out.discard],) if rules.go_out.discard else ()
    if side_size > 1 and rules.go_out.ask_partner:
        partner = "partner" if side_size == 2 else "partners"
        reminders = (f'Ask your {partner} first: "May I go out?"', *reminders)
    feet: tuple[str, ...] = ()
    if side_size > 1 and rules.go_out.partner_in_foot and not in_foot:
        who = "partner must both" if side_size == 2 else "partners must all"
        feet = (f"You and your {who} be playing from the foot.",)
    if missing := shortfall(needs, {**counts, "went_out": 1}):
        still = f"You still need {condition_in_words(rules, missing, more=True)}."
        return Answer(False, (still, f"Going out takes {takes}.", *feet), reminders)
    if feet:
        return None if in_foot is None else Answer(False, feet, reminders)
    if not takes:
        return Answer(True, (f"These rules ask for no {rules.words.book}s before going out.",), reminders)
    return Answer(True, (f"You have what going out takes: {takes}.",), reminders)


def may_take_pile(rules: Rules, top: Card, matching_in_hand: int, on_table: OnTable) -> Answer:
    """Whether the discard pile may be taken.

    `on_table` is the side's set of the top card's rank, or "both" for an open and a closed one. For a wild
    card on top, "open" means any open set with room for it.
    """
    _check_counts(matching_in_hand)
    if rules.pile.take is None:
        return Answer(None, ("These rules don't say whether the pile may be taken.",))
    if block := _blocks_the_pile(rules, top, on_table):
        return Answer(False, (block,))
    on_table = "open" if on_table == "both" else on_table
    yes, reason = _playing_the_top_card(rules, top, matching_in_hand, on_table)
    return Answer(yes, (reason,), tuple(_on_taking(rules, top, matching_in_hand, on_table)) if yes else ())


def _blocks_the_pile(rules: Rules, top: Card, on_table: OnTable) -> str | None:
    pile = rules.pile
    if pile.take == "never":
        return "Discards are dead: the pile is never taken."
    if top in WILDS:
        return "The pile can't be taken with a wild card on top." if "wild" in pile.blocked_by else None
    if top in THREES and "three" in pile.blocked_by:
        return "The pile can't be taken with a three on top."
    if on_table in ("closed", "both") and "closed_book" in pile.blocked_by:
        return f"The pile can't be taken when its top card matches one of your closed {rules.words.book}s."
    return None


def _playing_the_top_card(
    rules: Rules, top: Card, matching: int, on_table: OnTable
) -> tuple[bool | None, str]:
    pile = rules.pile
    if not pile.naturals:
        return True, "These rules ask for no matching cards in your hand."
    if top not in rules.meldable:
        return False, f"The top card can't be played: {never_melded(rules, top)}."
    if on_table == "open" and pile.onto_open_set:
        where = "an open set that has room for it" if top in WILDS else f"your open set of {top.plural}"
        return True, f"The {top.spoken} can go on {where}."
    if top in WILDS and not rules.meld.wild_sets:
        only = "can only go on an open set" if pile.onto_open_set else "matches no natural cards"
        return False, f"A wild card on top {only}: wild cards alone are not a set."
    needed = f"{spelled(pile.naturals)} {top.spoken if pile.naturals == 1 else top.plural}"
    if matching < pile.naturals:
        instead = ", or an open set of them" if pile.onto_open_set and on_table == "none" else ""
        have = spelled(matching) if matching else "none"
        return False, f"You need {needed} in your hand{instead}. You have {have}."
    if on_table == "closed" and rules.book.add in (None, "nothing") and rules.book.one_per_rank is not False:
        book = f"closed {rules.words.book} of {top.plural}"
        if rules.book.add and rules.book.one_per_rank:
            return False, f"Nothing is added to your {book}, and you may not start a second."
        return None, f"These rules don't say whether the {top.spoken} can be played once you have a {book}."
    return True, f"You have the {needed} that it takes."


def _on_taking(rules: Rules, top: Card, matching: int, on_table: OnTable) -> Iterator[str]:
    pile = rules.pile
    if pile.cards is None:
        yield "Take the whole pile."
    else:
        yield "Take the top card." if pile.cards == 1 else f"Take the top {spelled(pile.cards)} cards."
    if pile.made_up_from_deck:
        yield "If the pile is short, make it up from the deck."
    if not pile.naturals:
        return
    yield f"Play the {top.spoken} this turn."
    if on_table == "none" and matching < FEWEST_NATURALS:
        yield "A new set still needs at least three cards."
    if on_table == "none":
        yield "If your side has not opened yet, it still needs its opening meld."
    elif on_table == "open" and top in WILDS:
        yield from (_sentence(rule) for _, rule in wild_limits(rules, FEWEST_NATURALS))


def may_add_card(rules: Rules, card: Literal["natural", "wild"], naturals: int, wilds: int) -> Answer:
    """Whether a matching natural or a wild card may join a set that holds this many of each."""
    _check_counts(naturals, wilds)
    size = naturals + wilds
    if size >= SMALLEST_SET and (faults := tuple(faults_of_counts(rules, naturals, wilds))):
        return Answer(False, tuple(f"Count that set again: {fault}." for fault in faults))
    after = (naturals + 1, wilds) if card == "natural" else (naturals, wilds + 1)
    turns_dirty = card == "wild" and not wilds and size >= SMALLEST_SET
    closed = size >= rules.book.size
    yes, reason = _closed_book_takes(rules, card, naturals) if closed else (True, "")
    against = [reason] if yes is False else []
    if card == "natural" and not naturals and size >= SMALLEST_SET:
        against.append("A set of wild cards takes no natural card.")
    else:
        against += map(_sentence, faults_of_counts(rules, *after))
    if turns_dirty and rules.meld.may_turn_dirty is False:
        against.append("A clean set must stay clean.")
    if against:
        return Answer(False, tuple(against))
    reminders = [f"That turns a clean {rules.words.book if closed else 'set'} dirty."] if turns_dirty else []
    if not closed:
        reason = (
            "The set is still open, and this card fits." if size >= SMALLEST_SET else "That starts a set."
        )
        reminders.append(_how_near_closed(rules, *after))
    return Answer(yes, (reason,), tuple(reminders))


def _closed_book_takes(rules: Rules, card: str, naturals: int) -> tuple[bool | None, str]:
    add, book = rules.book.add, rules.words.book
    if add is None:
        return None, f"These rules don't say whether a card may be added to a closed {book}."
    if add == "nothing":
        return False, f"Nothing may be added to a closed {book}."
    if add == "any" or card == "natural":
        return True, f"{card.capitalize()} cards may be added to a closed {book}."
    if not naturals:
        return None, f"These rules don't say whether a closed {book} of wild cards may grow."
    return False, f"Wild cards may not be added to a closed {book}."


def _how_near_closed(rules: Rules, naturals: int, wilds: int) -> str:
    book = rules.words.book
    if missing := rules.book.size - naturals - wilds:
        close = "card closes" if missing == 1 else "cards close"
        return f"After it, {spelled(missing)} more {close} the {book}."
    made_of = "mixed" if naturals and wilds else "naturals" if naturals else "wilds"
    kinds = [key for key, kind in rules.books.items() if kind.made_of == made_of]
    return f"That closes the {noun_for(rules, kinds[0], 1) if len(kinds) == 1 else book}."


def _sentence(rule: str) -> str:
    return f"{rule.capitalize()}."


def _check_counts(*counts: int) -> None:
    for count in counts:
        if not 0 <= count <= limits.COUNT:
            raise Refused(f"A count is from 0 to {limits.COUNT:,}, not {count:,}.")


@dataclass(frozen=True)
class Position:
    """A side's score before any card points. Of changing partners, it is that of the one who is ahead."""

    name: str
    before: int
    lines: tuple[Line, ...]
    plays: bool = True

    @property
    def total(self) -> int:
        return self.before + sum(line.points for line in self.lines)


@dataclass(frozen=True)
class Stakes:
    """Where a game would stand if a side went out now. It is arithmetic on what is showing, and predicts nothing.

    `rivals` has the nearest to winning first. `red_three` is what one costs if a partner is caught with it.
    """

    ours: Position
    rivals: list[Position]
    going_out: int
    red_three: int

    @property
    def lead(self) -> int:
        """Before this round. Below zero for a side that is behind."""
        return self.ours.before - max(rival.before for rival in self.rivals)

    def margin(self, rival: Position) -> int:
        """By how much the rival's card points would have to pass ours for a tie."""
        return self.ours.total - rival.total


def is_last(game: GameRecord, number: int, stop_after: int | None) -> bool:
    """Whether the rules, or the clock, make this round the last."""
    return any(last and number >= last for last in (stop_after, game.last_round))


def could_reach_target(game: GameRecord, counts: Mapping[str, int]) -> bool:
    """Whether a race's leader could end it with these counts, if every card in the books were the dearest."""
    rules, score = game.rules, score_game(game)
    if game.partners or not rules.target:
        return False
    books = max(1, sum(counts.get(key, 0) for key in rules.books))
    cards = books * rules.book.size * max(rules.cards[card] for card in rules.book_cards)
    at_best = score_round(rules, Tally(counts, melded=cards, went_out=True), len(score.rounds) + 1).total
    return max(score.totals) + at_best >= rules.target


def stakes(game: GameRecord, side: int, counts: Sequence[Mapping[str, int]]) -> Stakes:
    """`counts` is what each side of the round in play has showing, and `side` is the one that would go out."""
    rules, score = game.rules, score_game(game)
    number = len(score.rounds) + 1
    positions = []
    for at, (people, showing) in enumerate(zip(game.line_up(number), counts, strict=True)):
        best = max(people, key=score.totals.__getitem__)
        lines = score_round(rules, Tally(showing, went_out=at == side), number).lines
        positions.append(Position(side_name(game.sides[best]), score.totals[best], lines))
    for at, playing in enumerate(game.shared_out(number, positions)):
        if not playing:
            sits_out = (Line("sit_out", "Sitting out", rules.sit_out),)
            positions.append(Position(side_name(game.sides[at]), score.totals[at], sits_out, plays=False))
    ours = positions.pop(side)
    going_out = ours.total - ours.before - score_round(rules, Tally(counts[side]), number).total
    red_three = _red_three(rules, counts[side], number) if game.sizes_in(number)[side] > 1 else 0
    return Stakes(ours, sorted(positions, key=lambda rival: -rival.total), going_out, red_three)


def _red_three(rules: Rules, counts: Mapping[str, int], number: int) -> int:
    if not (key := rules.caught_extras.get(Card.RED_THREE)):
        return rules.cards[Card.RED_THREE]
    without, caught = (Tally({**counts, key: threes}, went_out=True) for threes in (0, 1))
    return score_round(rules, without, number).total - score_round(rules, caught, number).total
