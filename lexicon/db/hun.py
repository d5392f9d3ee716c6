"""The 훈음 of a store's characters."""

from bisect import bisect_left

HUN_TEXT = "SELECT group_concat(character || syllable || hun, char(30)) FROM hun"
"""The whole table, in its order, as one text."""
_SEPARATOR = chr(30)
_LAST_CHARACTER = "\U0010ffff"


class HunTable(dict[str, str]):
    """Under a character and its syllable (`技기`): its 훈음, else another, else the syllable.

    Candidates outlive their store, so the table must be in memory. One text is ready in a third of
    the time that a row for each character would take.
    """

    def __init__(self, text: str) -> None:
        self._lines = text.split(_SEPARATOR)

    def __missing__(self, key: str) -> str:
        character, syllable = key[0], key[1]
        start, end = (bisect_left(self._lines, character + rest) for rest in ("", _LAST_CHARACTER))
        names = {line[:2]: line[2:] for line in self._lines[start:end]}
        self[key] = hun = names.get(key) or next(reversed(names.values()), syllable)
        return hun
