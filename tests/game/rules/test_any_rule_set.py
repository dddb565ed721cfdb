from hypothesis import HealthCheck, given, settings

from scorekeeper.game.rule_card.sections import rule_card
from scorekeeper.game.rule_card.summary import by_section, compare, headline
from scorekeeper.game.rules.warnings import rule_warnings
from tests.made_up_rules import rule_sets


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_any_rule_set_gives_a_card_a_headline_a_comparison_and_its_warnings(rules):
    card = rule_card(rules)
    said = " ".join(sentence for section in card for sentence in section.sentences)
    assert all(rules.label(key) in said for key in rules.counted)
    assert all(note in said for note in rules.notes)
    for section in card:
        assert section.sentences or section.table.rows
        assert not section.table or {len(row) for row in section.table.rows} == {len(section.table.columns)}
    assert 1 <= len(headline(rules)) <= 4
    assert all(by_section(rules).values())
    assert not any(row.differs for row in compare([rules, rules]))
    assert all(warning.endswith(".") for warning in rule_warnings(rules))
