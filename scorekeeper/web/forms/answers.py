"""What a player tells the app in order to get a mid-game answer. They are sent by GET."""

from typing import Any

from wtforms import Form, HiddenField, RadioField, SelectChoice

from scorekeeper.game.cards import Card
from scorekeeper.web.forms.fields import options

_YES_OR_NOT_YET = options({"no": "Not yet", "yes": "Yes"})


def face(card: Card) -> str:
    return {Card.JOKER: "Joker", Card.RED_THREE: "Red 3", Card.BLACK_THREE: "Black 3"}.get(card, card.value)


def counts_up_to(most: int) -> list[SelectChoice]:
    return options({count: str(count) for count in range(most)} | {most: f"{most}+"})


class AnswerForm(Form):
    side = RadioField("Which side is asking?", coerce=int, default=0)


class MeldForm(AnswerForm):
    side = RadioField("Which side is asking?", coerce=int)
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


def going_out_form(least_counts: dict[str, int], labels: dict[str, str], *, feet: bool) -> type[AnswerForm]:
    """A row of counts for each thing that going out asks for, and the question of `feet` if it applies."""
    fields: dict[str, Any] = {
        f"count_{key}": RadioField(labels[key], coerce=int, choices=counts_up_to(max(least, 5)), default=0)
        for key, least in least_counts.items()
    }
    if feet:
        question = "Is everyone on your side playing from their foot?"
        fields["in_foot"] = RadioField(question, choices=_YES_OR_NOT_YET, validate_choice=False)
    return type("GoingOutForm", (AnswerForm,), fields)
