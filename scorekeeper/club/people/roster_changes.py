"""Adding, changing and merging players. Each action gives the id of its change, or None if it made none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.people.players import Wish, games_of
from scorekeeper.club.records.changes import Undoable, log_undoable, record_change
from scorekeeper.club.records.roster import Roster, person, team_names, withdraw
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.words import counted, ended, listed
from scorekeeper.league.results import team_id_of
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, PartnerWish, Player

Edits = Mapping[Player, Mapping[str, Any]]
"""The new values of some players' columns."""

WishEdit = tuple[str, str, Wish, Wish]
"""Two players' ids, and their wish before and after."""

_CHANGED_SINCE = "That has been changed again since, so nothing was undone. Undo the later change first."
_LAST_TABLE = 200
_MOST_NAMED = 6


class RosterEdit(Undoable):
    kind = "roster"
    players: dict[str, dict[str, tuple[Any, Any]]]
    """Each column that changed, before and after."""
    wishes: list[WishEdit]
    added: list[str]

    def undo(self, session: Session, change: Change) -> str:
        edits = _edits_that_undo(session, self.players)
        _apply(session, edits, [(one, other, now, was) for one, other, was, now in self.wishes])
        staying = withdraw(session, self.added)
        record_change(session, self.kind, f"Undid: {change.summary}")
        return f", except for {listed(staying)}, who came since" if staying else ""


def _change_roster(
    session: Session,
    summary: str,
    edits: Edits,
    wishes: Sequence[WishEdit] = (),
    added: Sequence[Player] = (),
) -> str:
    """Make the edits, and give the id of the change."""
    players = {
        player.id: {column: (getattr(player, column), value) for column, value in values.items()}
        for player, values in edits.items()
    }
    _apply(session, edits, wishes)
    payload = RosterEdit(players=players, wishes=list(wishes), added=[player.id for player in added])
    return log_undoable(session, summary, payload).id


def _edits_that_undo(session: Session, players: dict[str, dict[str, tuple[Any, Any]]]) -> Edits:
    edits = {}
    for player_id, columns in players.items():
        player = session.get(Player, player_id)
        if not player or any(getattr(player, column) != now for column, (_, now) in columns.items()):
            raise Refused(_CHANGED_SINCE)
        edits[player] = values = {column: was for column, (was, _) in columns.items()}
        namesake = select(Player.name).where(
            Player.name_key == values.get("name_key"), Player.id != player.id
        )
        if name := session.scalar(namesake):
            raise Refused(f"Someone else is called {name} now, so nothing was undone. Rename them first.")
    return edits


def _wish_of(row: PartnerWish | None) -> Wish:
    return row.together and (row.team_name or True) if row else None


def _apply(session: Session, edits: Edits, wishes: Sequence[WishEdit]) -> None:
    for player, values in edits.items():
        for column, value in values.items():
            setattr(player, column, value)
    for one, other, was, now in wishes:
        wish = session.get(PartnerWish, (one, other))
        if _wish_of(wish) != was or not all(session.get(Player, p) for p in (one, other)):
            raise Refused(_CHANGED_SINCE)
        if now is None:
            session.delete(wish)
        else:
            name = now if isinstance(now, str) else None
            session.merge(PartnerWish(player_id=one, other_id=other, together=bool(now), team_name=name))


class Added(NamedTuple):
    change_id: str | None
    already_here: list[str]


def add_players(names: Sequence[str], *, guests: bool = False) -> Added:
    """A name that the club has is not added again, but a player who had stopped coming is brought back."""
    with writing() as session:
        roster = Roster(session)
        known = dict.fromkeys(player for name in names if (player := roster.known(name, former=False)))
        added = [roster.add(name, guest=guests) for name in names if not roster.known(name, former=False)]
        back = [player for player in known if not player.active]
        here = [player.name for player in known if player.active]
        if not (joined := [player.name for player in (*added, *back)]):
            return Added(None, here)
        who = listed(joined) if len(joined) <= _MOST_NAMED else counted(len(joined), "player")
        edits = {player: {"active": True} for player in back}
        return Added(_change_roster(session, f"Added {who}", edits, added=added), here)


