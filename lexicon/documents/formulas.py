"""What makes a spreadsheet run a cell of text."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
