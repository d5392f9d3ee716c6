"""One module for each kind of running text."""
