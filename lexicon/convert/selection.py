"""Choose spans that do not overlap."""

from bisect import bisect_right
from collections.abc import Sequence


def select(spans: Sequence[tuple[int, int, float]], tau: float) -> list[int]:
    """The indices, in text order, of the (start, end, p) that maximise Σ length × (p − τ)."""
    order = sorted((end, start, at) for at, (start, end, p) in enumerate(spans) if p > tau)
    ends = [end for end, _, _ in order]
    best, taken = [0.0], [0]
    for end, start, at in order:
        before = bisect_right(ends, start)
        gain = best[before] + (end - start) * (spans[at][2] - tau)
        taken.append(before if gain > best[-1] else -1)
        best.append(max(gain, best[-1]))
    chosen, step = [], len(order)
    while step:
        if taken[step] < 0:
            step -= 1
        else:
            chosen.append(order[step - 1][2])
            step = taken[step]
    return chosen[::-1]
