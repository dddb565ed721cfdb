"""What tells one rule set from another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from scorekeeper.game.cards import THREES, Card, runs_of
from scorekeeper.game.conditions import terms
from scorekeeper.game.phrases import count_in_words
from scorekeeper.game.rule_card.sections import made_of_in_words
from scorekeeper.game.rule_card.tables import PASSING, card_value, figure, name_of_run
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted, listed

_UNSAID = "Not stated"
_Topic = tuple[str, Callable[[Rules], object]]
"""A row's heading, and what one rule set says there: text, a number, yes or no, or nothing."""


@dataclass(frozen=True)
class ComparisonRow:
    """One topic, with a short value for each rule set in the order given."""

    topic: str
    values: tuple[str, ...]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def headline(rules: Rules) -> tuple[str, ...]:
    """Up to four short phrases: the game's length, the books, going out and the dearest extra."""
    books, needs = _books(rules), _first_needs(rules)
    bonus = rules.go_out.bonus[0]
    out = (f"Out with {needs}" if needs else "Going out") + (f": {figure(bonus, plus=True)}" if bonus else "")
    dearest = sorted(rules.extras.items(), key=lambda entry: -abs(entry[1].points))[:1]
    extra = "".join(f"{rules.label(key)} {figure(kind.points, plus=True)}" for key, kind in dearest)
    return tuple(
        _shown(text)
        for text in (_length(rules, rules.words.round), books, out if needs or bonus else "", extra)
        if text
    )


def compare(rule_sets: Sequence[Rules]) -> tuple[ComparisonRow, ...]:
    """Every topic on which any of the rule sets speaks: what scores first, and then the play."""
    topics = (*_GAME, *_cards(rule_sets), *_kinds(rule_sets), *_GOING_OUT, *_PLAY)
    rows = (ComparisonRow(topic, tuple(_shown(say(rules)) for rules in rule_sets)) for topic, say in topics)
    return tuple(row for row in rows if set(row.values) - {_UNSAID})


def at_a_glance(rule_sets: Sequence[Rules]) -> tuple[ComparisonRow, ...]:
    """The few topics by which a group knows the nearest rule set, where they differ."""
    topics: tuple[_Topic, ...] = (
        ("Length", _length),
        ("Books", _books),
        ("To go out", lambda rules: _first_needs(rules) or "Nothing"),
        ("Red three", lambda rules: card_value(rules, Card.RED_THREE)),
    )
    rows = (ComparisonRow(topic, tuple(_shown(say(rules)) for rules in rule_sets)) for topic, say in topics)
    return tuple(row for row in rows if row.differs)


def by_section(rules: Rules) -> dict[str, str]:
    """What each section of the rules editor says, in a line or two."""
    say, words = dict((*_GAME, *_GOING_OUT, *_PLAY)), rules.words
    extras = [f"{rules.label(key)} {figure(kind.points)}" for key, kind in rules.extras.items()]
    extras += [f"{rules.bonus_label(key)} {figure(kind.points)}" for key, kind in rules.bonuses.items()]
    cards = (f"{name}: {value(rules)}" for name, value in _cards([rules]))
    most = rules.meld.max_wilds
    lines: dict[str, Sequence[object]] = {
        "game": [
            _length(rules, words.round),
            rules.deal.piles and f"piles of {listed(rules.deal.piles)}",
            rules.pile.take and f"discard pile: {_taking(rules)}",
        ],
        "cards": list(cards),
        "meld": [
            f"open with {_opening_meld(rules)}",
            most is not None and f"up to {counted(most, 'wild card')}",
            rules.meld.wild_share and f"wild cards: {_SHARE[rules.meld.wild_share]}",
        ],
        "books": [_books(rules), rules.book.size and f"{rules.book.size} cards each"],
        "extras": extras,
        "out": [f"needs {say['To go out'](rules)}", f"scores {say['Bonus for going out'](rules)}"],
        "words": [
            f"{words.book}, {words.table}, {words.round}",
            rules.notes and counted(len(rules.notes), "note"),
        ],
    }
    return {key: " · ".join(_shown(part) for part in line if part) or "None" for key, line in lines.items()}


