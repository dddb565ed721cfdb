"""The rules editor's form: every key of a rule file, and a sample round and meld to try them on."""

from collections.abc import Iterator, Sequence
from typing import Any

from wtforms import Field, FormField

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, Card
from scorekeeper.game.phrases import PASSING
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import TALLY_KEYS, Rules, read_rules
from scorekeeper.game.words import with_word_for_round
from scorekeeper.web.forms.fields import fields_in, mark
from scorekeeper.web.forms.rule_editor import kinds
from scorekeeper.web.forms.rule_editor.fields import (
    UNSAID,
    Buttons,
    ByRound,
    Lines,
    Number,
    Part,
    Pick,
    Section,
    Several,
    Text,
    Tick,
    Ticks,
    faults_of,
    yes_or_no,
)
from scorekeeper.web.forms.rule_editor.kinds import Kinds, Term, condition_as_typed, give_keys, kind_as_typed

BOXES = r"(?!(csrf_token|do|seen|edits|choose)$).+"

_SAMPLE = {"round": 1, "score": 0, "melded": 400, "left": 35, "sets": ["4 4 4", "K K joker"]}
_USUAL_ROUNDS = 4


class Words(Section):
    book = Text("Your word for a book", description="Such as book, set or canasta.")
    table = Text("Your word for where melded cards lie", description="Such as table or board.")
    round = Text("Your word for a round", description="Such as round or hand.")


class Sides(Section):
    sizes = Ticks("How may people play?", {1: "Alone", 2: "In pairs", 3: "In threes", 4: "In fours"})
    most = Pick("Most sides in a game", {None: UNSAID} | {n: str(n) for n in range(2, limits.SIDES + 1)})


class Deal(Section):
    piles = Several(Number(), "How many cards are dealt to each pile?", least=2)
    passing = ByRound(Pick("", {None: "—"} | PASSING), "Which way are the piles passed?", least=_USUAL_ROUNDS)


class Turn(Section):
    draw = ByRound(Number(), "How many cards are drawn in a turn?", least=1)
    foot_at_once = yes_or_no("If your hand runs out without a discard, do you play on from the foot?")


class CardValues(Section):
    def read(self) -> Any:
        return {Card[name].value: value for name, value in super().read().items()}

    def field_at(self, key: Any) -> Field | None:
        return self[Card(key).name]


_WILDS_FIRST = sorted(Card, key=lambda card: (card is not Card.JOKER, card is not Card.DEUCE))
_CARD_VALUES = {
    card.name: Number(card.spoken.capitalize(), needed="" if card in THREES else "Give its points.")
    for card in _WILDS_FIRST
}


class _Step(Section):
    score = Number("From a score of")
    meld = Number("The meld is")

    def read(self) -> Any:
        step = [field.read() for field in (self.score, self.meld)]
        if step.count(None) == 1 and not self.errors:
            mark((self.score, self.meld)[step.index(None)], "Fill in both boxes, or clear both.")
        return None if None in step else step


class Meld(Section):
    follows = Buttons("What sets the opening meld?", {"round": "The round", "score": "The side’s score"})
    minimum = ByRound(Number(), "Points needed to open", least=_USUAL_ROUNDS)
    then_add = Number("After the last round listed, the opening meld rises each round by")
    by_score = Several(Part(_Step), "Points needed to open, by the side’s score", least=_USUAL_ROUNDS)
    whose_score = Buttons(
        "If partners change each round, whose score counts?",
        {"higher": "The higher", "lower": "The lower", "average": "Their average"},
    )
    natural_set = Tick("The opening meld needs a set with three natural cards")
    opened_by = Buttons(
        "Who has to open?",
        {"one_player": "One player for the side", "each_player": "Each player", None: UNSAID},
    )
    max_wilds = Number("Most wild cards in a set", description="Blank for no fixed number.")
    wild_share = Buttons(
        "How much of a set may be wild?",
        {None: "No limit", "half": "Up to half", "minority": "Less than half", "third": "Up to a third"},
    )
    wild_sets = Tick("Wild cards alone can make a set")
    threes = Ticks("Which threes may be melded?", {"red3": "Red threes", "black3": "Black threes"})
    may_turn_dirty = yes_or_no("May a wild card be added to a clean set?")

    def read(self) -> Any:
        by_score = self.follows.data == "score"
        unused = ("follows", "minimum", "then_add") if by_score else ("follows", "by_score")
        data = self.read_without(*unused)
        if by_score and "by_score" not in data:
            mark(self.by_score, "Give the opening meld for at least one score.")
        elif not by_score and "minimum" not in data and not self.minimum[0].errors:
            mark(self.minimum[0], "Give the opening meld.")
        return data


