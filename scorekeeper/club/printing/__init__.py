"""Gathers the values for each printed sheet."""
