"""Settles which player each name in a file stands for. A likeness is only ever suggested."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import remembered
from scorekeeper.club.records.roster import Roster
from scorekeeper.club.transfer.importing.memory import NAMES
from scorekeeper.club.transfer.importing.sources import Source
from scorekeeper.game.names import name_key, tidy_name, tidy_text
from scorekeeper.game.refusal import within
from scorekeeper.league.near_names import near_duplicates
from scorekeeper.store.models import Player, new_id

_MOST_SUGGESTIONS = 4


@dataclass
class Match:
    """A name as the file writes it, and the player whom it is taken to mean."""

    written: str
    player_id: str
    player: str
    new: bool
    chosen: bool
    likely: list[str] = field(default_factory=list)
    """Other names that may be the same person."""

    @property
    def key(self) -> str:
        return name_key(self.written)

    @property
    def renamed(self) -> bool:
        return self.key != name_key(self.player)


class NameBook:
    """`chosen` holds a player's name for a name key. A name that nobody has makes a new player."""

    def __init__(self, session: Session, chosen: Mapping[str, str]) -> None:
        self._roster, self._chosen = Roster(session), chosen
        self._ids = set(session.scalars(select(Player.id)))
        self._remembered = remembered(session, NAMES)
        self._new_ids: dict[str, str] = defaultdict(new_id)
        self.matches: dict[str, Match] = {}

    def settle(self, spellings: Mapping[str, str], as_before: Mapping[str, str]) -> dict[str, str]:
        """The player's id for each name key. `as_before` is what they meant when this file came in before."""
        for key, written in spellings.items():
            if key not in self.matches:
                self.matches[key] = self._match(key, written, as_before)
        for key, written in spellings.items():
            with within(written, "names", key):
                tidy_name(self.matches[key].player)
        return {key: self.matches[key].player_id for key in spellings}

    def _match(self, key: str, written: str, as_before: Mapping[str, str]) -> Match:
        if key in self._chosen:
            name = tidy_text(self._chosen[key])
            player = self._roster.find(name, former=name_key(name) != key)
        else:
            name = written
            player = (
                self._by_id(as_before.get(key))
                or self._roster.find(name, former=False)
                or self._by_id(self._remembered.get(key))
                or self._roster.find(name)
                or self._roster.find(" ".join(reversed(name.split(",", 1))), former=False)
            )
        player_id = player.id if player else self._new_ids[name_key(name)]
        return Match(written, player_id, player.name if player else name, not player, key in self._chosen)

    def _by_id(self, player_id: str | None) -> Player | None:
        return self._roster.by_id(player_id) if player_id and player_id in self._ids else None

    def name_of(self, player_id: str) -> str:
        player = self._by_id(player_id)
        return (
            player.name
            if player
            else next((m.player for m in self.matches.values() if m.player_id == player_id), "someone")
        )

    def to_remember(self) -> dict[str, str]:
        """The choices that the roster alone would not give next time, and that are not yet remembered."""
        return {
            key: match.player_id
            for key, match in self.matches.items()
            if match.chosen and match.renamed and self._remembered.get(key) != match.player_id
        }

    def suggest(self, sources: Iterable[Source]) -> None:
        """For each name that the club lacks, those that look like it and never share a game with it."""
        unknown = {
            key: match
            for key, match in self.matches.items()
            if (match.new or match.chosen) and not self._roster.find(match.written, former=False)
        }
        if not unknown:
            return
        club = {name_key(name): name for name in self._roster.names().values()}
        names = club | {key: match.written for key, match in unknown.items()}
        games: Counter[str] = Counter()
        met: dict[str, set[str]] = defaultdict(set)
        for game in (game for source in sources for game in source.games):
            games.update(table := [key for side in game.names for key in side])
            for key in table:
                met[key].update(table)
        for match in unknown.values():
            match.likely += [player.name for player in self._roster.once_named(match.written)]
        for pair in near_duplicates(names):
            # Of two new names, the rarer is the likelier slip.
            rare, usual = sorted(pair, key=lambda key: (key in club, games[key]))
            if rare in unknown and usual not in met[rare] and names[usual] not in unknown[rare].likely:
                unknown[rare].likely.append(names[usual])
        for match in unknown.values():
            del match.likely[_MOST_SUGGESTIONS:]
