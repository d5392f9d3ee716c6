"""One module for each kind of dictionary."""
