"""Saving and retiring a group's own rules."""

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.rule_sets import digest_of, get_rule_set, namesake_of, rules_of, version_of
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.store.database import writing
from scorekeeper.store.models import RuleSet, new_id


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
