"""Notices a sheet whose scores came in before as other games, as when it has gained dates or a table column."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.club.importing.known import Known, Mark
from scorekeeper.club.importing.matching import Arrival, Matcher
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted

QUESTION = "rearranged"
"""Its key in `Decisions.changed`."""


class Rearranged(Refused):
    """Adding the file would most likely count scores twice."""


def rearranged(matcher: Matcher, known: Sequence[Known]) -> Rearranged | None:
    new, dropped = matcher.unpaired(), set(matcher.dropped())
    if not (new and (missing := matcher.missing())):
        return None
    scores = {(*seat, one.mark.date): one for one in reversed(new) for seat in _seats(one.mark)}
    any_day = {key[:2]: one for key, one in scores.items()}
    same_day: list[Arrival] = []
    undated: dict[str | None, list[Arrival]] = defaultdict(list)
    for old in missing:
        if not (mark := old.imported) or old.binned or not any(mark.totals):
            continue
        seats = list(_seats(mark))
        again = [scores[key] for seat in seats if mark.date and (key := (*seat, mark.date)) in scores]
        # A game that has lost one side's score comes again as a game of the others.
        if len(again) == len(seats) or (again and old in dropped):
            same_day.append(again[0])
        elif all((*seat, None) in scores if mark.date else seat in any_day for seat in seats):
            undated[old.sheet].append(any_day[seats[0]])
    # Without a date, a player's scores agree by chance now and then, so most of a sheet's games must.
    sizes = Counter(old.sheet for old in known)
    twice = same_day + [
        one for sheet, its in undated.items() if len(its) >= max(2, sizes[sheet] / 2) for one in its
    ]
    if twice:
        return Rearranged(
            f"{twice[0].game.place}: The scores of {counted(len(twice), 'game')} came in before, with other "
            "dates, partners or opponents, and would count twice. Undo the sheet's earlier imports, or put the "
            "older games in the bin, and then bring it in."
        )
    return None


def _seats(mark: Mark) -> Iterator[tuple[str, int]]:
    return ((player, total) for side, total in zip(mark.sides, mark.totals, strict=True) for player in side)
