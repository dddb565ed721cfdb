"""One module for each group of pages. Their addresses are in `routes.py`."""
