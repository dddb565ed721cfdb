"""Games at the table: their rules, rounds, corrections and history."""
