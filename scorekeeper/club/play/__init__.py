"""Games at the table: their rounds, corrections and history."""
