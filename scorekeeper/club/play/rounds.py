"""Saving a round, exactly once, and taking a save back."""

from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.club.changes import record_change
from scorekeeper.club.drafts import discard_draft
from scorekeeper.club.fingerprint import fingerprint
from scorekeeper.club.play.round_drafts import round_draft_key
from scorekeeper.club.play.stored_games import (
    add_version,
    as_stored,
    latest_versions,
    load_game,
    record_of,
    recount_game,
    require_changeable,
    tallies_of,
)
from scorekeeper.club.settings import club_settings
from scorekeeper.game.consequences import consequences
from scorekeeper.game.questions import Question, ask_about_round
from scorekeeper.game.record import GameRecord, Round, read_round
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import score_game
from scorekeeper.store.database import writing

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


@dataclass(frozen=True)
class Saved:
    """The round is on the disk as it was sent."""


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
        tallies = read_round(before.rules, len(before.sides), as_stored(save.tallies))
        repeat = next((version for version in game.versions if version.save_id == save.id), None)
        if repeat and (repeat.number, repeat.tallies) == (number, as_stored(tallies)):
            return Saved()
        require_changeable(game)
        latest = latest_versions(game).get(number)
        if repeat or save.replaces != (latest.id if latest else None):
            return Conflict(latest.id, tallies_of(latest)) if latest else Conflict(None, None)

        corrects = _corrects(before, number)
        if not corrects or tallies != before.rounds[number - 1]:
            asking = _ask(before, number, tallies, save.epoch)
            if (any(asking.questions) or asking.notices) and (
                save.confirmed != asking.token or (asking.reopens and not save.ending)
            ):
                return asking
            ends = asking.reopens and save.ending == "end"
            change = record_change(
                session,
                "correction" if corrects else "round",
                f"{'Corrected' if corrects else 'Saved'} round {number}",
                game=game,
                by=save.by,
                why=save.why,
                undo={"stop_after": game.stop_after} if ends else {},
            )
            add_version(game, number, tallies, change, save.id)
            if ends:
                game.stop_after = len(before.rounds)
            recount_game(session, game)
        discard_draft(round_draft_key(game_id, number))
        return Saved()


def _corrects(game: GameRecord, number: int) -> bool:
    """Whether the round is one already saved. The only other round that can be saved is the next."""
    if 1 <= number <= len(game.rounds):
        return True
    if score_game(game).finished:
        raise Refused(
            f"This game is over, so round {number} can't be saved. If it ended too soon, choose Play on."
        )
    if number != len(game.rounds) + 1:
        raise Refused(f"Round {len(game.rounds) + 1} has to be saved before round {number}.")
    return False


def _ask(before: GameRecord, number: int, tallies: Round, epoch: str | None) -> Asking:
    after = replace(before, rounds=(*before.rounds[: number - 1], tallies, *before.rounds[number:]))
    notices = consequences(before, after) if number <= len(before.rounds) else ()
    if epoch is not None and epoch != club_settings().epoch:
        notices = (RESTORED, *notices)
    reopens = score_game(before).finished and not score_game(after).finished
    return Asking(ask_about_round(before.rules, tallies, number, before.side_sizes), notices, reopens)


def undo_save(game_id: str, version_id: str) -> str:
    """Put a round back as it was before the game's last save, and say so. This can be undone in its turn."""
    with writing() as session:
        game = load_game(session, game_id)
        save_id = f"undo-{version_id}"
        if repeat := next((version for version in game.versions if version.save_id == save_id), None):
            return repeat.change.summary
        require_changeable(game)
        if not game.versions or (last := game.versions[-1]).id != version_id:
            raise Refused(
                "Something else has been saved since, so nothing was undone. Check the scores below."
            )
        if last.change_id == game.import_id:
            raise Refused("That round came with an import. Correct it, or undo the whole import.")
        earlier = [version for version in game.versions[:-1] if version.number == last.number]
        tallies = tallies_of(earlier[-1]) if earlier else None
        if last.tallies is None:
            _corrects(record_of(session, game), last.number)
        ending = last.change.undo or {}
        corrects = bool(tallies and last.tallies)
        did = "Undid the change to" if corrects else "Put back" if tallies else "Took back"
        kind, summary = "correction" if corrects else "round", f"{did} round {last.number}"
        undo = {"stop_after": game.stop_after} if "stop_after" in ending else {}
        change = record_change(session, kind, summary, game=game, undo=undo)
        last.change.undone = True
        add_version(game, last.number, tallies, change, save_id)
        game.stop_after = ending.get("stop_after", game.stop_after)
        discard_draft(round_draft_key(game_id, last.number))
        recount_game(session, game)
        return summary
