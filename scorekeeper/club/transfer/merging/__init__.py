"""Adds another copy's games to this club, as when a stand-in hands the scores back."""
