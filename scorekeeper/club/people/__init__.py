"""The club's players: finding, adding, changing and merging them."""
