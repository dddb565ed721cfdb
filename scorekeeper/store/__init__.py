"""Models, migrations and backups. It may sum cached totals, but never scores."""
