"""Candidate tables, tensors, training records and files for other programs."""
