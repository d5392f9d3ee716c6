"""One module for each stage of the build: tables in, and a table out."""
