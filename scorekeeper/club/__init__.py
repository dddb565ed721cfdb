"""What a person can do, one function and one transaction each, and queries that return plain values."""
