"""Rule files, game files and spreadsheets: bytes in, values out, and back."""
