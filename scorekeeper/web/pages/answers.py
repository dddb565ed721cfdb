"""Mid-game answers, under this game's rules and round."""

from typing import TypeVar

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.play.game_views import GameView, get_game
from scorekeeper.game import limits
from scorekeeper.game.answers import may_add_card, may_go_out, may_take_pile
from scorekeeper.game.cards import Card, read_cards
from scorekeeper.game.conditions import terms
from scorekeeper.game.melds import best_opening
from scorekeeper.game.rule_card import rule_card
from scorekeeper.web.access import Audience, open_to
from scorekeeper.web.forms.answers import (
    AddCardForm,
    AnswerForm,
    MeldForm,
    PileForm,
    counts_up_to,
    face,
    going_out_form,
)
from scorekeeper.web.forms.fields import options

blueprint = Blueprint("answers", __name__, url_prefix="/games/<game_id>/ask")

_Asked = TypeVar("_Asked", bound=AnswerForm)


def _round(game: GameView) -> int:
    return game.next_round or max(1, len(game.score.rounds))


def _asked(kind: type[_Asked], game: GameView) -> _Asked:
    form = kind(request.args)
    form.side.choices = options(dict(enumerate(game.side_names)))
    if form.side.data not in range(len(game.side_names)):
        form.side.data = 0
    return form


def _answerable(form: AnswerForm) -> bool:
    """A choice that is yet to be made is no error, so none is left on the form."""
    valid = form.validate()
    for field in form:
        field.errors = ()
    return valid


def _page(name: str, game: GameView, **values: object) -> str:
    return render_template(f"pages/answers/{name}.html", game=game, number=_round(game), **values)


@blueprint.get("/meld")
@open_to(Audience.VIEWERS)
def meld(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form = _asked(MeldForm, game)
    hand = (
        []
        if "clear" in request.args
        else list(read_cards(f"{form.cards.data or ''} {request.args.get('add', '')}"))
    )
    for card in read_cards(request.args.get("remove", "")):
        if card in hand:
            hand.remove(card)
    del hand[limits.HAND :]
    form.cards.data = " ".join(hand)
    needs = game.needs(_round(game))
    answer = best_opening(game.rules, hand, needs[form.side.data])
    return _page(
        "meld",
        game,
        form=form,
        answer=answer,
        hand=hand,
        most=limits.HAND,
        needs=needs,
        faces={card: face(card) for card in Card},
    )


@blueprint.get("/out")
@open_to(Audience.VIEWERS)
def go_out(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    rules, sizes = game.rules, game.record.side_sizes
    least: dict[str, int] = {}
    for entry, count in rules.go_out.needs_in(_round(game), sum(sizes)).items():
        least |= {key: max(count, least.get(key, 0)) for key in terms(entry) if key in rules.counted}
    form = _asked(going_out_form(least, {key: rules.label(key) for key in least}), game)
    counts = {key: form[f"count_{key}"].data or 0 for key in least}
    answer = (
        may_go_out(rules, counts, _round(game), sum(sizes), sizes[form.side.data])
        if _answerable(form)
        else None
    )
    return _page("go_out", game, form=form, answer=answer)


@blueprint.get("/pile")
@open_to(Audience.VIEWERS)
def pile(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form = _asked(PileForm, game)
    form.matching.choices = counts_up_to(max(game.rules.pile.naturals, 2))
    # Where the pile is never taken, or the rules are silent, no card changes the answer.
    settled = game.rules.pile.take in (None, "never")
    answer = None
    if settled:
        answer = may_take_pile(game.rules, Card.ACE, 0, "none")
    elif _answerable(form):
        answer = may_take_pile(game.rules, form.top.data, form.matching.data, form.on_table.data)
    return _page("pile", game, form=form, answer=answer, settled=settled)


@blueprint.get("/add")
@open_to(Audience.VIEWERS)
def add_card(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    form = _asked(AddCardForm, game)
    form.naturals.choices = form.wilds.choices = counts_up_to(game.rules.book.size + 2)
    answer = (
        may_add_card(game.rules, form.card.data, form.naturals.data, form.wilds.data)
        if _answerable(form)
        else None
    )
    return _page("add_card", game, form=form, answer=answer)


@blueprint.get("/rules")
@open_to(Audience.VIEWERS)
def rules(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    # Mid-game it is the bare tables, card values and melds, that are wanted first.
    return _page(
        "rules", game, card=sorted(rule_card(game.rules), key=lambda section: bool(section.sentences))
    )
