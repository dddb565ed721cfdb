"""Starting a game, and a rematch."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from flask import redirect, render_template, request, url_for
from wtforms import BooleanField, Field, RadioField, SelectField
from wtforms.validators import Optional

from scorekeeper.club.people.players import named_teams, names_to_seat
from scorekeeper.club.play.game_views import game_revision
from scorekeeper.club.play.games import start_game, start_rematch
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.rule_sets import our_rules, rule_choices, usual_rules
from scorekeeper.club.records.seasons import current_season, get_season
from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.game.record import rotation
from scorekeeper.game.rule_card.summary import headline
from scorekeeper.web.access import device_id
from scorekeeper.web.drafts import FormDraft, as_formdata, boxes_of
from scorekeeper.web.forms import fields
from scorekeeper.web.forms.names import SeatsForm, sides_field
from scorekeeper.web.replies import Reply, render, to_scoreboard

SHAPES = {
    "2x2": "Two pairs",
    "3x1": "Three alone",
    "4x1": "Four alone",
    "3x2": "Three pairs",
    "2x3": "Two threes",
    "4x1-changing": "Four, changing partners",
    "5x1-changing": "Five, changing partners",
}
"""The usual tables, as sides by seats. Any other is reached by adding sides and seats, or leaving some blank."""
BOXES = r"sides-\d(-\d\d?)?|changing|rules|season|date|(same|initial)-.+"


class NewGameForm(SeatsForm):
    game_id = fields.OnceField()
    sides = sides_field(2)
    changing = BooleanField("Partners change each round")
    rules = RadioField("Which rules?", [fields.RULES_REQUIRED], choices=fields.rule_options)
    season = SelectField("Season", [Optional()], choices=fields.season_options)
    date = fields.DayField("Date", [Optional()])

    @property
    def shape(self) -> str:
        return f"{len(self.sides)}x{max(len(side) for side in self.sides)}{'-changing' if self.changing.data else ''}"

    def labeled(self) -> Iterator[tuple[Field, str]]:
        """Each box, with words that tell it from all the others."""
        yield from ((self.changing, "Partners change"), (self.rules, "Rules"))
        yield from ((self.season, "Season"), (self.date, "Date"))
        for number, side in enumerate(self.sides, 1):
            yield from ((seat, f"Side {number}, seat {place}") for place, seat in enumerate(side, 1))

    def reshaped(self, change: str) -> Mapping[str, Any]:
        """This form's data at another table. No name is dropped: there is always a seat for each."""
        sides = self.sides.data
        if change == "side" and len(sides) < limits.SIDES:
            sides.append([""] * len(sides[-1]))
        elif change == "seat":
            sides = [[*side, ""][: limits.PLAYERS_ON_A_SIDE] for side in sides]
        elif change in SHAPES:
            count, seats = map(int, change.removesuffix("-changing").split("x"))
            names = [name for side in sides for name in side if name.strip()]
            seats = max(seats, -(-len(names) // limits.SIDES))
            count = max(count, -(-len(names) // seats))
            names += [""] * (count * seats - len(names))
            sides = [names[side * seats : (side + 1) * seats] for side in range(count)]
        return {**self.data, "sides": sides, "changing": change.endswith("-changing")}

    def with_team(self, players: Sequence[str]) -> Mapping[str, Any]:
        """This form's data with these players as one side, the first that is empty once they leave their seats."""
        theirs = set(map(name_key, players))
        sides = [["" if name_key(name) in theirs else name for name in side] for side in self.sides.data]
        empty = next((at for at, side in enumerate(sides) if not "".join(side).strip()), len(sides))
        if players and empty < limits.SIDES:
            sides[empty : empty + 1] = [list(players)]
            return {**self.data, "sides": sides, "changing": False}
        return dict(self.data)

    def start(self, sides: list[list[str]]) -> str:
        return start_game(
            sides,
            rule_choices()[self.rules.data],
            season_id=self.season.data,
            date=self.date.data,
            game_id=self.game_id.data,
            partners=rotation(len(sides)) if self.changing.data else None,
        )

    def validate(self, extra_validators: Any = None) -> bool:
        valid: bool = super().validate(extra_validators)
        if len(self._filled()) >= 2:
            return valid
        empty = next(side for side in self.sides if not any(seat.data.strip() for seat in side))
        fields.mark(empty[0], "A game needs a name on at least two sides.")
        return False


def _address(endpoint: str) -> str:
    return url_for(endpoint, season=request.args.get("season"), date=request.args.get("date"))


def _draft() -> FormDraft:
    """Each device has its own, since two tables may be starting their games at once."""
    asked = request.args.get("season")
    season = get_season(asked) if asked else current_season()
    date = request.args.get("date", club_today(), datetime.date.fromisoformat)
    usual = usual_rules(rule_choices(), season.rules_key)
    blank = NewGameForm(formdata=None, sides=[["", ""], ["", ""]], rules=usual, season=season.id, date=date)
    return FormDraft(
        f"new-game:{device_id()}",
        boxes_of(blank, BOXES),
        BOXES,
        _address(".draft"),
        lambda typed: NewGameForm(as_formdata(typed)).labeled(),
    )


def _page(draft: FormDraft, form: NewGameForm | None = None) -> str:
    form = form or NewGameForm(as_formdata(draft.state.typed))
    return render(
        "game/new.html",
        address=_address(".new_game"),
        draft=draft,
        form=form,
        names=names_to_seat(),
        questions=form.questions(draft.state.typed),
        headlines={key: headline(rules) for key, rules in rule_choices().items()},
        shapes=SHAPES,
        teams=named_teams(),
        ours=our_rules(draft.start.get("rules")),
    )


def new_game() -> Reply:
    draft = _draft()
    if (rules := request.args.get("rules", "")) in rule_choices():
        # Out of the address, it can't undo a later choice on a reload or on Back.
        draft.change_to(draft.state.typed | {"rules": rules})
        return redirect(_address(".new_game"))
    return _page(draft)


def start() -> Reply:
    draft, form = _draft(), NewGameForm()
    ready = draft.take_post() or bool(game_revision(form.game_id.data or ""))
    if "clear" in request.form:
        draft.clear()
    elif (shape := request.form.get("shape")) or "team" in request.form:
        typed = NewGameForm(as_formdata(draft.state.typed))
        team = named_teams().get(request.form.get("team", ""), ())
        data = typed.reshaped(shape) if shape else typed.with_team(team)
        draft.change_to(boxes_of(NewGameForm(formdata=None, data=data), BOXES))
    elif not ready:
        return _page(draft), 409
    elif game_id := form.seat(form.start):
        draft.clear()
        return to_scoreboard(game_id)
    else:
        return _page(draft, form), 422
    return redirect(_address(".new_game"), 303)


def draft() -> Reply:
    return _draft().reply()


def questions() -> Reply:
    """What saving these seats would ask about their names, for showing as they are typed."""
    return render_template("shared/same_person.html", questions=SeatsForm().questions(request.form))


def rematch(game_id: str) -> Reply:
    return to_scoreboard(start_rematch(game_id, swap_partners="swap" in request.form))
