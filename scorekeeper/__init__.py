"""A score-keeper for the card game Hand and Foot."""
