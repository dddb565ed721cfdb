import pytest
from hypothesis import HealthCheck, given, settings

from scorekeeper.web.forms.fields import fields_in
from scorekeeper.web.forms.rule_editor.form import rules_form
from scorekeeper.web.forms.rule_editor.kinds import key_from
from tests.made_up_rules import in_order, rule_sets
from tests.table import TOPEKA


def topeka_with(name, typed):
    form = rules_form(TOPEKA)
    next(field for field in fields_in(form) if field.name == name).data = typed
    return form


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_any_rule_set_comes_back_from_its_form(rules):
    assert in_order(rules_form(rules).as_rules()) == in_order(rules)


def test_a_blank_round_is_like_the_one_before():
    assert topeka_with("meld-minimum-2", " ").as_rules().meld.minimum == (50, 90, 90, 150)


@pytest.mark.parametrize(
    ("label", "key"), [("Late foot!", "late_foot"), ("Wild", "wild_2"), ("♥", "unnamed")]
)
def test_a_key_is_made_from_a_name_and_is_free(label, key):
    assert key_from(label, {"wild"}) == key


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("name", "", "Give these rules a name"),
        ("rounds", "", "Say when the game ends"),
        ("rounds", "four", "not a whole number"),
        ("decks", "99", "The most is 50"),
        ("cards-KING", "", "Give its points"),
        ("cards-KING", "-10", "needs no minus sign"),
        ("meld-minimum-0", "", "Fill in the first one too"),
        ("meld-minimum-2", "999999", "too large"),
        ("books-1-label", "x" * 81, "too long"),
        ("books-1-points-amount", "", "how many points"),
        ("books-1-points-amount", "999999", "too large"),
        ("go_out-needs-0-needs-0-least", "-1", "This is a count"),
        ("notes", "x" * 501, "too long"),
    ],
    ids=lambda value: value[:24],
)
def test_a_slip_is_marked_on_its_own_field(name, typed, said):
    form = topeka_with(name, typed)
    assert form.as_rules() is None
    ((field, fault),) = form.faults
    assert name in (field.name, f"{field.name}-amount")
    assert said in fault
