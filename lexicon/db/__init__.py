"""The schema, the writer and the reader. All SQL lives here."""
