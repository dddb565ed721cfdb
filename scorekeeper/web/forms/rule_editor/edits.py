"""What the editor does with its form before a save: add, move, remove and put back, and try a sample."""

import secrets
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
from scorekeeper.web.forms.fields import fields_in
from scorekeeper.web.forms.rule_editor.fields import Several
from scorekeeper.web.forms.rule_editor.form import Needs, RulesForm
from scorekeeper.web.forms.rule_editor.kinds import UNNAMED, Kinds, Need, Term, kind_as_typed

USUAL_KINDS: dict[str, dict[str, dict[str, Any]]] = {
    "books": {
        "clean": {"label": "Clean books", "points": 500, "made_of": "naturals"},
        "dirty": {"label": "Dirty books", "points": 300, "made_of": "mixed"},
        "wild": {"label": "Wild books", "points": 1500, "made_of": "wilds"},
        "sevens": {"label": "Books of sevens", "points": 1500, "made_of": "7"},
        "fives": {"label": "Books of fives", "points": 3000, "made_of": "5"},
    },
    "extras": {
        "red_threes": {"label": "Red threes caught", "points": -300, "card": "red3"},
        "red_threes_laid": {"label": "Red threes laid down", "points": 100, "card": "red3"},
        "black_threes": {"label": "Black threes caught", "points": -100, "card": "black3"},
        "perfect_deal": {"label": "Perfect deal", "points": 100, "most": "players"},
    },
}
"""What many tables count, ready to add. The points are only a start."""
_TWO_PAIRS = (2, 2)


def usual_to_add(kinds: Kinds, form: RulesForm) -> dict[str, str]:
    """The names, by key, of the usual books or extras that the form lacks."""
    held = [entry.form for entry in (*form.books, *form.extras)]
    taken = {text.lower() for kind in held for text in (kind.key.data, kind.label.data)}
    return {
        key: kind["label"]
        for key, kind in USUAL_KINDS.get(kinds.name, {}).items()
        if not taken & {key, kind["label"].lower()}
    }


def edited(form: RulesForm, button: str) -> tuple[dict[str, Any], str]:
    """The form's data after a button such as `up:books:2`, and the name of the field to show next."""
    typed = form.data
    verb, name, which = [*button.split(":", 2), "", ""][:3]
    field = next((field for field in fields_in(form) if field.name == name), None)
    if not isinstance(field, Several):
        return typed, ""
    entries: Any = typed
    for step in name.split("-"):
        entries = entries[int(step) if step.isdigit() else step]
    if verb == "add" and len(entries) < (field.max_entries or 0):
        entries.append(_new_entry(form, field, which))
        if field is form.books and entries[-1].get("made_of") == "wilds":
            typed["meld"]["wild_sets"] = True
        return typed, f"{name}-{len(entries) - 1}"
    if which not in map(str, range(len(entries))):
        return typed, name
    index = int(which)
    if verb in ("up", "down"):
        entries.insert(index := max(index + (1 if verb == "down" else -1), 0), entries.pop(int(which)))
    elif verb in ("remove", "restore") and isinstance(field, Kinds):
        entries[index]["removed"] = "yes" if verb == "remove" else ""
    elif verb == "remove":
        del entries[index]
        return typed, name
    return typed, f"{name}-{min(index, len(entries) - 1)}"


def _new_entry(form: RulesForm, field: Several, which: str) -> Any:
    if isinstance(field, Kinds):
        if which in usual_to_add(field, form):
            return kind_as_typed(which, USUAL_KINDS[field.name][which])
        return kind_as_typed(UNNAMED + secrets.token_hex(4), {})
    if isinstance(field, Needs):
        return field.data[-1]
    used = [term.data for term in fields_in(field) if isinstance(term, Term)]
    unused = next((kind.key.data for kind in form.counted if kind.key.data not in used), "went_out")
    if field.unbound_field.field_class is Term:
        return unused
    if field.unbound_field.args[:1] == (Need,):
        return {"least": "1", "of": [unused]}
    if field is form.go_out.form.needs_by_players:
        return {"players": "", "needs": form.go_out.form.needs.data}
    return None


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
    trial = Trial(word=form.word, warnings=rule_warnings(rules), sections=by_section(rules))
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
