"""The scorers, which share a span's probability among its candidates."""
