"""Changing the seats: a latecomer, a swap, a substitute and a leaver."""

from flask import request

from scorekeeper.club.meeting.by_hand import change_partners, give_credit, put_in_substitute, swap_seats
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import latecomer_offers, leave_before_play, seat_new_table, take_offer
from scorekeeper.club.people.players import all_players, player_details
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import ended
from scorekeeper.web.forms.fields import options, refusals_on
from scorekeeper.web.forms.meeting import NewTableForm, SubstituteForm, WhoForm
from scorekeeper.web.replies import Reply, redirect_to, render, render_form, to_room


def _offer_all_but(form: WhoForm, player_ids: set[str]) -> None:
    form.who.choices = options({p.id: p.name for p in all_players() if p.active and p.id not in player_ids})


def _posted(name: str) -> str:
    return request.form.get(name, "")


def latecomer(meeting_id: str) -> Reply:
    room, form = get_room(meeting_id), WhoForm()
    _offer_all_but(form, room.seated)
    if form.validate_on_submit():
        with refusals_on(form):
            return redirect_to(".offers", meeting_id=meeting_id, player_id=form.chosen(meeting_id))
    return render_form("meetings/latecomer.html", form, room=room)


def offers(meeting_id: str, player_id: str) -> Reply:
    if request.method == "POST":
        return to_room(meeting_id, take_offer(meeting_id, _posted("stamp"), player_id, _posted("offer")))
    room, player = get_room(meeting_id), player_details(player_id).player
    if player.id in room.playing:
        return to_room(meeting_id, f"{player.name} has a seat")
    if credit := room.credit_of(player.id):
        return render("meetings/credited.html", room=room, player=player, credit=credit)
    found = latecomer_offers(meeting_id, player_id)
    return render("meetings/offers.html", room=room, player=player, offers=found)


def new_table(meeting_id: str) -> Reply:
    room, form, ticked = get_room(meeting_id), NewTableForm(), set(request.values.getlist("came"))
    if form.validate_on_submit():
        with refusals_on(form):
            if "add" in request.form or (form.typed and not form.queried):
                ticked.add(form.newcomer(meeting_id).player_id)
            if "add" in request.form:
                return redirect_to(".new_table", meeting_id=meeting_id, came=sorted(ticked))
            return to_room(meeting_id, seat_new_table(meeting_id, _posted("stamp"), sorted(ticked)))
    seated = room.seated
    players = [p for p in all_players() if (p.active or p.id in ticked) and p.id not in seated]
    return render_form("meetings/new_table.html", form, room=room, players=players, ticked=ticked)


def swap(meeting_id: str) -> Reply:
    ticked, problem = request.form.getlist("seat"), ""
    if request.method == "POST":
        try:
            return to_room(meeting_id, swap_seats(meeting_id, _posted("stamp"), ticked))
        except Refused as refusal:
            problem = refusal.message
    room = get_room(meeting_id)
    # Under another seating the same ticks would stand beside other people.
    ticked = ticked if _posted("stamp") == room.stamp else []
    return render("meetings/swap.html", room=room, ticked=ticked, problem=problem), 422 if problem else 200


def substitute(meeting_id: str) -> Reply:
    room, form = get_room(meeting_id), SubstituteForm(who=request.args.get("who"))
    _offer_all_but(form, room.playing)
    form.who.label.text = "Who takes the seat?"
    sitters = (sitter for table in room.in_play for sitter in table.sitters)
    form.seat.choices = options({s.spot: s.name for s in sitters})
    if form.validate_on_submit():
        with refusals_on(form):
            if not form.seat.data:
                raise Refused("Choose whose seat it is.", ("seat",))
            player_id, own = form.chosen(meeting_id), form.credit.data == "substitute"
            stamp = form.stamp.data or ""
            done = put_in_substitute(meeting_id, stamp, form.seat.data, player_id, credit_substitute=own)
            return to_room(meeting_id, done)
    if form.stamp.data != room.stamp:
        form.stamp.data, form.seat.data = room.stamp, None
    return render_form("meetings/substitute.html", form, room=room)


def partners(meeting_id: str) -> Reply:
    table, changing = request.form.get("table", 0, int), bool(_posted("changing"))
    return to_room(meeting_id, change_partners(meeting_id, _posted("stamp"), table, changing=changing))


def credit(meeting_id: str) -> Reply:
    done = give_credit(meeting_id, _posted("stamp"), _posted("seat"), _posted("player"))
    if latecomer := _posted("latecomer"):
        return redirect_to(".offers", ended(done), meeting_id=meeting_id, player_id=latecomer)
    return to_room(meeting_id, done)


def leaver(meeting_id: str) -> Reply:
    if request.method == "POST":
        return to_room(meeting_id, leave_before_play(meeting_id, _posted("stamp"), _posted("player")))
    return render("meetings/leaver.html", room=get_room(meeting_id))
