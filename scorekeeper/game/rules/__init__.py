"""A group's house rules: one frozen value that every answer and score is worked out from."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from scorekeeper.game import limits
from scorekeeper.game.cards import RANKS, THREES, WILDS, Card, group_by_value, read_range
from scorekeeper.game.plain_errors import in_plain_words
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.game.rules import parts
from scorekeeper.game.rules.parts import ByKey, Label, Several, terms
from scorekeeper.game.words import listed

FORMAT = 1
TALLY_KEYS = ("melded", "left", "went_out", "adjustment", "note", "points")
"""What a tally holds under any rule set, so no book or extra may take these keys."""
_ASSUMABLE = (
    *("tie", "melded", "meld.threes", "meld.wild_sets", "meld.wild_share", "book.add", "book.one_per_rank"),
    *("pile.naturals", "opening_counts_cards", "wilds_in_natural_set", "nobody_out"),
)
"""What the rule card can mark as assumed, besides a card, a book, an extra or a note."""
# A file typed by hand seldom has `made_of`, but these keys mean the same at every table.
_USUALLY_MADE_OF = {"clean": "naturals", "dirty": "mixed", "wild": "wilds", "wilds": "wilds"}
_AT_THE_DEAL = re.compile(r"\b(deals?|dealt|cuts?|pick ?up \d+)\b", re.IGNORECASE)
_BEFORE_A_NOUN = {"ours": "Our", "mine": "My", "yours": "Your", "theirs": "Their", "us": "Our"}


def _card_values(given: Any) -> dict[Card, int]:
    if not isinstance(given, dict):
        raise Refused("This must be a section that gives each card's value, such as joker = 50.")
    values: dict[Card, int] = {}
    for key, value in given.items():
        with within("", key):
            cards = read_range(str(key))
            if type(value) is not int or not 0 <= value <= limits.RULE_POINTS:
                raise Refused(
                    f"A value is a whole number from 0 to {limits.RULE_POINTS:,}, not {quoted(value)}. "
                    "It needs no minus sign: a card that is caught is always deducted."
                )
            for card in cards:
                if values.setdefault(card, value) != value:
                    raise Refused(f"The {card.spoken} is given two values, {values[card]} and {value}.")
    if missing := [card for card in Card if card not in values and card not in THREES]:
        raise Refused(f"No value is given for {listed(missing)}.")
    return {card: values.get(card, 0) for card in Card}


class Rules(parts.Part):
    """The content of a rule file. Build one with `read_rules`."""

    format: Literal[1] = 1
    name: Annotated[Label, Field(min_length=1)]
    rounds: Annotated[int, Field(ge=1, le=limits.ROUNDS)] | None = None
    target: Annotated[int, Field(ge=1, le=limits.GAME_POINTS)] | None = None
    tie: Literal["shared", "extra_round"] = "shared"
    sit_out: parts.Points = 0
    melded: Literal["all", "outside_books", "none"] = "all"
    decks: Annotated[int, Field(ge=1, le=50)] | None = None
    notes: Annotated[Several[parts.Note], Field(max_length=limits.NOTES)] = ()
    advice: Annotated[Several[parts.Advice], Field(max_length=limits.ADVICE)] = ()
    assumed: Several[Label] = ()
    words: parts.Words = parts.Words()
    sides: parts.Sides = parts.Sides()
    deal: parts.Deal = parts.Deal()
    turn: parts.Turn = parts.Turn()
    cards: Annotated[dict[Card, int], BeforeValidator(_card_values)]
    meld: parts.Meld
    book: parts.ClosedBook = parts.ClosedBook()
    pile: parts.Pile = parts.Pile()
    books: ByKey[parts.Book] = {}
    extras: ByKey[parts.Extra] = {}
    bonuses: ByKey[parts.Bonus] = {}
    go_out: parts.GoOut = parts.GoOut()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.rounds is None and self.target is None:
            raise Refused('Say when the game ends: give "rounds", "target" or both.', ("rounds",))
        self._check_keys()
        self._check_assumed()
        known = [*self.counted, "went_out"]
        for path, condition in self._conditions():
            for key in condition:
                for term in terms(key):
                    if term not in known:
                        message = f"{quoted(term)} is not a book or an extra. {did_you_mean(term, known)}"
                        raise Refused(message, (*path, key))
        return self

    def _check_keys(self) -> None:
        taken = set(TALLY_KEYS)
        for section, keys in (("books", self.books), ("extras", self.extras), ("bonuses", self.bonuses)):
            for key in keys:
                if not re.fullmatch(r"\w[\w-]*", key) or len(key) > limits.KEY_LENGTH:
                    message = f"A key is up to {limits.KEY_LENGTH} letters, digits, _ or -, with no spaces."
                    raise Refused(message, (section, key))
                if key in taken and section != "bonuses":
                    message = f"{quoted(key)} already means something else. Choose another key."
                    raise Refused(message, (section, key))
                taken.add(key)

    def _check_assumed(self) -> None:
        """A mark may outlive its book, extra or note, so that taking one out of a preset's file is no error."""
        known = [*_ASSUMABLE, *(f"cards.{card}" for card in Card)]
        for key in self.assumed:
            if key not in known and not re.fullmatch(r"(books|extras)\.[\w-]+(\.most)?|notes\.\d+", key):
                message = f"{quoted(key)} can't be marked as assumed. {did_you_mean(key, known)}"
                raise Refused(message, ("assumed",))

    def unassuming(self) -> "Rules":
        """For those who have no original sheet to compare."""
        return self.model_copy(update={"assumed": ()})

    def unmarked(self) -> "Rules":
        """The same rules, with no advice, nothing marked as assumed and the usual word for a round."""
        words = self.words.model_dump(exclude={"round"})
        return read_rules(self.as_data() | {"advice": [], "assumed": [], "words": words})

    @property
    def title(self) -> str:
        """For a caption: "Topeka rules", "Cabin rules", "Our rules"."""
        name = _BEFORE_A_NOUN.get(self.name.lower(), self.name)
        return name if re.search(r"\brules\b", name, re.IGNORECASE) else f"{name} rules"

    @property
    def after_the(self) -> str:
        """For a sentence, where "the Our rules" would not do."""
        return self.title if self.title == f"{self.name} rules" else f"rules {quoted(self.name)}"

    def _conditions(self) -> Iterator[tuple[tuple[str, ...], dict[str, int]]]:
        for section, kinds in (("books", self.books), ("extras", self.extras), ("bonuses", self.bonuses)):
            yield from (((section, key, "when"), kind.when) for key, kind in kinds.items())
        yield from ((("go_out", "needs"), needs) for needs in self.go_out.needs)
        for players, by_round in self.go_out.needs_by_players.items():
            yield from ((("go_out", "needs_by_players", players), needs) for needs in by_round)

    @cached_property
    def counted(self) -> dict[str, parts.Counted]:
        """The books and then the extras, in the order of the round form."""
        return {**self.books, **self.extras}

    @cached_property
    def meldable(self) -> tuple[Card, ...]:
        """The cards that can be part of a set."""
        return (*RANKS, *WILDS, *self.meld.threes)

    @cached_property
    def laid_cards(self) -> frozenset[Card]:
        """The cards that can lie on the table: those in sets, and threes that are laid down for an extra."""
        laid = [key for key, extra in self.extras.items() if extra.points >= 0]
        return frozenset(self.book_cards).union(*map(self.threes_counted_by, laid))

    @cached_property
    def book_cards(self) -> frozenset[Card]:
        """The cards that can be in a book."""
        named = [book.made_of for book in self.books.values() if isinstance(book.made_of, Card)]
        return frozenset((*self.meldable, *named))

    @cached_property
    def left_cards(self) -> frozenset[Card]:
        """The cards that count under `left`."""
        return frozenset(Card).difference(self.caught_extras)

    @cached_property
    def least_in_a_book(self) -> int:
        """The fewest card points that a book can hold."""
        return self.book.size * min(self.cards[card] for card in self.book_cards)

    @cached_property
    def deck_points(self) -> int:
        """What all the cards of one deck are worth."""
        return sum(self.cards[card] * card.in_a_deck for card in Card)

    def label(self, key: str) -> str:
        """What a tally key is called on screen and paper."""
        return self._labels[key]

    @cached_property
    def _labels(self) -> dict[str, str]:
        book, table = self.words.book, self.words.table
        where = f"outside {book}s" if self.melded == "outside_books" else f"on the {table}"
        return {key: kind.label or self._label_from(key) for key, kind in self.counted.items()} | {
            "melded": f"Cards {where}",
            "left": "Cards left",
            "went_out": "Going out",
            "adjustment": "Adjustment",
            "note": "Note",
            "points": f"{self.words.round.capitalize()} total",
        }

    def prompt(self, key: str) -> str:
        """The label over a box to be filled in, which must say when it takes points and not a count."""
        if key not in ("melded", "left"):
            return self.label(key)
        apart = list(self.caught_extras) if key == "left" else []
        threes = "threes" if len(apart) > 1 else "".join(card.plural for card in apart)
        return f"{self.label(key)} (points{', not ' if threes else ''}{threes})"

    def round_name(self, number: int) -> str:
        return f"{self.words.round} {number}"

    def bonus_label(self, key: str) -> str:
        return self.bonuses[key].label or _spaced(key).capitalize()

    def _label_from(self, key: str) -> str:
        words, book = _spaced(key), self.words.book
        if key in self.books and book not in words:
            words = f"{book}s of {words}" if words.endswith("s") else f"{words} {book}s"
        return words.capitalize()

    def threes_counted_by(self, key: str) -> tuple[Card, ...]:
        """The threes that an extra counts. Without a `card` key, its key and label tell."""
        extra = self.extras[key]
        if extra.card:
            return (extra.card,)
        words = f"{_spaced(key)} {extra.label}".lower()
        if not re.search(r"threes\b|(?<!\d)3'?s\b|(red|black) ?(three|3)\b", words):
            return ()
        named = tuple(card for card in THREES if re.search(rf"\b{card.spoken.split()[0]}", words))
        return named or THREES

    @cached_property
    def caught_extras(self) -> dict[Card, str]:
        """For each three that costs points under an extra of its own, that extra's key."""
        costly = (key for key, extra in self.extras.items() if extra.points < 0)
        return {card: key for key in costly for card in self.threes_counted_by(key)}

    @cached_property
    def dealt_extras(self) -> list[str]:
        """The bonuses that are earned at the deal. Without an `at_deal` key, an extra's key and label tell."""
        keys = []
        for key, extra in self.extras.items():
            seems_so = extra.points > 0 and _AT_THE_DEAL.search(f"{_spaced(key)} {extra.label}")
            if extra.at_deal or (extra.at_deal is None and seems_so):
                keys.append(key)
        return keys

    @property
    def by_round(self) -> dict[str, tuple[Any, ...]]:
        """The rules that may change with the round, under their headings on the rule card."""
        return {
            "Opening meld": self.meld.minimum,
            "Piles go": self.deal.passing,
            "Cards drawn": self.turn.draw,
            "To go out": self.go_out.needs,
            "Bonus for going out": self.go_out.bonus,
        }

    def made_of(self, key: str) -> str | None:
        return self.books[key].made_of or _USUALLY_MADE_OF.get(key)

    def as_data(self) -> dict[str, Any]:
        """The shortest rule file content that reads back as these rules."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        values = group_by_value(self.cards).items()
        cards = {key: value for key, value in values if value or key not in THREES}
        return {"format": FORMAT} | data | {"cards": cards}


def _spaced(key: str) -> str:
    return re.sub(r"[_-]+", " ", key).strip() or key


def read_rules(data: object) -> Rules:
    """Check a rule file's content. A refusal's path leads to the key at fault."""
    given = data.get("format", FORMAT) if isinstance(data, dict) else FORMAT
    if type(given) is int and given > FORMAT:
        raise Refused("These rules were written by a newer scorekeeper. Update this one first.", ("format",))
    if type(given) is not int or given != FORMAT:
        raise Refused(
            f"format: This must be the number {FORMAT} without quotes, not {quoted(given)}.", ("format",)
        )
    try:
        return Rules.model_validate(data)
    except ValidationError as error:
        raise in_plain_words(error, Rules) from None
