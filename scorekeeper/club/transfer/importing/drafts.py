"""An import that is being looked over in the browser: its file, and all that has been chosen so far."""

import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from cachetools import LRUCache, cached
from sqlalchemy import select

from scorekeeper.club.backups.restoring import hand_in, kept_file
from scorekeeper.club.play.game_views import finished_games
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.transfer.importing.planning import Decisions, plan_import
from scorekeeper.club.transfer.importing.sources import Source, read_as_before, read_source, rules_to_offer
from scorekeeper.club.transfer.importing.storing import all_imports, store_import
from scorekeeper.exchange.sheets.choices import Choices, read_choices
from scorekeeper.game.names import tidy_text
from scorekeeper.game.rules import Rules
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Draft

PASTED = "pasted cells"
_KEY = "import:"
_LONGEST_TITLE = 120


@dataclass
class ImportDraft:
    """`file` names the kept file. `rules` is empty where a game file's own hold."""

    id: str
    title: str
    file: str
    season: str
    rules: str
    choices: dict[str, Any] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    changed: dict[str, str] = field(default_factory=dict)
    every_changed: str | None = None
    rest_are_new: bool = False
    stored: dict[str, int] | None = None
    """How many games were "new" and how many a "correction", once it is stored."""

    @property
    def decisions(self) -> Decisions:
        return Decisions(self.names, self.changed, self.every_changed, "new" if self.rest_are_new else "ask")


def begin_import(draft_id: str, title: str, content: bytes) -> ImportDraft:
    """Keep a file to look over. Given to a draft that has one, it takes its place and the choices stay.

    An earlier draft of the same file goes, if all in it is as a new one would have it.
    """
    title, file = tidy_text(title)[-_LONGEST_TITLE:], hand_in(content)
    fresh = _fresh(draft_id, title, file, content)
    draft = _drafts().get(draft_id, fresh)
    if draft.file != file:
        picked = draft.rules != rules_to_offer(draft.season, draft.title, content_of(draft))
        # A game file names its own rules, which a spreadsheet's give way to unless they were picked.
        draft.rules = draft.rules if draft.rules and (picked or fresh.rules) else fresh.rules
        draft.stored, draft.rest_are_new = None, False
    draft.title, draft.file = title, file
    with writing():
        keep_import_draft(draft)
        for earlier in unfinished_imports():
            same = earlier.file == file or earlier.title == title != PASTED
            untouched = replace(earlier, id=draft_id, title=title, file=file) == fresh
            if same and untouched and earlier.id != draft_id:
                discard_import_draft(earlier.id)
    return draft


def _fresh(draft_id: str, title: str, file: str, content: bytes) -> ImportDraft:
    """A file that has come before is read as it was then, and goes to the season that has its games."""
    season, choices = current_season().name, Choices()
    if all_imports() or finished_games(1):
        rules = rule_choices(retired=True).get(rules_to_offer(season, title, content))
        source = read_as_before(title, content, rules, choices)
        season, choices = plan_import([source], season).usual_season or season, source.choices
    return ImportDraft(draft_id, title, file, season, rules_to_offer(season, title, content), choices.chosen)


def keep_import_draft(draft: ImportDraft) -> None:
    with writing() as session:
        session.merge(Draft(key=_KEY + draft.id, fields=asdict(draft)))


def _drafts() -> dict[str, ImportDraft]:
    with reading() as session:
        rows = session.scalars(select(Draft).where(Draft.key.startswith(_KEY)))
        return {row.fields["id"]: ImportDraft(**row.fields) for row in rows}


def get_import_draft(draft_id: str) -> ImportDraft:
    if draft := _drafts().get(draft_id):
        return draft
    raise Missing("That import is no longer here. Choose its file again.")


def unfinished_imports() -> list[ImportDraft]:
    return [draft for draft in _drafts().values() if draft.stored is None]


def discard_import_draft(draft_id: str) -> None:
    with writing() as session:
        if draft_id in _drafts():
            session.delete(session.get(Draft, _KEY + draft_id))
    _read.cache_clear()


def content_of(draft: ImportDraft) -> bytes:
    """Empty once the file has been cleared away, as it is after a day."""
    with suppress(Missing):
        return kept_file(draft.file)
    return b""


def read_draft(draft: ImportDraft) -> Source:
    try:
        return _read(draft, rule_choices(retired=True))
    except Missing:
        return Source(draft.title, refusal=Missing("The file is no longer here. Choose it again."))


def _read_from(draft: ImportDraft, known: dict[str, Rules]) -> str:
    rule_sets = [rules.as_data() for rules in known.values()]
    return repr((draft.id, draft.title, draft.file, draft.choices, draft.rules, rule_sets))


@cached(LRUCache(1), _read_from, threading.Lock())
def _read(draft: ImportDraft, known: dict[str, Rules]) -> Source:
    """Cached, since every answer and every page of games would read the file again."""
    rules = known.get(draft.rules) or (next(iter(known.values())) if draft.rules else None)
    return read_source(draft.title, kept_file(draft.file), rules, read_choices(draft.choices))


def finish_import(draft: ImportDraft) -> None:
    """Sent twice, it stores once: the second finds every game there already."""
    plan = store_import([read_draft(draft)], draft.season, draft.decisions)
    draft.stored = _drafts().get(draft.id, draft).stored
    if plan.import_id or not draft.stored:
        draft.stored = {verdict: len(plan.having(verdict)) for verdict in ("new", "correction")}
        keep_import_draft(draft)
    _read.cache_clear()
