"""Compares files with a season, and makes the plan of their import. Nothing here writes."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.importing.haste import in_haste
from scorekeeper.club.importing.known import (
    Known,
    identity_of,
    known_games,
    known_to_season,
    mark_of,
    new_sheet,
)
from scorekeeper.club.importing.matching import Arrival, Matcher
from scorekeeper.club.importing.names import Match, NameBook
from scorekeeper.club.importing.plan import Decisions, Plan, Step, Undecided, Verdict
from scorekeeper.club.importing.rearranged import QUESTION, rearranged
from scorekeeper.club.importing.remarks import how_it_changed, no_longer_here, remarks_on
from scorekeeper.club.importing.sources import Incoming, Source
from scorekeeper.club.season.seasons import require_open
from scorekeeper.club.settings import club_settings
from scorekeeper.exchange.truncation import a_few
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.words import counted, ended
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Season, new_id

_OUR_ID = re.compile(rf"[\w-]{{{len(new_id())}}}", re.ASCII)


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
    undecided = plan.having(Verdict.UNDECIDED)
    if not plan.refusal and undecided and (was := undecided[0].was):
        more = f" {counted(len(undecided), 'game')} in all have changed." if undecided[1:] else ""
        plan.refusal = Undecided(f"{how_it_changed(undecided[0], was)}{more} A correction, or another game?")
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
    # A saved season repeats the games of every sheet, and is a later form of none.
    saved = any(_OUR_ID.fullmatch(game.record.id or "") for game in source.games)
    sheet = (None if saved else matcher.own_sheet()) or new_sheet(saved=saved)
    if source.reading and "another" not in (decisions.changed.get(QUESTION), decisions.every_changed):
        plan.refusal = rearranged(matcher, known) or plan.refusal
    steps = []
    for new in matcher.arrivals:
        game = new.game
        seated = [[players[name] for name in side] for side in game.names]
        identity = identity_of(game.date, seated, game.names, game.score.totals, sheet, new.turn)
        earlier = new.same or new.changed
        step = Step(game, Verdict.THERE if earlier else Verdict.NEW, "", identity, earlier)
        if new.changed:
            _compare(step, new, new.changed, book)
        if step.question:
            step.verdict = _decided(step.question, decisions, "" if source.reading else _unasked(step))
        if step.verdict in (Verdict.NEW, Verdict.CORRECTION):
            _require_different(game, book)
        if step.verdict is Verdict.NEW:
            step.game_id = _free_id(game.record.id, taken)
            known.append(
                Known(step.game_id, new.mark, game.score.finished, False, new.mark, new.written, identity)
            )
        elif step.earlier:
            step.game_id = step.earlier.id
        steps.append(step)
    plan.steps += steps
    dropped = no_longer_here(matcher.dropped(), book, saved=saved) if source.reading else ()
    return [*source.warnings, *remarks_on(steps, matcher, decisions, book), *dropped]


def _compare(step: Step, new: Arrival, old: Known, book: NameBook) -> None:
    """There is no question if all that differs was put right here."""
    step.order = new.mark.order_in(old.now)
    if old.imported and old.forms:
        came = old.imported.reordered(new.mark.order_in(old.imported))
        order = came.order_in(old.now)
        file, before, here = map(asdict, (new.mark, came, old.now.reordered(order)))
        if keeps := frozenset(part for part in file if file[part] == before[part] != here[part]):
            step.order, step.keeps = order, keeps
    was = replace(old.now.reordered(step.order), **{part: getattr(new.mark, part) for part in step.keeps})
    if step.keeps and was == new.mark:
        return
    sides = (
        written if stored == players else tuple(sorted(map(book.name_of, stored)))
        for stored, players, written in zip(was.sides, new.mark.sides, new.game.record.sides, strict=True)
    )
    step.was = replace(was, sides=tuple(sides))
    step.question = hashlib.sha256(f"{old.id}:{new.written}".encode()).hexdigest()[:16]


def _unasked(step: Step) -> str:
    """Scripts rely on a game file's game being added when it is in any way new, but not on a double."""
    return "skip" if step.only_relabelled else "another"


def _decided(question: str, decisions: Decisions, otherwise: str) -> Verdict:
    answer = decisions.changed.get(question) or decisions.every_changed or otherwise
    verdicts = {"correction": Verdict.CORRECTION, "another": Verdict.NEW, "skip": Verdict.THERE}
    return verdicts.get(answer, Verdict.UNDECIDED)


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
                f"so they can't both be {ended(match.player)}",
                ("names", key if match.renamed else other.key),
            )
