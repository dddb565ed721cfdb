"""Compares files with a season, and makes the plan of their import. Nothing here writes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import logged, remembered
from scorekeeper.club.records.duplicates import Duplicate, Undecided, find_duplicates
from scorekeeper.club.records.known_games import KnownGame, imported_mark, known_games, mark_of
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.seasons import require_open
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.importing.memory import SAME_GAMES
from scorekeeper.club.transfer.importing.names import Match, NameBook
from scorekeeper.club.transfer.importing.plan import Decisions, Plan, Step, Verdict
from scorekeeper.club.transfer.importing.remarks import remarks_on
from scorekeeper.club.transfer.importing.sources import Incoming, Source
from scorekeeper.club.transfer.importing.undoing import Import
from scorekeeper.exchange.truncation import a_few
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.words import counted, ended, listed
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, Player, Season, new_id

_VERDICTS = {"correction": Verdict.CORRECTION, "another": Verdict.NEW, "skip": Verdict.THERE}
_OUR_ID = re.compile(rf"[\w-]{{{len(new_id())}}}", re.ASCII)


def plan_import(sources: Sequence[Source], season_name: str, decisions: Decisions | None = None) -> Plan:
    """A file's games count as known for the files after it."""
    decisions = decisions or Decisions()
    with reading() as session:
        plan = Plan(season_name, club_settings().revision)
        book = NameBook(session, decisions.names)
        try:
            season = _season(session, season_name)
            planner = _Planner(session, plan, book, decisions, season.id if season else "")
            unplayed = all(game.binned or game.elsewhere for game in planner.known)
            for source in sources:
                with within(label := source.name if len(sources) > 1 else ""):
                    warnings = planner.add(source)
                plan.warnings += [f"{label}: {warning}" if label else warning for warning in warnings]
            _plan_settings(session, plan, sources, book, season, unplayed=unplayed)
        except Refused as refusal:
            plan.refusal = refusal
        book.suggest(sources)
    plan.matches, plan.to_remember = list(book.matches.values()), book.to_remember()
    if not plan.refusal and (undecided := plan.having(Verdict.UNDECIDED)):
        new, *stored = undecided[0].beside
        more = f" {counted(len(undecided), 'game')} in all are like this." if undecided[1:] else ""
        plan.refusal = Undecided(
            f"{undecided[0].game.place}: This game ({new}) is like what is here already ({'; '.join(stored)}).{more} "
            "Is it the same game, a correction, or another game?"
        )
    if not plan.refusal and decisions.near_names != "new" and (unsure := plan.unsure_names):
        if decisions.near_names is None:
            unsure = [] if unplayed else _hiding_games(unsure, sources, plan, decisions)
        if unsure:
            plan.refusal = UnsureName(unsure[0])
    return plan


class UnsureName(Undecided):
    def __init__(self, match: Match) -> None:
        super().__init__(
            f"Is {quoted(match.written)} a new player, or the same as {listed(match.likely, 'or')}?"
        )
        self.match = match


def _hiding_games(
    unsure: list[Match], sources: Sequence[Source], plan: Plan, decisions: Decisions
) -> list[Match]:
    """Those in games that would be here already, if each name were the one that it looks like."""
    names = {**decisions.names, **{match.key: match.likely[0] for match in unsure}}
    other = plan_import(sources, plan.season_name, replace(decisions, names=names, near_names="new"))
    steps = zip(plan.steps, other.steps, strict=False)
    games = (step.game for step, then in steps if then.duplicate and not step.duplicate)
    keys = {key for game in games for side in game.names for key in side}
    return [match for match in unsure if match.key in keys]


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