class ClosedBook(Section):
    size = Number("Cards in a book")
    one_per_rank = yes_or_no("Is a side held to one book of each rank?")
    add = Buttons(
        "What may be added to a closed book?",
        {"nothing": "Nothing", "naturals": "Natural cards", "any": "Any card", None: UNSAID},
    )


class Pile(Section):
    take = Buttons(
        "May the discard pile be taken?",
        {"never": "Never", "some": "Its top few cards", "all": "All of it", None: UNSAID},
    )
    cards = Number("How many of the top cards?", needed="Say how many cards are taken.")
    naturals = Number("Natural cards in your hand that must match the top card")
    onto_open_set = Tick("Or the top card may go on a set that is still open")
    blocked_by = Ticks(
        "Which top cards block it?",
        {"three": "A three", "wild": "A wild card", "closed_book": "The rank of a closed book"},
    )
    made_up_from_deck = Tick("A short pile is made up from the deck")

    def read(self) -> Any:
        return self.read_without() if self.take.data == "some" else self.read_without("cards")


class Needs(Several):
    """What going out takes, by round. One empty condition is the same as none."""

    def __init__(self, **more: Any) -> None:
        super().__init__(Part(kinds.Condition), least=1, **more)

    def read(self) -> Any:
        needs = super().read()
        return [] if needs == [{}] else needs


class _TableSize(Section):
    players = Number("With this many players at the table", needed="Say how many, or remove this.")
    needs = Needs()


class GoOut(Section):
    needs = Needs()
    bonus = ByRound(Number(), "Points for going out", least=1)
    needs_by_players = Several(Part(_TableSize), most=limits.KINDS)
    discard = Buttons(
        "Is the last card a discard?",
        {"required": "It must be", "optional": "It may be", "forbidden": "It can’t be", None: UNSAID},
    )
    ask_partner = Tick("You must ask your partner first")
    partner_in_foot = Tick("Your partner must be playing from the foot")

    def read(self) -> Any:
        by_players: dict[str, Any] = {}
        for table in self.needs_by_players:
            players = table.form.players.read()
            if players is not None and str(players) in by_players:
                mark(table.form.players, "This number of players is listed twice. Remove one.")
            by_players[str(players)] = table.form.needs.read()
        return self.read_without("needs_by_players") | {"needs_by_players": by_players}


class _Sample(Section):
    round = Number("Round")
    score = Number("Score so far")
    melded = Number("Card points melded")
    left = Number("Card points left")
    went_out = Tick("This side went out")
    sets = Several(Text(), least=3, most=3)


