"""Settles which player each name in a file stands for. A likeness is only ever suggested."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain

from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import remembered
from scorekeeper.club.records.known_games import KnownGame, imported_mark, mark_of
from scorekeeper.club.records.roster import Roster, every_name
from scorekeeper.club.transfer.importing.sources import Source
from scorekeeper.exchange.scored_game import ScoredGame
from scorekeeper.game.names import name_key, tidy_name, tidy_text
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.words import ended
from scorekeeper.league.near_names import near_duplicates
from scorekeeper.store.models import Player, new_id

NAMES = "name in a file"
"""The topic under which an import remembers whom a name was said to mean."""
_MOST_SUGGESTIONS = 4


@dataclass
class Match:
    """A name as the file writes it, the player whom it is taken to mean, and others that are `likely` too."""

    key: str
    written: str
    player_id: str
    player: str
    new: bool
    chosen: bool
    likely: list[str] = field(default_factory=list)

    @property
    def renamed(self) -> bool:
        return self.key != name_key(self.player)


class NameBook:
    """`chosen` holds a player's name for a name key. A name that nobody has makes a new player."""

    def __init__(self, session: Session, chosen: Mapping[str, str]) -> None:
        self._roster, self._chosen = Roster(session), chosen
        self._new_ids: dict[str, str] = defaultdict(new_id)
        self.remembered, self.names = remembered(session, NAMES), every_name(session)
        self.matches: dict[str, Match] = {}

    def settle(self, source: Source, known: Iterable[KnownGame]) -> None:
        as_before = _as_before(source, known)
        for key, written in source.spellings.items():
            if key not in self.matches:
                self.matches[key] = match = self._match(key, written, as_before)
                self.names.setdefault(match.player_id, match.player)
        for key, match in self.matches.items():
            with within(match.written, "names", key):
                tidy_name(match.player)

    def _match(self, key: str, written: str, as_before: Mapping[str, str]) -> Match:
        if key in self._chosen:
            name = tidy_text(self._chosen[key])
            player = self._roster.find(name, former=name_key(name) != key)
        else:
            name = written
            player = (
                self._by_id(as_before.get(key, ""))
                or self._roster.find(name, former=False)
                or self._by_id(self.remembered.get(key, ""))
                or self._roster.find(name)
                or self._roster.find(" ".join(reversed(name.split(",", 1))), former=False)
            )
        player_id, name = (player.id, player.name) if player else (self._new_ids[name_key(name)], name)
        return Match(key, written, player_id, name, not player, key in self._chosen)

    def _by_id(self, player_id: str) -> Player | None:
        return self._roster.by_id(player_id) if player_id in self.names else None

    def require_different(self, game: ScoredGame) -> None:
        seated: dict[str, Match] = {}
        for match in map(self.matches.__getitem__, chain(*game.names)):
            if (other := seated.setdefault(match.player_id, match)) is not match:
                both = f"{quoted(other.written)} and {quoted(match.written)} are both in this game"
                path = "names", (match if match.renamed else other).key
                raise Refused(f"{game.place}: {both}, so they can't both be {ended(match.player)}", path)

    def suggest(self, games: Iterable[ScoredGame]) -> None:
        """For each name that the club lacks, those that look like it and never share a game with it."""
        open_ones = (match for match in self.matches.values() if match.new or match.chosen)
        unknown = {one.key: one for one in open_ones if not self._roster.find(one.written, former=False)}
        club = {name_key(name): name for name in self._roster.names().values()}
        names = club | {key: match.written for key, match in unknown.items()}
        played, met = Counter[str](), defaultdict[str, set[str]](set)
        for game in games:
            played.update(table := list(chain(*game.names)))
            for key in table:
                met[key].update(table)
        for match in unknown.values():
            match.likely = [player.name for player in self._roster.once_named(match.written)]
        for pair in near_duplicates(names) if unknown else ():
            # Of two new names, the rarer is the likelier slip.
            rare, usual = sorted(pair, key=lambda key: (key in club, played[key]))
            if rare in unknown and usual not in met[rare] and names[usual] not in unknown[rare].likely:
                unknown[rare].likely = [*unknown[rare].likely, names[usual]][:_MOST_SUGGESTIONS]


def _as_before(source: Source, known: Iterable[KnownGame]) -> dict[str, str]:
    """Whom the file's names meant when its games came in before, whatever those players are called now."""
    noted = (old.import_identity for old in known if old.import_identity and old.import_identity.get("names"))
    before = {imported_mark(identity, {}, "names").result: identity for identity in noted}
    players: dict[str, str] = {}
    for game in source.games if before else ():
        if identity := before.get(mark_of(game.record.date, game.names, game.score.totals).result):
            players.update(zip(chain(*identity["names"]), chain(*identity["sides"]), strict=False))
    return players
