import pytest

from scorekeeper.exchange.rule_file import pick_rules
from scorekeeper.game.refusal import Refused
from tests.game.made_up import PACHUNKA, TOPEKA

CHOICES = {"first": TOPEKA, "second": PACHUNKA}


@pytest.mark.parametrize("name", ["SECOND", " pachunka"])
def test_a_rule_set_is_found_by_its_key_or_its_name_in_any_letter_case(name):
    assert pick_rules(name, CHOICES) is PACHUNKA


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(Refused) as refusal:
        pick_rules("topeak", CHOICES)
    assert str(refusal.value) == 'There is no rule set named "topeak". Did you mean "Topeka"?'
