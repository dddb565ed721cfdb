"""Compares files with a season, and says what their import would do, game by game. Nothing here writes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import remembered
from scorekeeper.club.records.clock import last_day_for_scores
from scorekeeper.club.records.duplicates import Duplicate, Undecided, find_duplicates
from scorekeeper.club.records.known_games import arriving, known_games
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.roster import team_names
from scorekeeper.club.records.seasons import require_open, season_called
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.importing.names import Match, NameBook
from scorekeeper.club.transfer.importing.sources import Source
from scorekeeper.exchange.scored_game import ScoredGame
from scorekeeper.exchange.sheets.saved_season import SeasonSettings
from scorekeeper.exchange.truncation import a_few
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.words import counted, listed
from scorekeeper.league.ranking import Ranking
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, Player, Season, new_id

Verdict = Literal["new", "there", "correction", "undecided"]
SAME_GAMES = "same game"
"""The topic under which an import remembers the questions that were answered with "skip"."""
_VERDICTS: dict[str | None, Verdict] = {"correction": "correction", "another": "new", "skip": "there"}
_OUR_ID = re.compile(rf"[\w-]{{{len(new_id())}}}", re.ASCII)
_MOST_OF_A_KIND = 20


@dataclass(frozen=True)
class Decisions:
    """What the person has settled. A likely duplicate is a "correction", "another" game, or one to "skip"."""

    names: Mapping[str, str] = field(default_factory=dict)
    """A player's name for a name key of the file."""
    changed: Mapping[str, str] = field(default_factory=dict)
    """By `Step.question`."""
    every_changed: str | None = None
    near_names: Literal["ask", "new"] | None = None
    """For those not in `names`. With None they are new players, unless that may count a game twice."""


@dataclass(slots=True)
class Step:
    """One of the file's games. `game_id` is the id that it gets, or that of the game which it repeats or corrects."""

    game: ScoredGame
    players: list[list[str]]
    duplicate: Duplicate | None = None
    verdict: Verdict = "new"
    game_id: str = ""
    question: str = ""
    """Set where it has to be asked about. It stays the same while the file's game and its match do."""
    beside: Sequence[str] = ()
    """The game and then its matches, in words."""
    can_correct: bool = False
    replaces: Sequence[str] = ()
    """A correction with other sides is a new game, and these go to the bin."""

    @property
    def identity(self) -> dict[str, Any]:
        game, date = self.game, self.game.record.date and self.game.record.date.isoformat()
        return {"date": date, "sides": self.players, "totals": game.score.totals, "names": game.names}


def plan_import(sources: Sequence[Source], season_name: str, decisions: Decisions | None = None) -> "Plan":
    """A file's games count as known for the files after it."""
    with reading() as session:
        plan = Plan(session, season_name, decisions or Decisions())
        try:
            plan.fill(sources)
        except Refused as refusal:
            plan.refusal = refusal
        plan.book.suggest(game for source in sources for game in source.games)
    plan.refusal = plan.refusal or plan.undecided_game() or plan.undecided_name(sources)
    return plan


