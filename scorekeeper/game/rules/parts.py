"""The sections of a rule file, and the kinds of value that they hold."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, Card, read_card
from scorekeeper.game.names import tidy_text
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.words import with_word_for_round

T = TypeVar("T")
MadeOf = Literal["naturals", "mixed", "wilds"]

_CHOICES = (
    *("tie", "melded", "wild_share", "opened_by", "most", "made_of", "whose_score"),
    *("discard", "passing", "add", "take", "blocked_by"),
)
"""The keys whose value is one of a few words."""


def terms(key: str) -> list[str]:
    """The tally keys that one entry adds up, in a condition such as `{ clean = 2, "dirty+wild" = 3 }`."""
    return [term.strip() for term in key.split("+")]


def _held(key: str, counts: Mapping[str, int]) -> int:
    return sum(counts.get(term, 0) for term in terms(key))


def shortfall(condition: Mapping[str, int], counts: Mapping[str, int]) -> dict[str, int]:
    """How many more each entry needs. Empty exactly when the condition is met."""
    short = {key: least - _held(key, counts) for key, least in condition.items()}
    return {key: more for key, more in short.items() if more > 0}


def times_met(condition: Mapping[str, int], counts: Mapping[str, int]) -> int:
    """How many times over the counts meet a condition that asks for something."""
    return min(_held(key, counts) // least for key, least in condition.items() if least)


def in_round(by_round: Sequence[T], number: int) -> T:
    """A list by round repeats its last entry."""
    return by_round[min(number, len(by_round)) - 1]


def _as_tuple(value: Any) -> Any:
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def _as_word(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_as_word(entry) if isinstance(entry, str) else entry for entry in value]
    if not isinstance(value, str):
        return value
    return "_".join(unicodedata.normalize("NFKC", value).lower().replace("-", " ").rstrip(". ").split())


def with_plain_keys(given: Any) -> Any:
    """Keys are held in lower case, and a sum without spaces, so that each has one spelling."""
    if not isinstance(given, dict):
        return given
    plain = {}
    for typed, value in given.items():
        key = "+".join(terms(str(typed).lower()))
        if key in plain:
            raise Refused(f"{quoted(typed)} is given twice. Keep one.", (typed,))
        plain[key] = value
    return plain


def _as_least(value: Any) -> Any:
    return int(value) if isinstance(value, bool) else value


def _as_three(value: Any) -> Card:
    card = read_card(str(value))
    if card not in THREES:
        raise Refused(f'{quoted(value)} is not a three. Write "red3" or "black3".')
    return card


def _as_most(value: Any) -> Any:
    if value is None or value == "players" or (type(value) is int and 1 <= value <= limits.COUNT):
        return value
    raise Refused(f'This must be a number from 1 to {limits.COUNT:,}, or "players" for one each.')


def _as_made_of(value: Any) -> Any:
    if value is None or value in get_args(MadeOf):
        return value
    try:
        return read_card(str(value))
    except Refused:
        raise Refused('This must be "naturals", "mixed", "wilds" or a card such as "7".') from None


Several = Annotated[tuple[T, ...], BeforeValidator(_as_tuple), Field(max_length=limits.ROUNDS)]
"""One value or a list of them, always held as a tuple."""
Points = Annotated[int, Field(ge=-limits.RULE_POINTS, le=limits.RULE_POINTS)]
Gain = Annotated[int, Field(ge=0, le=limits.RULE_POINTS)]
Score = Annotated[int, Field(ge=-limits.GAME_POINTS, le=limits.GAME_POINTS)]
Few = Annotated[int, Field(ge=1, le=50)]
Label = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(tidy_text)]
Word = Annotated[Label, AfterValidator(str.lower), Field(min_length=1)]
Note = Annotated[str, Field(max_length=limits.NOTE_LENGTH), AfterValidator(tidy_text)]
Advice = Annotated[str, Field(max_length=limits.ADVICE_LENGTH), AfterValidator(tidy_text)]
Three = Annotated[Card, BeforeValidator(_as_three)]
Least = Annotated[int, BeforeValidator(_as_least), Field(ge=0, le=limits.COUNT)]
ByKey = Annotated[dict[str, T], Field(max_length=limits.KINDS), BeforeValidator(with_plain_keys)]
Condition = ByKey[Least]
"""Least counts by tally key. A key may be `went_out`, or a sum such as `clean+dirty`."""


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)

    _in_any_letter_case = field_validator(*_CHOICES, mode="before", check_fields=False)(_as_word)


class Meld(Part):
    minimum: Several[Gain] = ()
    by_score: Several[Annotated[tuple[Score, Gain], BeforeValidator(_as_tuple)]] = ()
    whose_score: Literal["higher", "lower", "average"] = "higher"
    then_add: Gain = 0
    natural_set: bool = False
    max_wilds: Annotated[int, Field(ge=0, le=50)] | None = None
    wild_share: Literal["half", "minority", "third"] | None = None
    wild_sets: bool = False
    threes: Several[Three] = ()
    opened_by: Literal["one_player", "each_player"] | None = None
    may_turn_dirty: bool | None = None

    @model_validator(mode="after")
    def _has_one_ladder(self) -> Self:
        if bool(self.minimum) == bool(self.by_score):
            raise Refused(
                'Give the opening meld as "minimum" or as "by_score": one of the two.', ("minimum",)
            )
        if self.by_score and self.then_add:
            raise Refused('"then_add" goes with "minimum", not with "by_score".', ("then_add",))
        scores = [score for score, _ in self.by_score]
        if scores != sorted(set(scores)):
            raise Refused("List the scores from the lowest to the highest, each once.", ("by_score",))
        return self

    def needs(self, number: int, *scores: int) -> int:
        """The opening meld in this round, given the side's score before it, or each changing partner's."""
        if self.by_score:
            by_rule = {"higher": max(scores), "lower": min(scores), "average": sum(scores) // len(scores)}
            score = by_rule[self.whose_score]
            reached = [meld for least, meld in self.by_score if score >= least]
            return reached[-1] if reached else self.by_score[0][1]
        return in_round(self.minimum, number) + self.then_add * max(0, number - len(self.minimum))


class Counted(Part):
    """Something that a tally counts."""

    label: Label = ""
    points: Points
    most: Annotated[int | Literal["players"] | None, BeforeValidator(_as_most)] = None
    when: Condition = {}
    otherwise: Points = 0

    @model_validator(mode="after")
    def _otherwise_needs_when(self) -> Self:
        if self.otherwise and not self.when:
            raise Refused('"otherwise" needs a "when" that says when the usual points hold.', ("otherwise",))
        return self


class Book(Counted):
    made_of: Annotated[MadeOf | Card | None, BeforeValidator(_as_made_of)] = None


class Extra(Counted):
    card: Three | None = None
    at_deal: bool | None = None


class Bonus(Part):
    """Scored without being entered."""

    label: Label = ""
    points: Points
    when: Condition
    repeats: bool = False

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if not any(self.when.values()):
            raise Refused("Say what earns this bonus, such as { clean = 5 }.", ("when",))
        return self


class GoOut(Part):
    bonus: Annotated[Several[Points], Field(min_length=1)] = (0,)
    needs: Several[Condition] = ()
    needs_by_players: Annotated[dict[str, Several[Condition]], Field(max_length=limits.KINDS)] = {}
    discard: Literal["required", "optional", "forbidden"] | None = None
    ask_partner: bool = False
    partner_in_foot: bool = False

    @model_validator(mode="after")
    def _players_are_numbers(self) -> Self:
        most = limits.SIDES * limits.PLAYERS_ON_A_SIDE
        for players in self.needs_by_players:
            if players not in map(str, range(1, most + 1)):
                raise Refused(f"{quoted(players)} is not a number of players.", ("needs_by_players", players))
        return self

    def needs_in(self, number: int, players: int) -> dict[str, int]:
        """What going out takes in this round, with this many players at the table."""
        by_round = self.needs_by_players.get(str(players), self.needs)
        return in_round(by_round, number) if by_round else {}


class Words(Part):
    """The group's own words for a book, for where melded cards lie, and for a round."""

    book: Word = "book"
    table: Word = "table"
    round: Word = "round"

    def say(self, text: str) -> str:
        """One of the app's own sentences, with the group's word for a round. It must hold nobody's name."""
        return with_word_for_round(text, self.round)


class Sides(Part):
    sizes: Several[Annotated[int, Field(ge=1, le=limits.PLAYERS_ON_A_SIDE)]] = ()
    most: Annotated[int, Field(ge=2, le=limits.SIDES)] | None = None


class Deal(Part):
    piles: Several[Few] = ()
    passing: Several[Literal["left", "right", "across", "left_and_right", "none"]] = ()


class Turn(Part):
    draw: Several[Few] = ()
    foot_at_once: bool | None = None


class ClosedBook(Part):
    size: Annotated[int, Field(ge=3, le=50)] = 7
    one_per_rank: bool | None = None
    add: Literal["nothing", "naturals", "any"] | None = None


class Pile(Part):
    take: Literal["never", "some", "all"] | None = None
    cards: Few | None = None
    naturals: Annotated[int, Field(ge=0, le=10)] = 2
    onto_open_set: bool = False
    blocked_by: Several[Literal["three", "wild", "closed_book"]] = ()
    made_up_from_deck: bool = False

    @model_validator(mode="after")
    def _some_has_a_number(self) -> Self:
        if (self.take == "some") != (self.cards is not None):
            raise Refused('"cards" says how many are taken, and goes with take = "some".', ("cards",))
        return self
