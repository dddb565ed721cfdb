"""Cards, rules, scoring, questions and melds. Pure: no Flask, database or I/O."""
