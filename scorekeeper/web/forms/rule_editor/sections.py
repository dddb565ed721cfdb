"""The rules editor's questions, by the section of the rule file that each one answers."""

from typing import Any

from wtforms import Field

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, Card
from scorekeeper.game.rule_card.tables import PASSING
from scorekeeper.web.forms.fields import mark
from scorekeeper.web.forms.rule_editor.fields import (
    UNSAID,
    Buttons,
    ByRound,
    Number,
    Part,
    Pick,
    Section,
    Several,
    Text,
    Tick,
    Ticks,
    yes_or_no,
)
from scorekeeper.web.forms.rule_editor.kinds import Condition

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
    def shown(self, given: Any) -> dict[str, Any]:
        return super().shown({card.name: (given or {}).get(card) for card in Card})

    def read(self) -> Any:
        return {Card[name].value: value for name, value in super().read().items()}

    def field_at(self, key: str) -> Field | None:
        return self[Card(key).name]


Cards = type(
    "Cards",
    (CardValues,),
    {
        card.name: Number(
            card.spoken.capitalize(),
            needed="" if card in THREES else "Give its points.",
        )
        for card in (Card.JOKER, Card.DEUCE, *(card for card in Card if card not in (Card.JOKER, Card.DEUCE)))
    },
)


class _Step(Section):
    score = Number("From a score of")
    meld = Number("The meld is")

    def shown(self, given: Any) -> dict[str, Any]:
        return super().shown(dict(zip(("score", "meld"), given or (), strict=False)))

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

    def shown(self, given: Any) -> dict[str, Any]:
        meld = given or {}
        follows = "score" if meld.get("by_score") else "round"
        return super().shown(meld | {"follows": follows, "then_add": meld.get("then_add") or None})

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
        super().__init__(Part(Condition), least=1, **more)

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

    def shown(self, given: Any) -> dict[str, Any]:
        by_players = (given or {}).get("needs_by_players", {})
        tables = [{"players": players, "needs": needs} for players, needs in by_players.items()]
        return super().shown((given or {}) | {"needs_by_players": tables})

    def read(self) -> Any:
        by_players: dict[str, Any] = {}
        for table in self.needs_by_players:
            players = table.form.players.read()
            if players is not None and str(players) in by_players:
                mark(table.form.players, "This number of players is listed twice. Remove one.")
            by_players[str(players)] = table.form.needs.read()
        return self.read_without("needs_by_players") | {"needs_by_players": by_players}