def _books(rules: Rules) -> str:
    return ", ".join(f"{_short(rules, key)} {figure(book.points)}" for key, book in rules.books.items())


def _first_needs(rules: Rules) -> str:
    return _condition(rules, rules.go_out.needs[0]) if rules.go_out.needs else ""


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    text = _UNSAID if value is None or value == "" else str(value)
    return text[0].upper() + text[1:]


def _by_round(values: Iterable[object]) -> str:
    return " / ".join(map(str, values))


def _short(rules: Rules, key: str) -> str:
    """A book's label without the word for a book, which groups choose for themselves."""
    book = rules.words.book
    names = (rules.label(term).lower() for term in terms(key))
    return " or ".join(name.removesuffix(f" {book}s").removeprefix(f"{book}s of ") for name in names)


def _condition(rules: Rules, condition: Mapping[str, int]) -> str:
    order = [*rules.counted, "went_out"]
    return ", ".join(
        f"{least:,} {_short(rules, key)}"
        if rules.books.keys() >= set(terms(key))
        else count_in_words(rules, key, least)
        for key, least in sorted(condition.items(), key=lambda entry: order.index(terms(entry[0])[0]))
        if least
    )


def _needs(rules: Rules, by_round: Sequence[Mapping[str, int]]) -> str:
    return _by_round(_condition(rules, needs) or "nothing" for needs in by_round) or "nothing"


def _length(rules: Rules, word: str = "round") -> str:
    ends = [counted(rules.rounds, word)] if rules.rounds else []
    return " or ".join(ends + ([f"first to {rules.target:,}"] if rules.target else []))


def _opening_meld(rules: Rules) -> str:
    meld = rules.meld
    if meld.by_score:
        later = (f"{figure(least)} from a score of {figure(score)}" for score, least in meld.by_score[1:])
        return "; ".join((figure(meld.by_score[0][1]), *later))
    more = f", then {figure(meld.then_add)} more a {rules.words.round}" if meld.then_add else ""
    return _by_round(map(figure, meld.minimum)) + more


def _cards(rule_sets: Sequence[Rules]) -> Iterator[_Topic]:
    """Neighbouring ranks share a row when each rule set gives them one value."""
    for run in runs_of(lambda card: [rules.cards[card] for rules in rule_sets]):
        yield name_of_run(run), partial(card_value, card=run[0])


def _kinds(rule_sets: Sequence[Rules]) -> Iterator[_Topic]:
    """A row for each book, extra and bonus of any rule set, under the label of the first that has it."""
    for section, say in (("books", _counted), ("extras", _counted), ("bonuses", _bonus)):
        labels: dict[str, str] = {}
        for rules in rule_sets:
            for key in getattr(rules, section):
                labels.setdefault(key, rules.bonus_label(key) if section == "bonuses" else rules.label(key))
        for key, label in labels.items():
            yield label, partial(_kind, section=section, key=key, topic=label, say=say)


def _kind(rules: Rules, section: str, key: str, topic: str, say: Callable[[Rules, str], str]) -> str:
    kind = getattr(rules, section).get(key)
    if kind is None:
        return "None"
    return say(rules, key) + (f" (“{kind.label}”)" if kind.label not in ("", topic) else "")


def _counted(rules: Rules, key: str) -> str:
    kind = rules.counted[key]
    value = figure(kind.points)
    if needs := _condition(rules, kind.when):
        value += f" with {needs}, else {figure(kind.otherwise)}"
    if kind.most:
        value += ", one a player" if kind.most == "players" else f", at most {kind.most:,}"
    return value + ", at the deal" * bool(getattr(kind, "at_deal", False))


def _bonus(rules: Rules, key: str) -> str:
    bonus = rules.bonuses[key]
    return f"{figure(bonus.points)} for {'every ' * bonus.repeats}{_condition(rules, bonus.when)}"


def _made_of(rules: Rules) -> str:
    made_of = {key: made_of_in_words(rules, key) for key, book in rules.books.items() if book.made_of}
    return "; ".join(f"{_short(rules, key)}: {words}" for key, words in made_of.items())


def _needs_by_players(rules: Rules) -> str:
    by_players = sorted(rules.go_out.needs_by_players.items(), key=lambda entry: int(entry[0]))
    return "; ".join(f"{counted(int(n), 'player')}: {_needs(rules, needs)}" for n, needs in by_players)


