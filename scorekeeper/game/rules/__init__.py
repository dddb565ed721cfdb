"""A group's house rules: what a rule set holds, and how one is found, checked and compared."""

from scorekeeper.game.rules.rule_set import FORMAT, TALLY_KEYS, Rules, read_rules

__all__ = ["FORMAT", "TALLY_KEYS", "Rules", "read_rules"]
