"""Examples, splits and fitting."""
