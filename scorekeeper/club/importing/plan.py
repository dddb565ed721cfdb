"""What an import would do, game by game. Nothing here writes."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.importing.haste import in_haste
from scorekeeper.club.importing.known import Known, identity_of, known_games, known_to_season, mark_of
from scorekeeper.club.importing.matching import Arrival, Matcher
from scorekeeper.club.importing.names import Match, NameBook
from scorekeeper.club.importing.rearranged import QUESTION, rearranged
from scorekeeper.club.importing.sources import Incoming, Source
from scorekeeper.club.season.seasons import require_open
from scorekeeper.club.settings import club_settings
from scorekeeper.exchange.brevity import a_few, shortened
from scorekeeper.game.names import name_key, side_name, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.words import counted, listed
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Season, new_id

_MOST_OF_A_KIND = 50
_OUR_ID = re.compile(rf"[\w-]{{{len(new_id())}}}", re.ASCII)


class Verdict(StrEnum):
    NEW = "new"
    THERE = "there"
    CORRECTION = "correction"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Decisions:
    """What the person has settled. A changed score is a "correction", "another" game, or one to "skip"."""

    names: Mapping[str, str] = field(default_factory=dict)
    """A player's name for a name key of the file."""
    changed: Mapping[str, str] = field(default_factory=dict)
    """By `Step.question`."""
    every_changed: str | None = None


class Undecided(Refused):
    """A score has changed, and only a person can say what that means."""


@dataclass(slots=True)
class Step:
    """One of the file's games. `earlier` is the game that it repeats or may correct."""

    game: Incoming
    verdict: Verdict
    game_id: str
    identity: dict[str, Any]
    earlier: Known | None
    question: str = ""
    """Set where the score has changed. It stays the same while both results do."""
    totals_before: tuple[int, ...] = ()


@dataclass
class Plan:
    season_name: str
    revision: str
    steps: list[Step] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    to_remember: dict[str, str] = field(default_factory=dict)
    guests: set[str] = field(default_factory=set)
    """The ids of new players whom a saved season calls guests."""
    ranking: Ranking | None = None
    """A saved season's ranking, if the season that it goes to is to take it."""
    warnings: list[str] = field(default_factory=list)
    refusal: Refused | None = None
    """Why this can't be stored as it stands."""
    import_id: str | None = None
    """Set once it is stored, if there was anything to store."""

    def having(self, verdict: str) -> list[Step]:
        return [step for step in self.steps if step.verdict == verdict]

    @property
    def changed(self) -> list[Step]:
        return [step for step in self.steps if step.question]

    @property
    def new_players(self) -> dict[str, str]:
        """By id. A name whose games are all there already makes nobody."""
        seated = {one for step in self.having(Verdict.NEW) for side in step.identity["sides"] for one in side}
        return {
            match.player_id: match.player for match in self.matches if match.new and match.player_id in seated
        }


@in_haste()
def plan_import(sources: Sequence[Source], season_name: str, decisions: Decisions | None = None) -> Plan:
    """A file's games count as known for the files after it."""
    decisions = decisions or Decisions()
    with reading() as session:
        plan = Plan(season_name, club_settings().revision)
        book = NameBook(session, decisions.names)
        try:
            season = _season(session, season_name)
            known = known_to_season(session, season.id) if season else []
            unplayed = all(game.binned for game in known)
            taken = set(session.scalars(select(Game.id))) if _bring_ids(sources) else set()
            for source in sources:
                with within(label := source.name if len(sources) > 1 else ""):
                    warnings = _plan_source(plan, source, known, book, decisions, taken)
                plan.warnings += [f"{label}: {warning}" if label else warning for warning in warnings]
            _plan_settings(session, plan, sources, book, season, unplayed=unplayed)
            plan.warnings += _in_other_seasons(session, plan, season)
        except Refused as refusal:
            plan.refusal = refusal
        book.suggest(sources)
    plan.matches, plan.to_remember = list(book.matches.values()), book.to_remember()
    if not plan.refusal and (undecided := plan.having(Verdict.UNDECIDED)):
        more = f" Scores have changed in {counted(len(undecided), 'game')} in all." if undecided[1:] else ""
        plan.refusal = Undecided(f"{_has_changed(undecided[0])}{more} A correction, or another game?")
    return plan


def _season(session: Session, name: str) -> Season | None:
    with within("The season", "season"):
        season = session.scalar(select(Season).where(Season.name_key == name_key(tidy_name(name))))
    if season:
        with within("", "season"):
            require_open(season)
    return season


def _plan_settings(
    session: Session,
    plan: Plan,
    sources: Sequence[Source],
    book: NameBook,
    season: Season | None,
    *,
    unplayed: bool,
) -> None:
    """A saved season's guests and ranking are taken only where this club has not settled them itself."""
    ours = Ranking(**season.ranking) if season else Ranking()
    for settings in (source.reading.settings for source in sources if source.reading):
        if settings.ranking and settings.ranking != ours:
            if unplayed and ours == Ranking():
                plan.ranking = settings.ranking
            else:
                plan.warnings.append(
                    f"This season keeps its own ranking, so the standings may differ. The file's is: "
                    f"{settings.ranking.in_words()}"
                )
        matches = [book.matches[key] for key in sorted(settings.guests & book.matches.keys())]
        plan.guests |= {match.player_id for match in matches if match.new}
        members = select(Player.name).where(
            ~Player.guest, Player.id.in_(match.player_id for match in matches)
        )
        if names := sorted(session.scalars(members)):
            plan.warnings.append(f"A guest in the file, but a member here, and so ranked: {a_few(names)}.")