def _if_taken(say: Callable[[Rules], object]) -> Callable[[Rules], object]:
    return lambda rules: say(rules) if rules.pile.take in ("some", "all") else None


def _taking(rules: Rules) -> str | None:
    if rules.pile.cards:
        return f"top {counted(rules.pile.cards, 'card')}"
    return "the whole pile" if rules.pile.take == "all" else rules.pile.take


_TIE = {"shared": "shared", "extra_round": "one more round"}
_MELDED = {"all": "all count", "outside_books": "only those outside books", "none": "none count"}
_SHARE = {"half": "up to half", "minority": "fewer than naturals", "third": "up to a third", None: None}
_OPENED_BY = {"one_player": "one player for the side", "each_player": "each player", None: None}
_ADDED = {"nothing": "nothing", "naturals": "naturals only", "any": "naturals and wild cards", None: None}
_BLOCKS = {"three": "a three", "wild": "a wild card", "closed_book": "a closed book’s rank"}

_GAME: tuple[_Topic, ...] = (
    ("Length", _length),
    ("A tie", lambda r: _TIE[r.tie]),
    ("Sitting out a round", lambda r: figure(r.sit_out)),
    ("Opening meld", _opening_meld),
    ("Cards on the table", lambda r: _MELDED[r.melded]),
)
_GOING_OUT: tuple[_Topic, ...] = (
    ("Bonus for going out", lambda r: _by_round(map(figure, r.go_out.bonus))),
    ("To go out", lambda r: _needs(r, r.go_out.needs)),
    ("To go out, by number of players", _needs_by_players),
    ("Last discard", lambda r: r.go_out.discard),
    ("Ask your partner first", lambda r: r.go_out.ask_partner),
    ("Partner must be in the foot", lambda r: r.go_out.partner_in_foot),
)
_PLAY: tuple[_Topic, ...] = (
    ("Players on a side", lambda r: listed(sorted(set(r.sides.sizes)), "or")),
    ("Most sides", lambda r: r.sides.most),
    ("Decks", lambda r: r.decks),
    ("Piles dealt", lambda r: listed(r.deal.piles)),
    ("Piles go", lambda r: _by_round(PASSING[way].lower() for way in r.deal.passing)),
    ("Cards drawn", lambda r: _by_round(r.turn.draw)),
    ("Foot played at once", lambda r: r.turn.foot_at_once),
    ("Opened by", lambda r: _OPENED_BY[r.meld.opened_by]),
    ("Changing partners open by the score that is", lambda r: r.meld.whose_score),
    ("Opening needs three naturals", lambda r: r.meld.natural_set),
    ("Most wild cards in a set", lambda r: r.meld.max_wilds),
    ("Share of wild cards", lambda r: _SHARE[r.meld.wild_share]),
    ("Sets of wild cards", lambda r: r.meld.wild_sets),
    ("Threes melded", lambda r: listed(card.plural for card in THREES if card in r.meld.threes) or "never"),
    ("A clean set may turn dirty", lambda r: r.meld.may_turn_dirty),
    ("Cards in a book", lambda r: r.book.size),
    ("What books hold", _made_of),
    ("One book a rank", lambda r: r.book.one_per_rank),
    ("Added to a closed book", lambda r: _ADDED[r.book.add]),
    ("Taking the pile", _taking),
    ("Naturals needed to take it", _if_taken(lambda r: r.pile.naturals)),
    ("Top card may go on an open set", _if_taken(lambda r: r.pile.onto_open_set)),
    (
        "Pile blocked by",
        _if_taken(
            lambda r: listed((_BLOCKS[k] for k in _BLOCKS if k in r.pile.blocked_by), "or") or "nothing"
        ),
    ),
    ("Short pile made up from the deck", _if_taken(lambda r: r.pile.made_up_from_deck)),
    ("Words for book, table and round", lambda r: f"{r.words.book}, {r.words.table}, {r.words.round}"),
    ("Advice", lambda r: " ".join(r.advice).strip()),
    ("Notes", lambda r: " ".join(r.notes).strip()),
)
