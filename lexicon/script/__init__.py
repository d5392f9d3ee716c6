"""Hangul and Hanja: character classes, sound rules, reading and alignment. No I/O."""
