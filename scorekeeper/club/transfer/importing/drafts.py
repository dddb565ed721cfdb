"""An import that is being looked over in the browser: its file, and all that has been chosen so far."""

import threading
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from cachetools import LRUCache, cached
from sqlalchemy import select

from scorekeeper.club.backups.listing import hand_in, kept_file
from scorekeeper.club.play.game_views import finished_games
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.transfer.importing.plan import Decisions, Plan, Verdict
from scorekeeper.club.transfer.importing.planning import plan_import
from scorekeeper.club.transfer.importing.sources import (
    Source,
    is_game_file,
    read_as_before,
    read_source,
    rules_for_season,
)
from scorekeeper.club.transfer.importing.storing import store_import
from scorekeeper.club.transfer.importing.undoing import all_imports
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
    """How many games met each verdict, once it is stored."""

    @property
    def decisions(self) -> Decisions:
        return Decisions(self.names, self.changed, self.every_changed, "new" if self.rest_are_new else "ask")


def begin_import(draft_id: str, title: str, content: bytes) -> ImportDraft:
    """Keep a file to look over. Given to a draft that has one, it takes its place and the choices stay.

    An earlier draft of the same file goes, if all in it is as a new one would have it.
    """
    title, file = tidy_text(title)[-_LONGEST_TITLE:], hand_in(content)
    fresh = _fresh(draft_id, title, file, content)
    draft = _found(draft_id) or fresh
    if draft.file != file:
        picked = draft.rules != _rules_for(draft.season, draft.title, content_of(draft) or b"")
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
    season = current_season().name
    draft = ImportDraft(draft_id, title, file, season, _rules_for(season, title, content))
    if all_imports() or finished_games(1):
        source = read_as_before(title, content, rule_choices(retired=True).get(draft.rules), Choices())
        draft.choices = source.choices.model_dump(mode="json", exclude_defaults=True)
        draft.season = plan_import([source], season).usual_season or season
        draft.rules = _rules_for(draft.season, title, content)
    return draft


def _rules_for(season: str, title: str, content: bytes) -> str:
    return "" if is_game_file(title, content) else rules_for_season(season) or next(iter(rule_choices()))


def keep_import_draft(draft: ImportDraft) -> None:
    with writing() as session:
        session.merge(Draft(key=_KEY + draft.id, fields=asdict(draft)))


def _found(draft_id: str) -> ImportDraft | None:
    with reading() as session:
        row = session.get(Draft, _KEY + draft_id) if draft_id.isprintable() else None
        return ImportDraft(**row.fields) if row else None


def get_import_draft(draft_id: str) -> ImportDraft:
    if draft := _found(draft_id):
        return draft
    raise Missing("That import is no longer here. Choose its file again.")


def unfinished_imports() -> list[ImportDraft]:
    with reading() as session:
        drafts = [
            ImportDraft(**row.fields)
            for row in session.scalars(select(Draft).where(Draft.key.startswith(_KEY)))
        ]
    return [draft for draft in drafts if draft.stored is None]


def discard_import_draft(draft_id: str) -> None:
    with writing() as session:
        if row := session.get(Draft, _KEY + draft_id) if draft_id.isprintable() else None:
            session.delete(row)
    _read.cache_clear()


def content_of(draft: ImportDraft) -> bytes | None:
    """None once the file has been cleared away, as it is after a day."""
    try:
        return kept_file(draft.file)
    except Missing:
        return None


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


def preview_import(draft: ImportDraft) -> tuple[Source, Plan]:
    source = read_draft(draft)
    return source, plan_import([source], draft.season, draft.decisions)


def finish_import(draft: ImportDraft) -> None:
    """Sent twice, it stores once: the second finds every game there already."""
    plan = store_import([read_draft(draft)], draft.season, draft.decisions)
    counts = Counter(step.verdict for step in plan.steps)
    if (latest := _found(draft.id)) and latest.stored and not plan.import_id:
        draft.stored = latest.stored
    else:
        draft.stored = {verdict: counts[verdict] for verdict in Verdict}
        keep_import_draft(draft)
    _read.cache_clear()
