"""One module for each group of pages. The app registers the `blueprint` of every module here."""
