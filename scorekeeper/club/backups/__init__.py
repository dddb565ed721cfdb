"""Never losing a score: backups, the club's export, restoring and checking."""
