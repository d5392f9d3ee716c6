"""Cut a run of Hanja into known words, personal names and single characters."""

from lexicon.reading.model import ReadingModel
from lexicon.script.numerals import quantities

LONGEST_SEGMENT = 6
NAME = -1
SINGLE = -2

Segment = tuple[int, int, int]
"""Start, end and kind: the word's attestation, or `NAME` or `SINGLE`."""

_WORD_COSTS = (11.5, 10.5, 9.0, 7.5, 7.5)  # by attestation
_SINGLE_COST = 8.0
_SURNAME_COST = 3.5
_UNSEEN_IN_NAMES = 9.0


def name_cost(model: ReadingModel, given_name: str) -> float:
    """How unlike a given name two characters are."""
    cost = model.name_costs.get
    return (cost(given_name[0], _UNSEEN_IN_NAMES) + cost(given_name[1], _UNSEEN_IN_NAMES)) * 0.7


def segment(model: ReadingModel, run: str) -> tuple[list[Segment], float]:
    """The cheapest cutting and its cost, in time linear in the run.

    The whole run is never a segment. A known word thus looks as an unseen one would, which is
    what lets the reading model learn from known words.
    """
    size = len(run)
    word_at, surnames = model.words.get, model.surnames
    longest = min(LONGEST_SEGMENT, size - 1)
    costs = [0.0] * (size + 1)
    first_segments: list[Segment] = [(0, 0, SINGLE)] * size
    for start in range(size - 1, -1, -1):
        best, first = costs[start + 1] + _SINGLE_COST, (start, start + 1, SINGLE)
        for end in range(start + 2, min(start + longest, size) + 1):
            word = word_at(run[start:end])
            if word and (cost := costs[end] + _WORD_COSTS[word[1]]) < best:
                best, first = cost, (start, end, word[1])
        if start + 3 <= size and run[start] in surnames:
            cost = costs[start + 3] + _SURNAME_COST + name_cost(model, run[start + 1 : start + 3])
            if cost < best:
                best, first = cost, (start, start + 3, NAME)
        costs[start], first_segments[start] = best, first
    path, start = [], 0
    while start < size:
        path.append(first_segments[start])
        start = first_segments[start][1]
    return path, costs[0]


def word_ends(model: ReadingModel, run: str) -> list[int]:
    """Where each word of a unified run ends: 發電所|建設.

    A lone character may belong to either neighbour, so it keeps both in one word.
    """
    if len(run) < 4 or run in model.words:
        return [len(run)]
    numbers = [(start, end) for start, end in quantities(run) if end - start > 1]
    inside_numbers = {at for start, end in numbers for at in range(start + 1, end)}
    segments = segment(model, run)[0]
    cuts = {at for start, end, kind in segments if kind != SINGLE for at in (start, end)}
    edges = sorted({0, len(run), *(cuts - inside_numbers)})
    return [
        *(
            at
            for previous, at, following in zip(edges, edges[1:], edges[2:])
            if at - previous > 1 and following - at > 1
        ),
        len(run),
    ]
