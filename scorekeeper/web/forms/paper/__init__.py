"""The forms of a club on paper: the kit to print, and the grid that takes the sheets."""
