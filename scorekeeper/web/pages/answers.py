"""Mid-game answers, under this game's rules and round."""

import datetime
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from flask import request, url_for
from wtforms import Form, HiddenField, RadioField, SelectChoice

from scorekeeper.club.play.game_views import GameView, get_game
from scorekeeper.club.play.rounds import noted_at_the_deal
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.rule_sets import our_rules, rule_choices, usual_rules
from scorekeeper.club.records.seasons import all_seasons
from scorekeeper.game import limits
from scorekeeper.game.answers import (
    could_reach_target,
    is_last,
    may_add_card,
    may_go_out,
    may_take_pile,
    stakes,
)
from scorekeeper.game.cards import Card, read_cards
from scorekeeper.game.melds import advise
from scorekeeper.game.rule_card.sections import rule_card
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import terms
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import points
from scorekeeper.web.access import set_cookie
from scorekeeper.web.forms.fields import options
from scorekeeper.web.pages.rule_sets import first_game_page
from scorekeeper.web.replies import Reply, redirect_to, render

_YES_OR_NOT_YET = options({"no": "Not yet", "yes": "Yes"})
_MOST_ASKED, _MOST_SHOWING = 5, 9
_FACES = {card: card.value for card in Card}
_FACES |= {Card.JOKER: "Joker", Card.RED_THREE: "Red 3", Card.BLACK_THREE: "Black 3"}


def counts_up_to(most: int) -> list[SelectChoice]:
    return options({count: str(count) for count in range(most)} | {most: f"{most}+"})


class AnswerForm(Form):
    side = RadioField("Which side is asking?", coerce=int, validate_choice=False)

    def counts(self, prefix: str) -> dict[str, int]:
        return {box.name.removeprefix(prefix): box.data for box in self if box.name.startswith(prefix)}


class MeldForm(AnswerForm):
    opened = RadioField("Has your side opened?", choices=_YES_OR_NOT_YET)
    step = RadioField("Points needed to open", coerce=int)
    """Asked only where no game says."""
    cards = HiddenField()


class PileForm(AnswerForm):
    top = RadioField("Which card is on top of the pile?", coerce=Card, choices=options(_FACES))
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


def going_out_form(
    rules: Rules, number: int, sizes: Sequence[int], showing: Sequence[str]
) -> type[AnswerForm]:
    """A row of counts for each thing that going out asks for, and for each side's `showing`."""
    needs = rules.go_out.needs_in(number, sum(sizes))
    own = {key for entry in needs for key in terms(entry)}.union(showing)
    choices = counts_up_to(max([_MOST_SHOWING if showing else _MOST_ASKED, *needs.values()]))
    rows = {f"count_{key}": key for key in rules.counted if key in own}
    rows |= {f"side{side}_{key}": key for side in range(len(sizes)) for key in showing}
    row = partial(RadioField, coerce=int, choices=choices, default=0)
    fields = {name: row(rules.label(key)) for name, key in rows.items()}
    if rules.go_out.partner_in_foot and max(sizes) > 1:
        question = "Is everyone on your side playing from their foot?"
        fields["in_foot"] = RadioField(question, choices=_YES_OR_NOT_YET, validate_choice=False)
    return type("GoingOutForm", (AnswerForm,), fields)


_ROUNDS_OF_A_RACE = 8
_Asked = TypeVar("_Asked", bound=AnswerForm)
_SAID = {"yes": True, "no": False}
_LONGER_THAN_A_ROUND = datetime.timedelta(hours=12)


def _round(game: GameView) -> int:
    return game.next_round or max(1, len(game.score.rounds))


def _asked(kind: type[_Asked], game: GameView) -> _Asked:
    form, names = kind(request.args), game.names_in(_round(game))
    form.side.choices = options(dict(enumerate(names)))
    if form.side.data not in range(len(names)):
        form.side.data = None if len(names) > 1 else 0
    return form


def _answerable(form: AnswerForm) -> bool:
    """A choice that is yet to be made is no error, so none is left on the form."""
    valid = form.validate()
    for field in form:
        field.errors = ()
    return valid


def _page(name: str, game: GameView, **values: object) -> str:
    return render(f"answers/{name}.html", game=game, number=_round(game), **values)


def _opened_cookie(game: GameView, side: int) -> str:
    """Its name holds the round and the players, so that an answer is never taken for another's."""
    return f"opened-{fingerprint(repr((_round(game), game.record.sides_in(_round(game))[side])), 8)}"


def _hand(form: MeldForm) -> list[Card]:
    """The cards held after this touch, which the form then holds too."""
    typed = "" if "clear" in request.args else f"{form.cards.data or ''} {request.args.get('add', '')}"
    hand = list(read_cards(typed))
    for card in read_cards(request.args.get("remove", "")):
        if card in hand:
            hand.remove(card)
    del hand[limits.HAND :]
    form.cards.data = " ".join(hand)
    return hand


def _checked(rules: Rules, form: MeldForm, hand: list[Card], needs: int | None) -> dict[str, object]:
    """`needs` is None while it depends on which side is asking."""
    opened = _SAID.get(form.opened.data)
    advice = advise(rules, hand, needs or 0, opened=bool(opened))
    return {
        "rules": rules,
        "form": form,
        "advice": None if needs is None and not opened else advice,
        "opened": opened,
        "legal_once_opened": advise(rules, hand, 0, opened=True).answer.legal,
        "wanted": listed((card.spoken for card in advice.wanted), "or"),
        "hand": hand,
        "most": limits.HAND,
        "faces": _FACES,
    }


