"""A sample round and a sample meld, under the rules as they stand in the editor."""

from dataclasses import dataclass, field
from typing import Any

from scorekeeper.game import limits
from scorekeeper.game.cards import read_cards
from scorekeeper.game.melds import MeldAnswer, check_meld
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.rule_card.summary import by_section
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.warnings import rule_warnings
from scorekeeper.game.scoring import RoundScore, score_round
from scorekeeper.game.tally import Tally, read_tally
from scorekeeper.web.forms.rule_editor.form import RulesForm

_TWO_PAIRS = (2, 2)


@dataclass
class Trial:
    """`faults` says why the rules or a sample could not be tried, and `unfinished` is the first field to fix."""

    faults: list[str] = field(default_factory=list)
    unfinished: str = ""
    word: str = "round"
    warnings: tuple[str, ...] = ()
    score: RoundScore | None = None
    questions: list[str] = field(default_factory=list)
    meld: MeldAnswer | None = None
    sections: dict[str, str] = field(default_factory=dict)


def try_out(typed: dict[str, Any]) -> Trial:
    """Works on a form of its own, so that nothing is marked on the one that is being filled in."""
    form = RulesForm(typed=typed | {"name": "These"})
    if (rules := form.as_rules()) is None:
        first, fault = form.faults[0]
        return Trial([fault], first.id)
    trial = Trial(warnings=rule_warnings(rules), sections=by_section(rules))
    trial.word = form.word
    sample = form.sample.read()
    number = min(max(sample.get("round", 1), 1), limits.ROUNDS)
    try:
        tally = _tally(form, rules, sample)
        trial.score = score_round(rules, tally, number)
        trial.questions = [q.text for q in ask_about_round(rules, (tally, Tally()), number, _TWO_PAIRS)[0]]
    except Refused as refusal:
        trial.faults.append(refusal.message)
    try:
        with within("The sample meld"):
            sets = [read_cards(cards) for cards in sample.get("sets", ())]
            trial.meld = check_meld(rules, sets, rules.meld.needs(number, sample.get("score", 0)))
    except Refused as refusal:
        trial.faults.append(refusal.message)
    return trial


def _tally(form: RulesForm, rules: Rules, sample: dict[str, Any]) -> Tally:
    counts = dict(zip(rules.counted, (kind.sample.read() for kind in form.counted), strict=True))
    if form.faults:
        raise Refused(f"The sample {form.word}: {form.faults[0][1]}")
    return read_tally(rules, counts | {key: sample.get(key) for key in ("melded", "left", "went_out")})
