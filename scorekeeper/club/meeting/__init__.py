"""A meeting in the hall: who came, who sits where, and when time is up."""
