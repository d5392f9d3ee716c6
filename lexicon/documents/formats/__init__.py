"""One module a format. Each decides what is prose."""
