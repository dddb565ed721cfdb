"""What a player tells the app in order to get a mid-game answer. They are sent by GET."""

from collections.abc import Sequence

from wtforms import Form, HiddenField, RadioField, SelectChoice

from scorekeeper.game.cards import Card
from scorekeeper.game.conditions import terms
from scorekeeper.game.rules import Rules
from scorekeeper.web.forms.fields import options

_YES_OR_NOT_YET = options({"no": "Not yet", "yes": "Yes"})
_MOST_ASKED, _MOST_SHOWING = 5, 9


def face(card: Card) -> str:
    return {Card.JOKER: "Joker", Card.RED_THREE: "Red 3", Card.BLACK_THREE: "Black 3"}.get(card, card.value)


def counts_up_to(most: int) -> list[SelectChoice]:
    return options({count: str(count) for count in range(most)} | {most: f"{most}+"})


class AnswerForm(Form):
    side = RadioField("Which side is asking?", coerce=int, validate_choice=False)


class MeldForm(AnswerForm):
    opened = RadioField("Has your side opened?", choices=_YES_OR_NOT_YET)
    step = RadioField("Points needed to open", coerce=int)
    """Asked only where no game says."""
    cards = HiddenField()


class PileForm(AnswerForm):
    top = RadioField(
        "Which card is on top of the pile?", coerce=Card, choices=options({card: face(card) for card in Card})
    )
    matching = RadioField("How many like it are in your hand?", coerce=int, default=0)
    on_table = RadioField(
        "Does your side have a set of that rank? For a wild card: one with room for it?",
        choices=options(
            {"none": "No", "open": "An open one", "closed": "A closed one", "both": "One of each"}
        ),
        default="none",
    )


class AddCardForm(AnswerForm):
    card = RadioField(
        "The card to add", choices=options({"natural": "A matching natural", "wild": "A wild card"})
    )
    naturals = RadioField("Natural cards in it now", coerce=int)
    wilds = RadioField("Wild cards in it now", coerce=int, default=0)


class GoingOutForm(AnswerForm):
    def counts(self, prefix: str) -> dict[str, int]:
        return {box.name.removeprefix(prefix): box.data for box in self if box.name.startswith(prefix)}


def going_out_form(
    rules: Rules, number: int, sizes: Sequence[int], showing: Sequence[str]
) -> type[GoingOutForm]:
    """A row of counts for each thing that going out asks for, and for each side's `showing`."""
    needs = rules.go_out.needs_in(number, sum(sizes))
    own = {key for entry in needs for key in terms(entry)}.union(showing)
    choices = counts_up_to(max([_MOST_SHOWING if showing else _MOST_ASKED, *needs.values()]))
    rows = {f"count_{key}": key for key in rules.counted if key in own}
    rows |= {f"side{side}_{key}": key for side in range(len(sizes)) for key in showing}
    fields = {
        name: RadioField(rules.label(key), coerce=int, choices=choices, default=0)
        for name, key in rows.items()
    }
    if rules.go_out.partner_in_foot and max(sizes) > 1:
        question = "Is everyone on your side playing from their foot?"
        fields["in_foot"] = RadioField(question, choices=_YES_OR_NOT_YET, validate_choice=False)
    return type("GoingOutForm", (GoingOutForm,), fields)
