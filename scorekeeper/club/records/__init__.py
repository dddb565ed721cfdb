"""What every other part of the club stands on."""
