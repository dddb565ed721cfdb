"""A meeting played on paper: the kit printed before it, and the sheets typed in after it."""
