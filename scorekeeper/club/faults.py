"""The store's faults, for pages and commands, which don't import the store."""

from scorekeeper.store.faults import StorageFault

__all__ = ["StorageFault"]
