"""Standings, honours and seating. Pure, and the only room that ranks."""
