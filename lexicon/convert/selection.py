"""Choose spans that do not overlap."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from lexicon.convert.conversion import Choice, Option
from lexicon.convert.spans import Span

COMPLETING = 0.5
"""A span with this part of τ from the gate may still complete the words chosen inside it."""


class Scored(Struct, gc=False):
    """A span, the gate's probability, and the scorer's for each candidate."""

    span: Span
    chance: float
    shares: list[float]


def choose(scored: list[Scored], tau: float) -> list[Choice]:
    """The conversions of one text, from its spans by start and then end."""
    odds = [(one.span.start, one.span.end, one.chance * max(one.shares)) for one in scored]
    choices = [_choice(scored[at]) for at in select(odds, tau)]
    if not choices:
        return choices
    owners = {at: choice for choice in choices for at in range(choice.start, choice.end)}
    for one in sorted(scored, key=lambda one: one.span.end - one.span.start):
        if len(one.span.form) > 2 and (whole := _completed(one, owners, tau)):
            owners.update(dict.fromkeys(range(whole.start, whole.end), whole))
    return [choice for at, choice in sorted(owners.items()) if at == choice.start]


def _completed(one: Scored, owners: dict[int, Choice], tau: float) -> Choice | None:
    """The longer span, if it is likely once the words chosen in it are given: 細菌학 → 細菌學."""
    span = one.span
    parts = [owners.get(at) for at in range(span.start, span.end)]
    if all(parts) or not any(parts):
        return None
    inner = {part.start: part for part in parts if part}.values()
    if any(part.start < span.start or part.end > span.end for part in inner):
        return None
    shares = [
        share * all(offer.hanja.startswith(p.hanja, p.start - span.start) for p in inner)
        for offer, share in zip(span.candidates, one.shares)
    ]
    surest = min(part.probability for part in inner)
    if not any(shares) or min(one.chance / surest, 1) * max(shares) / sum(shares) <= tau:
        return None
    shares = [share / sum(shares) for share in shares]
    return _choice(Scored(span, min(one.chance, surest), shares))


def _choice(one: Scored) -> Choice:
    span, chance = one.span, one.chance
    options = [
        Option(offer.hanja, round(chance * share, 4), offer.origin)
        for offer, share in zip(span.candidates, one.shares)
    ]
    if len(options) > 1:
        options.sort(key=lambda option: -option.probability)
    hanja, probability = options[0].hanja, options[0].probability
    return Choice(span.start, span.end, span.form, hanja, probability, span.sino_prior, (*options,))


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
