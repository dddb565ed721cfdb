"""The tables. They hold what was entered and cached totals, and do no arithmetic."""

from scorekeeper.store.models.access import Device, Link
from scorekeeper.store.models.base import Base, new_id, now
from scorekeeper.store.models.club import Change, Remembered, Setting, Stamp
from scorekeeper.store.models.drafts import Draft, DraftSender
from scorekeeper.store.models.games import Game, RoundVersion, Seat, Side
from scorekeeper.store.models.players import PartnerWish, Player
from scorekeeper.store.models.rules import RuleSet, RuleVersion
from scorekeeper.store.models.seasons import Attendance, Meeting, Season

__all__ = [
    "Attendance",
    "Base",
    "Change",
    "Device",
    "Draft",
    "DraftSender",
    "Game",
    "Link",
    "Meeting",
    "PartnerWish",
    "Player",
    "Remembered",
    "RoundVersion",
    "RuleSet",
    "RuleVersion",
    "Season",
    "Seat",
    "Setting",
    "Side",
    "Stamp",
    "new_id",
    "now",
]