class Plan:
    def __init__(self, session: Session, season_name: str, decisions: Decisions) -> None:
        self.revision, self.book = club_settings().revision, NameBook(session, decisions.names)
        self.matches = self.book.matches.values()
        self.steps: list[Step] = []
        self.warnings: list[str] = []
        self.guests: set[str] = set()
        """The ids of those whom a saved season calls guests."""
        self.teams: dict[str, list[str]] = {}
        """By their name, the ids of a saved season's teams whose players are both new here."""
        self.ranking: Ranking | None = None
        """A saved season's ranking, if the season that it goes to is to take it."""
        self.refusal: Refused | None = None
        self.usual_season: str | None = None
        """The open season that has most of the games already."""
        self.import_id: str | None = None
        """Set once it is stored, if there was anything to store."""
        self._session, self._season_name, self._decisions = session, season_name, decisions
        self._seasons = {season.id: season for season in session.scalars(select(Season))}
        self._season_id = season.id if (season := season_called(session, season_name)) else ""
        self._ranking = Ranking(**season.ranking) if season else Ranking()
        self._called_the_same = remembered(session, SAME_GAMES)
        self._taken, self._known = set(session.scalars(select(Game.id))), known_games(session)
        imports = select(Change.id, Change.undo).where(Change.kind == "import", ~Change.undone)
        self._imports = {key: undo for key, undo in session.execute(imports) if undo}
        # A game that has been moved to another season is still in this one's old files.
        moves = select(Change.game_id).where(Change.kind == "move")
        moved = set(session.scalars(moves.where(Change.undo["season_id"].as_string() == self._season_id)))
        for old in self._known:
            came_to = self._imports.get(old.import_id or "", {}).get("season")
            old.elsewhere = self._season_id not in (old.season_id, came_to) and old.id not in moved
        self._unplayed = all(old.binned or old.elsewhere for old in self._known)

    def having(self, *verdicts: Verdict) -> list[Step]:
        return [step for step in self.steps if step.verdict in verdicts]

    @property
    def changed(self) -> list[Step]:
        return [step for step in self.steps if step.question]

    @property
    def seated(self) -> set[str]:
        """The ids of the players in the games that are to be stored."""
        return {player for step in self.having("new", "correction") for player in chain(*step.players)}

    @property
    def new_players(self) -> dict[str, str]:
        """By id. A name whose games are all there already makes nobody."""
        seated = self.seated
        return {one.player_id: one.player for one in self.matches if one.new and one.player_id in seated}

    @property
    def unsure_names(self) -> list[Match]:
        """Those that would make a new player, though they look like another and nobody has said so."""
        new = self.new_players
        return [one for one in self.matches if one.likely and not one.chosen and one.player_id in new]

    def fill(self, sources: Sequence[Source]) -> None:
        with within("The season", "season"):
            tidy_name(self._season_name)
        if season := self._seasons.get(self._season_id):
            with within("", "season"):
                require_open(season)
        for source in sources:
            with within(label := source.name if sources[1:] else ""):
                warnings = [*source.warnings, *self._add(source), *self._take_settings(source)]
            self.warnings += [f"{label}: {warning}" if label else warning for warning in warnings]

    def _add(self, source: Source) -> Iterator[str]:
        """Adds the file's steps to the plan and its new games to those known, and yields warnings."""
        if source.refusal:
            raise source.refusal
        self.book.settle(source, self._known)
        id_of = cache(lambda name: self.book.matches[name_key(name)].player_id)
        steps = [Step(game, [list(map(id_of, side)) for side in game.record.sides]) for game in source.games]
        games = [arriving(game.record, id_of, game.score) for game in source.games]
        titled = [key for key, one in self._imports.items() if one["title"] == source.name]
        duplicates = find_duplicates(self._session, games, self._known, titled if source.reading else ())
        for step, duplicate in zip(steps, duplicates, strict=True):
            if duplicate:
                yield from self._judge(step, duplicate)
            if step.verdict in ("new", "correction"):
                self.book.require_different(step.game)
        yield from self._remarks(steps)
        for game, step in zip(games, steps, strict=True):
            if step.verdict == "new" or step.replaces:
                # An id that a scorekeeper gave is kept, so that two copies agree on it. "1" is too weak.
                kept = game.id if _OUR_ID.fullmatch(game.id) and game.id not in self._taken else new_id()
                game.id, game.season_id, step.game_id = kept, self._season_id, kept
                self._taken.add(kept)
                self._known.append(game)
        self.steps += steps
        homes = Counter(self._seasons.get(one.matches[0].season_id) for one in duplicates if one)
        self.usual_season = next((s.name for s, _ in homes.most_common(1) if s and not s.closed), None)

    def _judge(self, step: Step, duplicate: Duplicate) -> Iterator[str]:
        step.duplicate, step.verdict, step.game_id = duplicate, "there", duplicate.matches[0].id
        game = step.game
        question = fingerprint(repr((step.game_id, step.identity["date"], game.names, game.score.totals)))
        if duplicate.certain or question in self._called_the_same:
            return
        step.question, step.can_correct = question, duplicate.can_correct
        step.beside = [duplicate.game.in_words(self.book.names)]
        for old in duplicate.matches:
            season = self._seasons.get(old.season_id)
            where = f", in {season.name}" if season and season.id != self._season_id else ""
            step.beside.append(old.in_words(self.book.names) + where)
            step.can_correct &= not (season and season.closed)
        answer = self._decisions.changed.get(question) or self._decisions.every_changed
        if answer == "correction" and not step.can_correct:
            yield f"{game.place}: This can't correct {step.beside[1]}, which stays as it is."
        else:
            step.verdict = _VERDICTS.get(answer, "undecided")
        if step.verdict == "correction" and not duplicate.same_shape:
            step.replaces = [old.id for old in duplicate.matches]

    def _remarks(self, steps: list[Step]) -> Iterator[str]:
        matched = {old: step for step in steps if step.duplicate for old in step.duplicate.matches}
        # A saved season repeats the games of every sheet, and lacks none but by its age.
        repeated = Counter(old.import_id for old, step in matched.items() if not step.game.record.id)
        brought = Counter(old.import_id for old in self._known if not old.binned)
        # A sheet that shares only a few games with an earlier one is another sheet.
        imports = {each for each, count in repeated.items() if each and 2 * count >= brought[each]}
        counting = (old for old in self._known if old.season_id == self._season_id and not old.binned)
        gone = (
            "This game came with an earlier form of the file, and is no longer in it: "
            f"{old.in_words(self.book.names)}. It still counts, unless you put it in the bin."
            for old in counting
            if old.import_id in imports and old not in matched
        )
        kept = (
            f"{step.game.place}: A correction leaves this game's {listed(keeps)} as set here. "
            "To change that, open the game itself."
            for step in steps
            if step.duplicate and step.can_correct and step.verdict in ("undecided", "correction")
            if step.duplicate.same_shape and (keeps := sorted(step.duplicate.correction()[1]))
        )
        last_day = last_day_for_scores()
        future = (
            f"{step.game.place}: {day(date)} has not come yet. Check the day, the month and the year."
            for step in steps
            if (date := step.game.record.date) and date > last_day and step.verdict != "there"
        )
        for warnings in (gone, kept, future):
            yield from islice(warnings, _MOST_OF_A_KIND)
            if more := sum(1 for _ in warnings):
                yield f"The same goes for {counted(more, 'more game')}."
        left = [old for old, step in matched.items() if step.verdict == "there"]
        if binned := sum(old.binned for old in left):
            yield f"In the bin, and left there: {counted(binned, 'game')} that came in before."
        if away := sum(old.season_id != self._season_id and not old.binned for old in left):
            yield f"In another season, and left there: {counted(away, 'game')} that came in before."

    def _take_settings(self, source: Source) -> Iterator[str]:
        """A saved season's guests, teams and ranking are taken only where this club has not settled them itself."""
        settings, ours = source.reading.settings if source.reading else SeasonSettings(), self._ranking
        if (theirs := settings.ranking or ours) != ours and self._unplayed and ours == Ranking():
            self.ranking = theirs
        elif theirs != ours:
            yield f"This season keeps its own ranking, so the standings may differ. The file's is: {theirs.in_words()}"
        self.guests |= (guests := {match.player_id for match in self.matches if match.key in settings.guests})
        newcomers = self.new_players
        new = {match.key: match.player_id for match in self.matches if match.player_id in newcomers}
        taken = set(map(name_key, team_names(self._session).values()))
        for players, name in settings.teams.items():
            ids = sorted({new[key] for key in players if key in new})
            if len(ids) == len(players) == 2 and name_key(name) not in taken:
                self.teams[name] = ids
        members = select(Player.name).where(~Player.guest, Player.id.in_(guests))
        if names := sorted(self._session.scalars(members)):
            yield f"A guest in the file, but a member here, and so ranked: {a_few(names)}."

    def undecided_game(self) -> Undecided | None:
        if not (undecided := self.having("undecided")):
            return None
        (new, *stored), place = undecided[0].beside, undecided[0].game.place
        more = f" {counted(len(undecided), 'game')} in all are like this." if undecided[1:] else ""
        like = f"{place}: This game ({new}) is like what is here already ({'; '.join(stored)}).{more}"
        return Undecided(f"{like} Is it the same game, a correction, or another game?")

    def undecided_name(self, sources: Sequence[Source]) -> Undecided | None:
        asking = self._decisions.near_names
        unsure = self.unsure_names if asking == "ask" or not (asking or self._unplayed) else []
        if unsure and not asking:
            # Only those in games that would be here already, if each name were the one that it looks like.
            names = {**self._decisions.names, **{match.key: match.likely[0] for match in unsure}}
            assuming = replace(self._decisions, names=names, near_names="new")
            steps = zip(self.steps, plan_import(sources, self._season_name, assuming).steps, strict=False)
            hidden = (now.game for now, then in steps if then.duplicate and not now.duplicate)
            keys = {key for game in hidden for key in chain(*game.names)}
            unsure = [match for match in unsure if match.key in keys]
        if not unsure:
            return None
        name, likely = unsure[0].written, unsure[0].likely
        question = f"Is {quoted(name)} a new player, or the same as {listed(likely, 'or')}?"
        return Undecided(question, ("player", name, likely[0]))
