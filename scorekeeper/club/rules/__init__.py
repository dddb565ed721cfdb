"""House rules: keeping rule sets, and scoring games again under other rules."""
