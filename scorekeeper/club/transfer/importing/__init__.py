"""Brings games in from files: all or nothing, only what is new, and undoable as a whole."""

from scorekeeper.club.transfer.importing.storing import import_games as import_games
