"""What is said about a file's games where they nearly agree with the season's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from scorekeeper.club.importing.known import Known, Mark, Sides, is_saved
from scorekeeper.club.importing.matching import Matcher
from scorekeeper.club.importing.names import NameBook
from scorekeeper.club.importing.plan import Decisions, Step, Verdict
from scorekeeper.club.play.future import last_day_for_scores
from scorekeeper.exchange.truncation import FEW, shortened
from scorekeeper.game.names import side_name
from scorekeeper.game.words import counted, listed
from scorekeeper.reports.figures import day

_MOST_OF_A_KIND = 50
_PARTS = {"date": "date", "sides": "players", "totals": "scores"}
_UNASKED = {
    Verdict.NEW: "It is added as another game.",
    Verdict.THERE: "It stays as it is, unless you say that this is a correction.",
}


def how_it_changed(step: Step, was: Mark) -> str:
    game = step.game
    before, now = [], []
    if was.totals != tuple(game.score.totals):
        before.append(_totals(was.totals))
        now.append(_totals(game.score.totals))
    if was.date != game.date:
        before.append(day(was.date) if was.date else "no date")
        now.append(day(game.date) if game.date else "no date")
    old, new = _against(was.sides), _against(game.record.sides)
    if not before:
        return f"{game.place}: These very scores are stored for {old}, and here are for {new}."
    others = f", for {new}" if was.sides != game.record.sides else ""
    return (
        f"{game.place}: The game of {old} is stored with {' on '.join(before)}, "
        f"and here has {' on '.join(now)}{others}."
    )


def _totals(totals: Iterable[int]) -> str:
    return listed(f"{total:,}" for total in totals)


def _against(sides: Sides) -> str:
    return " against ".join(shortened(side_name(side)) for side in sides)


def _named(game: Known, book: NameBook) -> str:
    """Enough to find it in the list of games."""
    sides = _against([sorted(map(book.name_of, side)) for side in game.now.sides])
    when = f" on {day(game.now.date)}" if game.now.date else ""
    return f"game of {sides}{when}, with {_totals(game.now.totals)}"


def no_longer_here(dropped: list[Known], book: NameBook, *, saved: bool = False) -> Iterator[str]:
    """Nothing is taken out unasked, since a sheet may hold only its latest weeks."""
    dropped = [old for old in dropped if saved or not is_saved(old.sheet)]
    gone = "not in this saved season" if saved else "no longer in this sheet"
    for old in dropped[:FEW]:
        yield f"The {_named(old, book)}, is {gone}. It still counts, unless you put it in the bin."
    if dropped[FEW:]:
        yield f"The same goes for {counted(len(dropped) - FEW, 'more game')}."


def remarks_on(steps: list[Step], matcher: Matcher, decisions: Decisions, book: NameBook) -> Iterator[str]:
    unasked = (
        f"{how_it_changed(step, step.was)} {_UNASKED[step.verdict]}"
        for step in steps
        if step.was
        and step.verdict in _UNASKED
        and not (decisions.every_changed or step.question in decisions.changed)
    )
    unheeded = (
        f"{new.game.place}: This is here already, as the {_named(new.same, book)}. A file can't change this "
        "game's date or players, so all of it stays as it is. To fix it, open the game itself."
        for new in matcher.arrivals
        if new.same and new.unheeded
    )
    alike = (
        f"{new.game.place}: A game with these very scores was imported before, with another date or name: "
        f"the {_named(older, book)}. If it is the same game, put the older one in the bin."
        for new, older in matcher.alike()
    )
    again = (
        f"{new.game.place}: These sides have a game with other scores on that date already. This is added too."
        for new in matcher.played_again()
    )
    kept = (
        f"{step.game.place}: This game's {listed(_PARTS[part] for part in sorted(step.keeps))} had been fixed "
        "here. A correction keeps that fix."
        for step in steps
        if step.keeps and step.verdict in (Verdict.UNDECIDED, Verdict.CORRECTION)
    )
    last_day = last_day_for_scores()
    future = (
        f"{step.game.place}: {day(step.game.date)} has not come yet. Check the day, the month and the year."
        for step in steps
        if step.game.date and step.game.date > last_day and step.verdict is not Verdict.THERE
    )
    for warnings in (unasked, unheeded, alike, again, kept, future):
        yield from islice(warnings, _MOST_OF_A_KIND)
        if more := sum(1 for _ in warnings):
            yield f"The same goes for {counted(more, 'more game')}."
    binned = Counter(step.earlier.binned for step in steps if step.verdict is Verdict.THERE and step.earlier)
    if binned[True]:
        yield f"In the bin, and left there: {counted(binned[True], 'game')} that came in before."
    if away := sum(
        step.earlier.moved_away for step in steps if step.earlier and step.verdict is not Verdict.NEW
    ):
        yield f"Moved to another season, and left there: {counted(away, 'game')} that came in before."
