"""Scores coming in and going out: importing, exporting, and merging two copies."""
