"""Seats a meeting so that partners and opponents repeat as little as possible over the season."""
