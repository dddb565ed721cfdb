"""The rule card: a rule set in plain sentences, for a newcomer to play from.

Where a rule set doesn't say, the card doesn't either.
"""
