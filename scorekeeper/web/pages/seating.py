"""Changing the seats: a latecomer, a swap, a substitute, a leaver, and Undo."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.meeting.by_hand import change_partners, give_credit, put_in_substitute, swap_seats
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import latecomer_offers, leave_before_play, seat_new_table, take_offer
from scorekeeper.club.people.players import all_players, player_details
from scorekeeper.club.records import changes
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import ended
from scorekeeper.web.forms.fields import options, show_refusal
from scorekeeper.web.forms.meeting import NewTableForm, SubstituteForm, WhoForm
from scorekeeper.web.replies import to_room


def _offer_all_but(form: WhoForm, player_ids: set[str]) -> None:
    form.who.choices = options({p.id: p.name for p in all_players() if p.active and p.id not in player_ids})


def _posted(name: str) -> str:
    return request.form.get(name, "")


def latecomer(meeting_id: str) -> ResponseReturnValue:
    room, form = get_room(meeting_id), WhoForm()
    _offer_all_but(form, room.seated)
    if form.validate_on_submit():
        try:
            return redirect(url_for(".offers", meeting_id=meeting_id, player_id=form.chosen(meeting_id)), 303)
        except Refused as refusal:
            show_refusal(form, refusal)
    return render_template("pages/meetings/latecomer.html", room=room, form=form), 422 if form.errors else 200


def offers(meeting_id: str, player_id: str) -> ResponseReturnValue:
    room, player = get_room(meeting_id), player_details(player_id).player
    if player.id in room.playing:
        return to_room(meeting_id, f"{player.name} has a seat")
    if credit := room.credit_of(player.id):
        return render_template("pages/meetings/credited.html", room=room, player=player, credit=credit)
    found = latecomer_offers(meeting_id, player_id)
    return render_template("pages/meetings/offers.html", room=room, player=player, offers=found)


def seat_latecomer(meeting_id: str, player_id: str) -> ResponseReturnValue:
    return to_room(meeting_id, take_offer(meeting_id, _posted("stamp"), player_id, _posted("offer")))


def new_table(meeting_id: str) -> ResponseReturnValue:
    room, form, ticked = get_room(meeting_id), NewTableForm(), set(request.values.getlist("came"))
    if form.validate_on_submit():
        try:
            if "add" in request.form or (form.typed and not form.queried):
                ticked.add(form.newcomer(meeting_id).player_id)
            if "add" in request.form:
                return redirect(url_for(".new_table", meeting_id=meeting_id, came=sorted(ticked)), 303)
            return to_room(meeting_id, seat_new_table(meeting_id, _posted("stamp"), sorted(ticked)))
        except Refused as refusal:
            show_refusal(form, refusal)
    seated = room.seated
    players = [p for p in all_players() if (p.active or p.id in ticked) and p.id not in seated]
    page = render_template(
        "pages/meetings/new_table.html", room=room, form=form, players=players, ticked=ticked
    )
    return page, 422 if form.errors else 200


def swap(meeting_id: str) -> ResponseReturnValue:
    ticked, problem = request.form.getlist("seat"), ""
    if request.method == "POST":
        try:
            return to_room(meeting_id, swap_seats(meeting_id, _posted("stamp"), ticked))
        except Refused as refusal:
            problem = refusal.message
    room = get_room(meeting_id)
    # Under another seating the same ticks would stand beside other people.
    ticked = ticked if _posted("stamp") == room.stamp else []
    page = render_template("pages/meetings/swap.html", room=room, ticked=ticked, problem=problem)
    return page, 422 if problem else 200


def substitute(meeting_id: str) -> ResponseReturnValue:
    room, form = get_room(meeting_id), SubstituteForm(who=request.args.get("who"))
    _offer_all_but(form, room.playing)
    form.who.label.text = "Who takes the seat?"
    sitters = (sitter for table in room.in_play for sitter in table.sitters)
    form.seat.choices = options({s.spot: s.name for s in sitters})
    if form.validate_on_submit():
        try:
            if not form.seat.data:
                raise Refused("Choose whose seat it is.", ("seat",))
            player_id, own = form.chosen(meeting_id), form.credit.data == "substitute"
            stamp = form.stamp.data or ""
            done = put_in_substitute(meeting_id, stamp, form.seat.data, player_id, credit_substitute=own)
            return to_room(meeting_id, done)
        except Refused as refusal:
            show_refusal(form, refusal)
    if form.stamp.data != room.stamp:
        form.stamp.data, form.seat.data = room.stamp, None
    page = render_template("pages/meetings/substitute.html", room=room, form=form)
    return page, 422 if form.errors else 200


def partners(meeting_id: str) -> ResponseReturnValue:
    table, changing = request.form.get("table", 0, int), bool(_posted("changing"))
    return to_room(meeting_id, change_partners(meeting_id, _posted("stamp"), table, changing=changing))


def credit(meeting_id: str) -> ResponseReturnValue:
    done = give_credit(meeting_id, _posted("stamp"), _posted("seat"), _posted("player"))
    if latecomer := _posted("latecomer"):
        flash(ended(done))
        return redirect(url_for(".offers", meeting_id=meeting_id, player_id=latecomer), 303)
    return to_room(meeting_id, done)


def leaver(meeting_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        return to_room(meeting_id, leave_before_play(meeting_id, _posted("stamp"), _posted("player")))
    return render_template("pages/meetings/leaver.html", room=get_room(meeting_id))


def undo(meeting_id: str) -> ResponseReturnValue:
    return to_room(meeting_id, changes.undo(_posted("change")))
