"""The rule sets that a club can play by, and the versions of them that its games point to."""

import hashlib
import json

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.names import alphabetical
from scorekeeper.game.rule_choice import pick_rules
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, RuleSet, RuleVersion, new_id

# A version never changes and its id is never reused, so this can't go stale.
_by_version: dict[str, Rules] = {}


def rules_of(session: Session, version_id: str) -> Rules:
    if version_id not in _by_version:
        _by_version[version_id] = read_rules(session.get_one(RuleVersion, version_id).content)
    return _by_version[version_id]


def version_of(session: Session, rules: Rules) -> str:
    """The id of the stored version with this content, which is added if it is new."""
    content = rules.as_data()
    digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()
    version_id = session.scalar(select(RuleVersion.id).where(RuleVersion.digest == digest))
    if version_id is None:
        session.add(RuleVersion(id=(version_id := new_id()), digest=digest, content=content))
        session.flush()
    return version_id


def rule_choices(*, retired: bool = False) -> dict[str, Rules]:
    """The group's own rule sets by their id, and then the presets by their file's name."""
    with reading() as session:
        saved = [
            (rule_set.id, rules_of(session, rule_set.version_id))
            for rule_set in session.scalars(select(RuleSet)).all()
            if retired or not rule_set.retired
        ]
    return dict(sorted(saved, key=lambda entry: alphabetical(entry[1].name))) | presets()


def find_rules(name: str) -> Rules:
    return pick_rules(name, rule_choices(retired=True))


def last_played(choices: dict[str, Rules]) -> str | None:
    """The key of the choice that the latest game was played by."""
    with reading() as session:
        version_id = session.scalar(select(Game.rule_version_id).order_by(Game.created_at.desc()).limit(1))
        name = rules_of(session, version_id).name if version_id else None
    return next((key for key, rules in choices.items() if rules.name == name), None)
