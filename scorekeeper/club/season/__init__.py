"""Seasons, and what their games come to: standings, honors and the printed pack."""