class _Planner:
    def __init__(
        self, session: Session, plan: Plan, book: NameBook, decisions: Decisions, season_id: str
    ) -> None:
        self._session, self._plan, self._book = session, plan, book
        self._decisions, self._season_id = decisions, season_id
        self._seasons = {season.id: season for season in session.scalars(select(Season))}
        self._imports = {change.id: one for change, one in logged(session, Import, ~Change.undone)}
        self._called_the_same = remembered(session, SAME_GAMES)
        self._taken = set(session.scalars(select(Game.id)))
        self.known = known_games(session)
        # A game that has been moved to another season is still in this one's old files.
        moves = select(Change.game_id).where(Change.kind == "move")
        moved = set(session.scalars(moves.where(Change.undo["season_id"].as_string() == season_id)))
        for game in self.known:
            came_to = one.season if (one := self._imports.get(game.import_id or "")) else None
            game.elsewhere = season_id not in (game.season_id, came_to) and game.id not in moved

    def add(self, source: Source) -> list[str]:
        """Adds the file's steps to the plan and its new games to those known, and gives its warnings."""
        if source.refusal:
            raise source.refusal
        players = self._book.settle(source.spellings, self._names_as_before(source))
        seated = [[[players[name] for name in side] for side in game.names] for game in source.games]
        games = [
            KnownGame(
                game.record.id,
                mark_of(game.date, sides, game.score.totals),
                game.score.finished,
                game.score.has_score,
                rounds=game.record.rounds,
                partners=game.record.partners,
                season_id=self._season_id,
            )
            for game, sides in zip(source.games, seated, strict=True)
        ]
        same_file = [key for key, one in self._imports.items() if source.reading and one.title == source.name]
        duplicates = find_duplicates(self._session, games, self.known, same_file)
        steps = list(map(self._step, source.games, seated, duplicates))
        warnings = [*source.warnings, *remarks_on(steps, self.known, self._book, self._season_id)]
        for game, step in zip(games, steps, strict=True):
            if step.verdict is Verdict.NEW or step.replaces:
                game.id = step.game_id = _free_id(game.id, self._taken)
                self.known.append(game)
        self._plan.steps += steps
        homes = Counter(self._seasons.get(one.matches[0].season_id) for one in duplicates if one)
        self._plan.usual_season = next((s.name for s, _ in homes.most_common(1) if s and not s.closed), None)
        return warnings

    def _names_as_before(self, source: Source) -> dict[str, str]:
        """Whom the file's names meant when its games came in before, whatever those players are called now."""
        noted = (game.identity for game in self.known if game.identity and game.identity.get("names"))
        before = {imported_mark(identity, str, "names").result: identity for identity in noted}
        players: dict[str, str] = {}
        for game in source.games if before else ():
            if identity := before.get(mark_of(game.date, game.names, game.score.totals).result):
                for names, ids in zip(identity["names"], identity["sides"], strict=True):
                    players.update(zip(names, ids, strict=False))
        return players

    def _step(self, game: Incoming, seated: list[list[str]], duplicate: Duplicate | None) -> Step:
        date = game.date and game.date.isoformat()
        identity = {"date": date, "sides": seated, "totals": game.score.totals, "names": game.names}
        step = Step(game, Verdict.THERE if duplicate else Verdict.NEW, "", identity, duplicate)
        if duplicate:
            step.game_id = duplicate.matches[0].id or ""
            question = (
                ""
                if duplicate.certain
                else fingerprint(repr((step.game_id, date, game.names, game.score.totals)))
            )
            if question and question not in self._called_the_same:
                self._ask(step, duplicate, question)
        if step.verdict in (Verdict.NEW, Verdict.CORRECTION):
            _require_different(game, self._book)
        return step

    def _ask(self, step: Step, duplicate: Duplicate, question: str) -> None:
        step.question, step.beside = question, [duplicate.game.in_words(self._book.name_of)]
        seasons = [self._seasons.get(old.season_id) for old in duplicate.matches]
        for old, season in zip(duplicate.matches, seasons, strict=True):
            where = f", in {season.name}" if season and season.id != self._season_id else ""
            step.beside.append(old.in_words(self._book.name_of) + where)
        step.can_correct = duplicate.can_correct and not any(season and season.closed for season in seasons)
        if step.can_correct and duplicate.same_shape:
            _compare(step, duplicate.game, duplicate.matches[0])
        answer = self._decisions.changed.get(question) or self._decisions.every_changed or ""
        step.verdict = _VERDICTS.get(answer, Verdict.UNDECIDED)
        if step.verdict is Verdict.CORRECTION and not step.can_correct:
            step.verdict = Verdict.THERE
            self._plan.warnings.append(
                f"{step.game.place}: This can't correct {step.beside[1]}, which stays as it is."
            )


def _compare(step: Step, new: KnownGame, old: KnownGame) -> None:
    """What was put right here, and not in the file, stays. So do the date and the seats of a meeting's game."""
    step.order, keeps = new.now.order_in(old.now), set()
    if old.imported and old.imported.sizes == old.now.sizes:
        came = old.imported.reordered(new.now.order_in(old.imported))
        order = came.order_in(old.now)
        file, before, here = map(asdict, (new.now, came, old.now.reordered(order)))
        if keeps := {part for part in file if file[part] == before[part] != here[part]}:
            step.order = order
    file, here = asdict(new.now), asdict(old.now.reordered(step.order))
    fixed = ["date", "sides"] if old.at_meeting else [] if new.now.date else ["date"]
    step.keeps = frozenset(keeps | {part for part in fixed if file[part] != here[part]})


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
