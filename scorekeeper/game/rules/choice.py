"""Finds a rule set by what a person calls it."""

from collections.abc import Mapping

from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.rules import Rules


def pick_rules(name: str, choices: Mapping[str, Rules]) -> Rules:
    """The choice with this key or name, in any letter case."""
    for key, rules in choices.items():
        if name_key(name) in (name_key(key), name_key(rules.name)):
            return rules
    hint = did_you_mean(name, [rules.name for rules in choices.values()])
    raise Refused(f"There is no rule set named {quoted(name)}. {hint}")
