"""Pages, forms and access."""