def _ladder(rules: Rules) -> list[tuple[str, int]]:
    """Each opening meld that these rules can ask for, after the round or the score that it goes with."""
    meld = rules.meld
    if meld.by_score:
        steps = [(f"From {points(score)}", needs) for score, needs in meld.by_score[1:]]
        return [("At first", meld.by_score[0][1]), *steps]
    last = rules.rounds or max(len(meld.minimum), _ROUNDS_OF_A_RACE if meld.then_add else 0)
    return [(f"{rules.words.round.capitalize()} {n}", meld.needs(n, 0)) for n in range(1, last + 1)]


def _meld_alone() -> str:
    choices, form = rule_choices(), MeldForm(request.args)
    usual = usual_rules(choices, *(season.rules_key for season in all_seasons()[:1]))
    offered = our_rules(usual) or list(choices)
    key = usual_rules(choices, request.args.get("rules"), usual) or offered[0]
    ladder = _ladder(choices[key])
    form.step.choices = options({index: words for index, (words, _) in enumerate(ladder)})
    if form.step.data not in range(len(ladder)):
        form.step.data = 0
    form.opened.label.text = "Have you opened already?"
    names, needs = {key: choices[key].name for key in offered}, [needs for _, needs in ladder]
    checked = _checked(choices[key], form, _hand(form), needs[form.step.data])
    return render("answers/meld.html", key=key, offered=names, ladder=needs, **checked)


def meld(game_id: str | None = None) -> Reply:
    if game_id is None:
        return _meld_alone()
    game = get_game(game_id)
    form = _asked(MeldForm, game)
    hand = _hand(form)
    side, remembered = form.side.data, game.rules.meld.opened_by != "each_player"
    if not remembered:
        form.opened.label.text = f"Have you made your own opening meld this {game.rules.words.round}?"
    elif side is not None and form.opened.data in _SAID:
        # The answer leaves the address, or Back and a reload would give it again in a later round.
        here = request.script_root + request.path
        set_cookie(_opened_cookie(game, side), form.opened.data, _LONGER_THAN_A_ROUND, here)
        return redirect_to(".meld", game_id=game.id, side=side, cards=form.cards.data)
    elif side is not None:
        form.opened.data = request.cookies.get(_opened_cookie(game, side))
    needs = game.needs(_round(game))
    differ = len(set(needs)) > 1
    checked = _checked(game.rules, form, hand, None if differ and side is None else needs[side or 0])
    asks_side = len(needs) > 1 and (remembered or differ)
    return _page("meld", game, asks_side=asks_side, remembered=remembered, **checked)


def go_out(game_id: str) -> Reply:
    game = get_game(game_id)
    rules, record, number = game.rules, game.record, _round(game)
    sizes = record.sizes_in(number)
    needed = [key for entry in rules.go_out.needs_in(number, sum(sizes)) for key in terms(entry)]
    for_certain = is_last(record, number, game.stop_after)
    may_end = game.next_round and len(sizes) > 1 and (for_certain or rules.target)
    showing = _showing(rules) if may_end else None
    form = _asked(going_out_form(rules, number, sizes, showing or ()), game)
    side, asks_side = form.side.data, len(set(sizes)) > 1 or bool(may_end and for_certain)
    answer = at_stake = None
    counts = form.counts("count_") if (valid := _answerable(form)) else {}
    if valid and (side is not None or len(set(sizes)) == 1):
        in_foot = _SAID.get(request.args.get("in_foot", ""))
        answer = may_go_out(rules, counts, number, sum(sizes), sizes[side or 0], in_foot=in_foot)
    last = may_end and (for_certain or could_reach_target(record, counts))
    if last and valid and side is not None:
        noted = enumerate(noted_at_the_deal(game))
        held = [dealt | (counts if at == side else form.counts(f"side{at}_")) for at, dealt in noted]
        at_stake = stakes(record, side, held)
    asked = {"form": form, "needed": needed, "showing": showing, "asks_side": asks_side}
    return _page("go_out", game, answer=answer, last=last, for_certain=for_certain, stakes=at_stake, **asked)


def _showing(rules: Rules) -> list[str]:
    """What scores and can be seen on the table. A bonus of the deal has been noted already."""
    laid = (key for key, extra in rules.extras.items() if extra.points > 0 and key not in rules.dealt_extras)
    return [*rules.books, *laid]


def pile(game_id: str) -> Reply:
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


def add_card(game_id: str) -> Reply:
    game = get_game(game_id)
    form = _asked(AddCardForm, game)
    form.naturals.choices = form.wilds.choices = counts_up_to(game.rules.book.size + 2)
    answer = None
    if _answerable(form):
        answer = may_add_card(game.rules, form.card.data, form.naturals.data, form.wilds.data)
    return _page("add_card", game, form=form, answer=answer)


def rules(game_id: str) -> Reply:
    game = get_game(game_id)
    # Mid-game it is the bare tables, card values and melds, that are wanted first.
    card = rule_card(game.rules, game.record.players_in(_round(game)))
    return _page("rules", game, card=sorted(card, key=lambda section: bool(section.sentences)))


def first_game(game_id: str) -> Reply:
    return first_game_page(get_game(game_id).rules, url_for(".rules", game_id=game_id))
