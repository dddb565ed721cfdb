"""Saving a round, exactly once, taking a save back, and noting a bonus at the deal."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from sqlalchemy.orm import Session

from scorekeeper.club.play.game_views import GameView, view_game
from scorekeeper.club.play.repeats import repeats_among
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.drafts import Edit, clear_draft, edit_draft, get_draft, round_draft_key
from scorekeeper.club.records.games import (
    apply_state,
    as_stored,
    game_to_change,
    last_save,
    latest_versions,
    load_game,
    record_of,
    require_changeable,
    state_of,
    tallies_of,
)
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.settings import club_settings
from scorekeeper.game import limits
from scorekeeper.game.questions import Question, ask_about_round
from scorekeeper.game.record import GameRecord, Round, read_round
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import consequences, score_game
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Game, RoundVersion

RESTORED = "The scores were restored from a backup after this was typed. Check that it still belongs here."


@dataclass(frozen=True)
class Save:
    """`id` is the save's own, and `replaces` the id of the version that the person had before them."""

    id: str
    tallies: Round
    replaces: str | None = None
    confirmed: str = ""
    """The `token` of an `Asking` that the person has answered."""
    ending: Literal["play_on", "end"] | None = None
    epoch: str | None = None
    by: str = ""
    why: str = ""
    seen: Mapping[str, Collection[str]] = field(default_factory=dict)
    """What the form showed of the round's draft, which goes once it is saved."""


@dataclass(frozen=True)
class Saved:
    """The save has been dealt with, and need not be sent again. `message` says what came of it."""

    message: str = field(default="", compare=False)


@dataclass(frozen=True)
class Conflict:
    """Someone got there first. `tallies` is None if what they did was to take the round back."""

    version_id: str | None
    tallies: Round | None


@dataclass(frozen=True)
class Asking:
    """Nothing is stored until the save comes again with `token`, and with an `ending` if `reopens`."""

    questions: tuple[tuple[Question, ...], ...]
    notices: tuple[str, ...]
    reopens: bool

    @property
    def token(self) -> str:
        return fingerprint(repr(self), 16)


def save_round(game_id: str, number: int, save: Save) -> Saved | Conflict | Asking:
    """Store a new round or a correction. The same save sent again succeeds again, and stores nothing."""
    with writing() as session:
        game = load_game(session, game_id)
        before = record_of(session, game)
        tallies = read_round(before.rules, len(before.line_up(number)), as_stored(save.tallies))
        repeat = next((version for version in game.versions if version.save_id == save.id), None)
        latest = latest_versions(game).get(number)
        outcome: Saved | Conflict | Asking
        if repeat and (repeat.number, repeat.tallies) == (number, as_stored(tallies)):
            return Saved(_of_a_repeat(repeat, latest, before.rules.round_name(repeat.number).capitalize()))
        require_changeable(game)
        if before.rounds[number - 1 : number] == (tallies,):
            outcome = _change_nothing(session, game, before.rules.round_name(number), save)
        elif repeat or save.replaces != (latest.id if latest else None):
            outcome = Conflict(latest.id, tallies_of(latest)) if latest else Conflict(None, None)
        else:
            outcome = _store(session, game, before, number, replace(save, tallies=tallies))
        if isinstance(outcome, Saved):
            clear_draft(round_draft_key(game_id, number, len(before.line_up(number))), save.seen)
        return outcome


def _of_a_repeat(repeat: RoundVersion, latest: RoundVersion | None, name: str) -> str:
    if latest and latest.tallies == repeat.tallies:
        return f"{name} is {'corrected' if repeat.change.kind == 'correction' else 'saved'}."
    since = "changed" if latest and latest.tallies else "taken back"
    return f"{name} was saved before, and has been {since} since. It was not saved again."


def _change_nothing(session: Session, game: Game, name: str, save: Save) -> Saved:
    message = f"Nothing was changed: {name} already has these figures."
    if not (save.by.strip() or save.why.strip()):
        return Saved(message)
    if not session.get(Change, note_id := fingerprint(f"{save.id} {save.by} {save.why}")):
        summary = f"Checked {name}, and changed nothing"
        record_change(session, "game", summary, game=game, by=save.by, why=save.why).id = note_id
    return Saved(f"{message} Your note is kept with the game's changes.")


def _store(session: Session, game: Game, before: GameRecord, number: int, save: Save) -> Saved | Asking:
    corrects, name = _corrects(before, number), before.rules.round_name(number)
    asking = _ask(before, number, save.tallies, save.epoch)
    if (any(asking.questions) or asking.notices) and (
        save.confirmed != asking.token or (asking.reopens and not save.ending)
    ):
        return asking
    ends = asking.reopens and save.ending == "end"
    kind, did = ("correction", "corrected") if corrects else ("round", "saved")
    change = record_change(session, kind, f"{did.capitalize()} {name}", game=game, by=save.by, why=save.why)
    change.undo = {"stop_after": game.stop_after} if ends else {}
    rounds = _with_round(before.rounds, number, save.tallies)
    state = replace(state_of(game), rounds=rounds, stop_after=len(rounds) if ends else game.stop_after)
    apply_state(session, game, state, change, save.id)
    return Saved(f"{name.capitalize()} is {did}.")