def _in_other_seasons(session: Session, plan: Plan, season: Season | None) -> list[str]:
    """The usual cause is a file that was meant for the season it went to before."""
    new = [step.game for step in plan.having(Verdict.NEW)]
    dates = [game.date for game in new if game.date]
    if not dates:
        return []
    elsewhere = (Game.season_id != (season.id if season else ""), Game.date.between(min(dates), max(dates)))
    others = known_games(session, *elsewhere, ~Game.binned, Game.import_id.is_not(None))
    results = {game.written.result for game in others if game.written}
    twice = results and sum(mark_of(g.date, g.names, g.score.totals).result in results for g in new)
    return [f"Imported into another season too: {counted(twice, 'game')}. Check the season."] if twice else []


def _bring_ids(sources: Sequence[Source]) -> bool:
    return any(game.record.id for source in sources for game in source.games)


def _plan_source(
    plan: Plan, source: Source, known: list[Known], book: NameBook, decisions: Decisions, taken: set[str]
) -> list[str]:
    """Adds the file's steps to the plan and its new games to `known`, and gives its warnings."""
    if source.refusal:
        raise source.refusal
    matcher = Matcher(source.games, known)
    players = book.settle(source.spellings, matcher.match_as_written())
    matcher.match_players(players)
    sheet = next((sheet for sheet, _ in matcher.shared().most_common(1)), None) or new_id()
    if source.reading and "another" not in (decisions.changed.get(QUESTION), decisions.every_changed):
        unknown = [new for new in matcher.arrivals if not (new.same or new.changed)]
        if twice := rearranged(unknown, matcher.missing(), known):
            plan.refusal = twice
    steps = []
    for new in matcher.arrivals:
        game = new.game
        seated = [[players[name] for name in side] for side in game.names]
        identity = identity_of(game.date, seated, game.names, game.score.totals, sheet, new.turn)
        step = Step(game, Verdict.THERE if new.same else Verdict.NEW, "", identity, new.same or new.changed)
        if new.changed:
            _decide(step, new, new.changed, decisions, is_sheet=source.reading is not None)
        if step.verdict is Verdict.NEW:
            _require_different(game, book)
            step.game_id = _free_id(game.record.id, taken)
            known.append(
                Known(step.game_id, new.mark, game.score.finished, False, new.mark, new.written, identity)
            )
        elif step.earlier:
            step.game_id = step.earlier.id
        steps.append(step)
    plan.steps += steps
    return [*source.warnings, *_warnings(steps, matcher, decisions)]


def _decide(step: Step, new: Arrival, old: Known, decisions: Decisions, *, is_sheet: bool) -> None:
    before = dict(zip(old.now.sides, old.now.totals, strict=True))
    step.totals_before = tuple(before[side] for side in new.mark.sides)
    step.question = hashlib.sha256(f"{old.id}:{new.mark.totals}".encode()).hexdigest()[:16]
    # Scripts rely on a game file's game being added when its totals are new.
    answer = (
        decisions.changed.get(step.question) or decisions.every_changed or (None if is_sheet else "another")
    )
    verdicts = {"correction": Verdict.CORRECTION, "another": Verdict.NEW, "skip": Verdict.THERE}
    step.verdict = verdicts.get(answer or "", Verdict.UNDECIDED)


def _free_id(given: str | None, taken: set[str]) -> str:
    """A game keeps an id that a scorekeeper gave it, so that two copies of a club agree on it. "1" is too weak."""
    game_id = given if given and _OUR_ID.fullmatch(given) and given not in taken else new_id()
    taken.add(game_id)
    return game_id


def _require_different(game: Incoming, book: NameBook) -> None:
    seated: dict[str, Match] = {}
    for key in (key for side in game.names for key in side):
        match = book.matches[key]
        if (other := seated.setdefault(match.player_id, match)) is not match:
            raise Refused(
                f"{game.place}: {quoted(other.written)} and {quoted(match.written)} are both in this game, "
                f"so they can't both be {match.player}.",
                ("names", key if match.renamed else other.key),
            )


def _has_changed(step: Step) -> str:
    before, now = (
        listed(f"{n:,}" for n in totals) for totals in (step.totals_before, step.game.score.totals)
    )
    sides = " against ".join(shortened(side_name(side)) for side in step.game.record.sides)
    return f"{step.game.place}: The game of {sides} is stored with {before}, and here has {now}."


def _warnings(steps: list[Step], matcher: Matcher, decisions: Decisions) -> Iterator[str]:
    unasked = (
        f"{_has_changed(step)} It is added as another game."
        for step in steps
        if step.question
        and step.verdict is Verdict.NEW
        and not (decisions.every_changed or step.question in decisions.changed)
    )
    moved = (
        f"{new.game.place}: A game with these very scores was imported before, with another date or name. "
        "If it is the same game, put the older one in the bin."
        for new in matcher.moved()
    )
    again = (
        f"{new.game.place}: These sides have a game with other scores on that date already. This is added too."
        for new in matcher.played_again()
    )
    for warnings in (unasked, moved, again):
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