def save_player(
    player_id: str, name: str, *, guest: bool, active: bool, stays_at_table: int | None
) -> str | None:
    """A name that is given up still finds its player."""
    if stays_at_table is not None and not 1 <= stays_at_table <= _LAST_TABLE:
        raise Refused(f"Give a table's number from 1 to {_LAST_TABLE}, or none.", ("stays_at_table",))
    with writing() as session:
        player = person(session, player_id)
        with within("", "name"):
            name = _free_name(session, player, name)
        former = [old for old in (*player.former_names, player.name) if name_key(old) != name_key(name)]
        wanted = {"name": name, "name_key": name_key(name), "former_names": former}
        values = {**wanted, "guest": guest, "active": active}
        edits = {player: {key: value for key, value in values.items() if getattr(player, key) != value}}
        records = _records(session, player)
        table = player.stays_at_table or next(filter(None, (r.stays_at_table for r in records)), None)
        did = {
            "name": f"renamed {player.name} to {name}",
            "guest": f"made {name} a {'guest' if guest else 'member'}",
            "active": f"marked {name} as {'coming again' if active else 'no longer coming'}",
        }
        said = [words for column, words in did.items() if column in edits[player]]
        if table != stays_at_table:
            for record in records:
                edits.setdefault(record, {})["stays_at_table"] = stays_at_table if record is player else None
            said.append(f"kept {name} at table {stays_at_table}" if stays_at_table else f"let {name} move")
        summary = listed(said)
        return _change_roster(session, summary[0].upper() + summary[1:], edits) if said else None


def set_partner_wish(player_id: str, other_id: str, together: Wish) -> str | None:
    """Two players are always partners, a team of that name, never partners or, with None, left to the draw."""
    with writing() as session:
        player, other = person(session, player_id), person(session, other_id)
        if player is other:
            raise Refused("Choose two different players.")
        mine, theirs = ({record.id for record in _records(session, one)} for one in (player, other))
        before = {
            (wish.player_id, wish.other_id): _wish_of(wish)
            for wish in session.scalars(select(PartnerWish).where(PartnerWish.player_id.in_(mine | theirs)))
            if wish.other_id in (theirs if wish.player_id in mine else mine)
        }
        pair = min(player.id, other.id), max(player.id, other.id)
        how = {True: "are always partners", False: "are never partners", None: "may or may not be partners"}
        if isinstance(together, str):
            together = _free_team_name(session, team_id_of(pair), together)
        after = {} if together is None else {pair: together}
        wishes: list[WishEdit] = [
            (*key, before.get(key), after.get(key))
            for key in before | after
            if before.get(key) != after.get(key)
        ]
        said = f"are the team {together}" if isinstance(together, str) else how[together]
        summary = f"{player.name} and {other.name} {said}"
        return _change_roster(session, summary, {}, wishes) if wishes else None


def _free_team_name(session: Session, team_id: str, typed: str) -> str:
    name = tidy_name(typed)
    if any(team != team_id and name_key(its) == name_key(name) for team, its in team_names(session).items()):
        raise Refused(f"There is already a team called {ended(name)} Choose another name.")
    return name


def merge_players(duplicate_id: str, kept_id: str) -> str | None:
    """The duplicate's games count for the player who is kept. No seat is touched, so it can be undone."""
    with reading() as session:
        if not _to_merge(session, duplicate_id, kept_id):
            return None
    back_up("merge")
    with writing() as session:
        if not (pair := _to_merge(session, duplicate_id, kept_id)):
            return None
        duplicate, kept = pair
        edits = {record: {"merged_into_id": kept.id} for record in _records(session, duplicate)}
        return _change_roster(session, f"Merged {duplicate.name} into {kept.name}", edits)


def _to_merge(session: Session, duplicate_id: str, kept_id: str) -> tuple[Player, Player] | None:
    if duplicate_id == kept_id:
        raise Refused("Choose two different players.")
    duplicate, kept = person(session, duplicate_id), person(session, kept_id)
    if duplicate is kept:
        return None
    games = games_of(session, [duplicate.id, kept.id])
    if shared := games[duplicate.id] & games[kept.id]:
        raise Refused(
            f"{duplicate.name} and {kept.name} both sat in {counted(len(shared), 'game')}, "
            "so they are two people and can't be merged."
        )
    return duplicate, kept


def _free_name(session: Session, player: Player, typed: str) -> str:
    name = tidy_name(typed)
    holder = session.scalar(select(Player).where(Player.name_key == name_key(name), Player.id != player.id))
    if holder and holder.merged_into_id == player.id:
        raise Refused(f"{name} was merged into {ended(player.name)} Undo that, and merge them the other way.")
    if holder:
        raise Refused(
            f"There is already a player called {ended(holder.name)} If they are two people, add an initial. "
            "If they are one, merge them."
        )
    return name


def _records(session: Session, player: Player) -> list[Player]:
    return [player, *session.scalars(select(Player).where(Player.merged_into_id == player.id))]


@contextmanager
def with_newcomers(names: Iterable[str]) -> Iterator[None]:
    """Inside, these are players of their own even if another once had the name. A refusal adds nobody."""
    with writing() as session:
        roster = Roster(session)
        for name in names:
            if not roster.known(name, former=False):
                roster.add(name)
        yield
