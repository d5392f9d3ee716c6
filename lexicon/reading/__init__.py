"""Reading Hanja as Hangul: the reader, its model, alignment and validation."""
