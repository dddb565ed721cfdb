"""Standings, honors and seating. Pure, and the only room that ranks."""