def _with_round(rounds: tuple[Round, ...], number: int, tallies: Round | None) -> tuple[Round, ...]:
    return (*rounds[: number - 1], *([tallies] if tallies else []), *rounds[number:])


def _corrects(game: GameRecord, number: int) -> bool:
    """Whether the round is one already saved. The only other round that can be saved is the next."""
    if 1 <= number <= len(game.rounds):
        return True
    name, due = game.rules.round_name(number), game.rules.round_name(len(game.rounds) + 1)
    if score_game(game).finished:
        raise Refused(f"This game is over, so {name} can't be saved. If it ended too soon, choose Play on.")
    if number != len(game.rounds) + 1:
        raise Refused(f"{due.capitalize()} has to be saved before {name}.")
    return False


def _ask(before: GameRecord, number: int, tallies: Round, epoch: str | None) -> Asking:
    after = replace(before, rounds=_with_round(before.rounds, number, tallies))
    notices = consequences(before, after) if number <= len(before.rounds) else ()
    if epoch is not None and epoch != club_settings().epoch:
        notices = (RESTORED, *notices)
    was_over, is_over = score_game(before).finished, score_game(after).finished
    if is_over and not was_over:
        [repeat] = repeats_among([after])
        if repeat and repeat.same_figures:
            notices += (f"{repeat.words} If it is that game, put this one in the bin instead.",)
    reopens = was_over and not is_over
    return Asking(ask_about_round(before.rules, tallies, number, before.sizes_in(number)), notices, reopens)


def undo_save(game_id: str, version_id: str) -> str:
    """Put a round back as it was before the game's last save, and say so. This can be undone in its turn."""
    with writing() as session:
        game = load_game(session, game_id)
        save_id = f"undo-{version_id}"
        if game.versions and game.versions[-1].save_id == save_id:
            return game.versions[-1].change.summary
        require_changeable(game)
        if not game.versions or (last := game.versions[-1]).id != version_id:
            raise Refused(
                "Something else has been saved since, so nothing was undone. Check the scores below."
            )
        record = record_of(session, game)
        word = record.rules.words.round
        if last.change_id == game.import_id:
            raise Refused(f"That {word} came with an import. Correct it, or undo the whole import.")
        if not (save := last_save(game)):
            raise Refused(f"That {word} came with a merge. Correct it, or undo the merge.")
        if last.tallies is None:
            _corrects(record, last.number)
        ending = {key: was for key, was in (last.change.undo or {}).items() if key == "stop_after"}
        did = {"changed": "Undid the change to", "took back": "Put back", "saved": "Took back"}[save.did]
        summary = f"{did} {record.rules.round_name(last.number)}"
        undo = {"stop_after": game.stop_after} if ending else {}
        kind = "correction" if save.did == "changed" else "round"
        change = record_change(session, kind, summary, game=game, undo=undo)
        last.change.undone = True
        state = replace(state_of(game), rounds=_with_round(record.rounds, last.number, save.before), **ending)
        apply_state(session, game, state, change, save_id)
        return summary


def _box(side: int, key: str) -> str:
    return f"side{side}-count_{key}"


def noted_at_the_deal(game: GameView) -> list[dict[str, int]]:
    """By side, the bonuses earned at the deal. They wait in the round's draft, and count once it is saved."""
    number, keys = game.next_round or 1, game.rules.dealt_extras
    sides = len(game.names_in(number))
    typed = get_draft(round_draft_key(game.id, number, sides)).typed if keys else {}
    counts = {box: int(text) for box, text in typed.items() if text.isdecimal() and len(text) < 4}
    return [{key: counts.get(_box(side, key), 0) for key in keys} for side in range(sides)]


def note_at_the_deal(
    game_id: str, number: int, name: str, key: str, was: int, now: int, context: str
) -> None:
    """Nothing changes unless the side still has `was`, so the same touch twice, or on two devices, counts once."""
    with writing() as session:
        row = game_to_change(session, game_id)
        game = view_game(session, row)
        names = game.names_in(number)
        if number != game.next_round or name not in names or key not in game.rules.dealt_extras:
            raise Refused("The game has moved on since, so nothing was noted. Check the scoreboard.")
        side = names.index(name)
        if noted_at_the_deal(game)[side][key] != was or not 0 <= now <= limits.COUNT:
            return
        draft, box = round_draft_key(game_id, number, len(names)), _box(side, key)
        edit_draft(draft, {}, [Edit(box, get_draft(draft).boxes.get(box, [""]), str(now or ""))], context)
        did = f"{'Noted' if now > was else 'Took back'} “{game.rules.label(key)}”"
        record_change(session, "game", f"{did} for {name} in {game.rules.round_name(number)}", game=row)
