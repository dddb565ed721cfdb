"""The rule sets that a club can play by, and the versions of them that its games point to."""

import hashlib
import json
import threading
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.lookup import Missing
from scorekeeper.exchange.rule_file import pick_rules, presets
from scorekeeper.game.names import alphabetical, name_key
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, RuleSet, RuleVersion, new_id


class RuleSetView(NamedTuple):
    """One of the group's own rule sets, or a preset. `key` is its key in `rule_choices`."""

    key: str
    rules: Rules
    own: bool = False
    retired: bool = False


def digest_of(rules: Rules) -> str:
    return hashlib.sha256(json.dumps(rules.as_data()).encode()).hexdigest()


@cache
def _presets_by_digest() -> dict[str, Rules]:
    """A preset is stored unmarked, so that a change of its wording alone makes no new version."""
    return {digest_of(rules.unmarked()): rules for rules in presets().values()}


# A version never changes and its id is never reused, so this can't go stale.
@cached(LRUCache(256), lambda session, version_id: (session.info.get("copy"), version_id), threading.Lock())
def rules_of(session: Session, version_id: str) -> Rules:
    return stored_rules(session.get_one(RuleVersion, version_id).content)


def stored_rules(content: object) -> Rules:
    rules = read_rules(content)
    return _presets_by_digest().get(digest_of(rules), rules)


def version_of(session: Session, rules: Rules) -> str:
    """The id of the stored version with this content, which is added if it is new."""
    if rules in presets().values():
        rules = rules.unmarked()
    content, digest = rules.as_data(), digest_of(rules)
    version_id = session.scalar(select(RuleVersion.id).where(RuleVersion.digest == digest))
    if version_id is None:
        session.add(RuleVersion(id=(version_id := new_id()), digest=digest, content=content))
        session.flush()
    return version_id


def as_they_stand(session: Session, version_id: str) -> Rules:
    """The latest version of the group's rule set that this version belongs to, or else the version itself."""
    own = session.scalars(select(RuleSet).order_by(RuleSet.retired, RuleSet.name_key)).all()
    if all(rule_set.version_id != version_id for rule_set in own):
        version_id = next(
            (each.version_id for each in own if version_id in each.former_version_ids), version_id
        )
    return rules_of(session, version_id)


def all_rule_sets() -> list[RuleSetView]:
    """The group's own by name, and then the presets."""
    with reading() as session:
        own = [
            RuleSetView(rule_set.id, rules_of(session, rule_set.version_id), True, rule_set.retired)
            for rule_set in session.scalars(select(RuleSet)).all()
        ]
    own.sort(key=lambda view: alphabetical(view.rules.name))
    return [*own, *(RuleSetView(key, rules) for key, rules in presets().items())]


def rule_choices(*, retired: bool = False) -> dict[str, Rules]:
    """The group's own rule sets by their id, and then the presets by their file's name."""
    return {view.key: view.rules for view in all_rule_sets() if retired or not view.retired}


def get_rule_set(key: str) -> RuleSetView:
    for view in all_rule_sets():
        if view.key == key:
            return view
    raise Missing("This club has no such rules.")


def namesake_of(name: str) -> RuleSetView | None:
    """The rule set that a command would find by this name."""
    known = (view for view in all_rule_sets() if name_key(name) in map(name_key, (view.key, view.rules.name)))
    return next(known, None)


def find_rules(name: str) -> Rules:
    return pick_rules(name, rule_choices(retired=True))


def our_rules(usual: str | None) -> list[str]:
    """The keys of the rules that a group has: its own, and the `usual` ones. Empty if it has yet to choose."""
    return [view.key for view in all_rule_sets() if view.key == usual or (view.own and not view.retired)]


def usual_rules(choices: Mapping[str, Rules], *wanted: str | None) -> str | None:
    """The first of the `wanted` keys that is a choice, or else the one that the latest game was played by."""
    if key := next((key for key in wanted if key in choices), None):
        return key
    with reading() as session:
        version_id = session.scalar(
            select(Game.rule_version_id).where(~Game.binned).order_by(Game.created_at.desc()).limit(1)
        )
        name = rules_of(session, version_id).name if version_id else None
    return next((key for key, rules in choices.items() if rules.name == name), None)


def save_rule_set(rules: Rules, key: str | None = None, *, based_on: str | None = None) -> str:
    """Keep new rules, or a new version of the group's own. Games already started keep the version they have.

    `based_on` is the digest of the rules as they were when the changes began.
    """
    with writing() as session:
        if key in presets():
            raise Refused("The rules that come with the app can't be changed. Make a copy of them instead.")
        if (namesake := namesake_of(rules.name)) and namesake.key != key:
            whose = "Retired rules" if namesake.retired else "Other rules"
            raise Refused(f"{whose} are already called {quoted(rules.name)}. Choose another name.", ("name",))
        version_id = version_of(session, rules)
        rule_set = session.get(RuleSet, key) if key else None
        if rule_set is None:
            rule_set = RuleSet(id=key or new_id(), name_key=name_key(rules.name), version_id=version_id)
            session.add(rule_set)
            record_change(session, "rules", f"Added the rules {quoted(rules.name)}")
        elif rule_set.version_id != version_id:
            if based_on and based_on != digest_of(rules_of(session, rule_set.version_id)):
                raise Refused("These rules were changed somewhere else while you were typing.")
            rule_set.former_version_ids = [*rule_set.former_version_ids, rule_set.version_id]
            rule_set.name_key, rule_set.version_id = name_key(rules.name), version_id
            record_change(session, "rules", f"Changed the rules {quoted(rules.name)}")
        return rule_set.id


def retire_rule_set(key: str, *, retired: bool = True) -> None:
    """Retired rules are not offered for new games. Their games and their name stay."""
    with writing() as session:
        view = get_rule_set(key)
        if not view.own:
            raise Refused("The rules that come with the app can't be retired.")
        if view.retired != retired:
            session.get_one(RuleSet, key).retired = retired
            did = "Retired" if retired else "Brought back"
            record_change(session, "rules", f"{did} the rules {quoted(view.rules.name)}")
