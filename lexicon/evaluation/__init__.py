"""Gold text, measures and leaks."""
