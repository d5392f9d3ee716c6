"""Ways into the lexicon other than a whole word: patterns, meanings, lines of text, doubts."""
