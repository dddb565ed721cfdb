"""Spreadsheets: games from the sheets that clubs keep, and a season saved as one."""
