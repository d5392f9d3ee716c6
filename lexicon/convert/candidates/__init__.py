"""The generators of candidates."""
