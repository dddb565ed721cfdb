"""Seats a meeting so that partners and opponents repeat as little as possible over the season."""

from scorekeeper.league.seating.seats import seat_latecomer, seat_players

__all__ = ["seat_latecomer", "seat_players"]