class RulesForm(Section):
    name = Text("What do you call these rules?", needed="Give these rules a name, such as your group’s.")
    rounds = Number("After this many rounds")
    target = Number("Or when a side reaches")
    tie = Buttons(
        "What if there is a tie for first?", {"shared": "Share the win", "extra_round": "One more round"}
    )
    sit_out = Number("Points for sitting out", description="When five people change partners.")
    decks = Number("How many decks?", description="Blank if it varies.")
    melded = Buttons(
        "Which melded cards add their own points?",
        {"all": "All of them", "outside_books": "Only those not in books", "none": "None"},
    )
    notes = Lines("Anything else for the rule card?", description="One note to a line.")
    advice = Lines("Any advice for a new player?", description=f"Up to {limits.ADVICE} short lines.")
    words = Part(Words)
    sides = Part(Sides)
    deal = Part(Deal)
    turn = Part(Turn)
    cards = Part(type("Cards", (CardValues,), _CARD_VALUES))
    meld = Part(Meld)
    book = Part(ClosedBook)
    pile = Part(Pile)
    books = Kinds(kinds.Book)
    extras = Kinds(kinds.Extra)
    bonuses = Kinds(kinds.Bonus)
    go_out = Part(GoOut)
    sample = Part(_Sample)

    def __init__(self, formdata: Any = None, typed: dict[str, Any] | None = None) -> None:
        """From a post, or from `typed`: another such form's `data`."""
        super().__init__(formdata, data=typed)
        self.word = self.words.form.round.data.strip().lower() or "round"
        give_keys([self.books, self.extras], TALLY_KEYS)
        give_keys([self.bonuses], ())
        labels = {
            kind.key.data: f"{kind.label.data or 'No name yet'}{' (removed)' if kind.removed.data else ''}"
            for kind in (entry.form for entry in (*self.books, *self.extras))
        }
        for field in fields_in(self):
            if field is not self.words.form.round:
                field.label.text = with_word_for_round(str(field.label.text), self.word)
            if isinstance(field, Term):
                field.labels = labels | {"went_out": "Going out"}
                field.keys = self.books.keys | self.extras.keys | {"went_out": "went_out"}
            elif isinstance(field, Pick):
                field.labels = {
                    key: with_word_for_round(text, self.word) for key, text in field.labels.items()
                }

    @property
    def counted(self) -> list[Any]:
        return [*self.books.kept, *self.extras.kept]

    @property
    def faults(self) -> list[tuple[Field, str]]:
        return [(field, fault) for field in fields_in(self) for fault in faults_of(field)]

    def labeled(self) -> Iterator[tuple[Field, str]]:
        """Each box, with the question or the book that it stands under."""
        titles: dict[str, str] = {}
        for field in fields_in(self):
            own = str(field.label.text)
            if isinstance(field, Part):
                own = field.form["label"].data if "label" in field.form else ""
            titles[field.name] = ": ".join(filter(None, (titles.get(field.name.rpartition("-")[0]), own)))
            yield field, titles[field.name] or "Another box"

    def as_rules(self) -> Rules | None:
        """The rules as they stand, or None with each field at fault marked."""
        data = self.read_without("sample")
        if not {"rounds", "target"} & data.keys() and not (self.rounds.errors or self.target.errors):
            mark(self.rounds, "Say when the game ends: fill in this box, the next, or both.")
        if self.faults:
            return None
        try:
            return read_rules(data)
        except Refused as refusal:
            # A rule file's refusal begins with the key at fault, which here is shown by where it stands.
            field, fault = self.field_for(refusal.path), refusal.message.partition(": ")[2] or refusal.message
            if isinstance(field, FormField):
                field.form.form_errors.append(fault)
            else:
                mark(field, fault)
            return None

    def field_for(self, path: Sequence[str | int]) -> Field:
        """The field nearest to a key of the rule file."""
        found: Any = self
        for step in path:
            inner = found.field_at(step) if isinstance(found, Section | Part | Several) else None
            if inner is None:
                break
            found = inner
        return found if isinstance(found, Field) else self.name


def rules_form(rules: Rules, *, name: str | None = None) -> RulesForm:
    """The form that shows these rules, perhaps under another name."""
    data: dict[str, Any] = rules.model_dump(mode="json")
    data |= {"sample": _SAMPLE, "name": rules.name if name is None else name}
    data["cards"] = {card.name: value for card, value in rules.cards.items()}
    for section, label in (("books", rules.label), ("extras", rules.label), ("bonuses", rules.bonus_label)):
        data[section] = [
            kind_as_typed(key, kind)
            | {"label": label(key), "usual_label": "" if kind["label"] else label(key)}
            for key, kind in data[section].items()
        ]
    data["meld"] |= {
        "follows": "score" if rules.meld.by_score else "round",
        "then_add": rules.meld.then_add or None,
        "by_score": [{"score": score, "meld": meld} for score, meld in rules.meld.by_score],
    }
    data["go_out"]["needs"] = list(map(condition_as_typed, rules.go_out.needs))
    data["go_out"]["needs_by_players"] = [
        {"players": players, "needs": list(map(condition_as_typed, needs))}
        for players, needs in rules.go_out.needs_by_players.items()
    ]
    return RulesForm(typed=data)
