"""Candidate spans, scorers, span selection and evaluation."""
