"""Edit text as it is seen, and carry the edits over to the text as it is stored."""

import re
from bisect import bisect_left, bisect_right

from lexicon.script.hanja import ANY_HANJA, INVISIBLE, SELECTOR, SELECTORS
from lexicon.script.replacements import Edit

ANY_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_SELECTORS = re.compile(f"[{SELECTORS}]*")


def carried_over(text: str, edits: list[Edit]) -> list[Edit]:
    """Edits of the text less its invisible characters, as edits of the text itself.

    An invisible character keeps its place in a word. A selector goes with its Hanja.
    """
    # For each invisible character, how many visible ones stand before it.
    places = [found.start() - nth for nth, found in enumerate(ANY_INVISIBLE.finditer(text))]
    moved = []
    for start, end, replacement in edits:
        first = start + bisect_right(places, start)
        last = end + bisect_left(places, end)
        if selectors := _SELECTORS.match(text, last):
            last = selectors.end()
        if last - first > end - start == len(replacement):
            replacement = _interleaved(text[first:last], replacement)
        moved.append((first, last, replacement))
    return moved


def _interleaved(written: str, replacement: str) -> str:
    """The replacement, with the written text's invisible characters where they were."""
    rest = iter(replacement)
    result = [""]
    for char in written:
        if not ANY_INVISIBLE.match(char):
            result.append(next(rest))
        elif not SELECTOR.match(char) or ANY_HANJA.match(result[-1]):
            result.append(char)
    return "".join(result)
