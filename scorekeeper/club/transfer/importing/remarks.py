"""What is worth saying about a file's games, once they have been compared with the club's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from scorekeeper.club.records.clock import last_day_for_scores
from scorekeeper.club.records.known_games import KnownGame
from scorekeeper.club.transfer.importing.names import NameBook
from scorekeeper.club.transfer.importing.plan import Step, Verdict
from scorekeeper.game.words import counted, listed
from scorekeeper.reports.figures import day

_MOST_OF_A_KIND = 20
_PARTS = {"date": "date", "sides": "players", "totals": "scores"}


def remarks_on(
    steps: list[Step], known: Sequence[KnownGame], book: NameBook, season_id: str
) -> Iterator[str]:
    matched = {old: step for step in steps if step.duplicate for old in step.duplicate.matches}
    # A saved season repeats the games of every sheet, and lacks none but by its age.
    repeated = Counter(old.import_id for old, step in matched.items() if not step.game.record.id)
    brought = Counter(old.import_id for old in known if not old.binned)
    # A sheet that shares only a few games with an earlier one is another sheet.
    imports = {each for each, count in repeated.items() if each and 2 * count >= brought[each]}
    gone = (
        f"This game came with an earlier form of the file, and is no longer in it: {old.in_words(book.name_of)}. "
        "It still counts, unless you put it in the bin."
        for old in known
        if old.import_id in imports and old not in matched and old.season_id == season_id and not old.binned
    )
    kept = (
        f"{step.game.place}: A correction leaves this game's {listed(_PARTS[part] for part in sorted(step.keeps))} "
        "as set here. To change that, open the game itself."
        for step in steps
        if step.keeps and step.verdict in (Verdict.UNDECIDED, Verdict.CORRECTION)
    )
    last_day = last_day_for_scores()
    future = (
        f"{step.game.place}: {day(step.game.date)} has not come yet. Check the day, the month and the year."
        for step in steps
        if step.game.date and step.game.date > last_day and step.verdict is not Verdict.THERE
    )
    for warnings in (gone, kept, future):
        yield from islice(warnings, _MOST_OF_A_KIND)
        if more := sum(1 for _ in warnings):
            yield f"The same goes for {counted(more, 'more game')}."
    left = [old for old, step in matched.items() if step.verdict is Verdict.THERE]
    if binned := sum(old.binned for old in left):
        yield f"In the bin, and left there: {counted(binned, 'game')} that came in before."
    if away := sum(old.season_id != season_id and not old.binned for old in left):
        yield f"In another season, and left there: {counted(away, 'game')} that came in before."
