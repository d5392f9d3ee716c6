"""Let another scorer choose the spellings. The model still says where the Hanja words are."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import isclose, log, prod
from operator import attrgetter

from msgspec.structs import replace

from lexicon.convert.conversion import DIGITS, Choice, Option
from lexicon.convert.scorers.question import Question
from lexicon.convert.spans import Span

_UNLISTED = 1e-5  # the model's probability for a candidate that is none of a word's options
_START = attrgetter("start")

Asked = list[tuple[Choice, list[Span]]]


def is_given(word: Choice) -> bool:
    """Whether the spelling is the glossary's or the document's own, and not the model's."""
    return word.candidates[0].origin in ("glossary", "gloss")


def spans_to_ask(words: Sequence[Choice], spans: Sequence[Span]) -> Asked:
    """A text's words, each with the spans to ask a scorer about. `spans` are by start."""
    return [(word, [] if is_given(word) else _spans_inside(word, spans)) for word in words]


def rescored(asked: Asked, answers: Iterator[Sequence[float]]) -> list[Choice]:
    """The words as a scorer spells them. An answer is taken for each span in turn."""
    return [_respelt(word, [(span, next(answers)) for span in inside]) for word, inside in asked]


def _spans_inside(word: Choice, spans: Sequence[Span]) -> list[Span]:
    """The longest spans inside a word that offer what the model has."""
    inside = spans[
        bisect_left(spans, word.start, key=_START) : bisect_left(spans, word.end, key=_START)
    ]
    chosen: list[Span] = []
    for span in sorted(inside, key=lambda span: span.start - span.end):
        spelling = _part(word, word.hanja, span)
        if (
            span.end <= word.end
            and any(offer.hanja == spelling for offer in span.candidates)
            and all(span.end <= other.start or other.end <= span.start for other in chosen)
        ):
            chosen.append(span)
    return sorted(chosen, key=_START)


def _part(word: Choice, spelling: str, span: Span) -> str:
    return spelling[span.start - word.start : span.end - word.start]


def question(text: str, word: Choice, span: Span, historical: bool) -> Question:
    """The question about one span of a word, with the model's own opinion in it."""
    scores = tuple(map(log, _models_shares(word, span)))
    return Question(text, span.start, span.end, span.candidates, historical, scores)


def _models_shares(word: Choice, span: Span) -> list[float]:
    chances = dict.fromkeys((offer.hanja for offer in span.candidates), _UNLISTED)
    for option in word.candidates:
        if (spelling := _part(word, option.hanja, span)) in chances:
            chances[spelling] += option.probability
    total = sum(chances.values())
    return [chances[offer.hanja] / total for offer in span.candidates]


def _agrees(word: Choice, span: Span, shares: Sequence[float]) -> bool:
    return all(map(isclose, shares, _models_shares(word, span)))


def _respelt(word: Choice, answered: Sequence[tuple[Span, Sequence[float]]]) -> Choice:
    """The word with its chance of being in Hanja shared out as the answers say."""
    if all(_agrees(word, span, shares) for span, shares in answered):
        return word  # whose probabilities, over all its spans at once, are the more exact
    hanja = word.hanja
    for span, shares in answered:
        hanja = _with_part(word, hanja, span, span.candidates[shares.index(max(shares))].hanja)
    in_hanja = min(sum(option.probability for option in word.candidates), 1)
    best_shares = [max(shares) for _, shares in answered]
    options = {}
    for number, (span, shares) in enumerate(answered):
        others = in_hanja * prod(best_shares[:number] + best_shares[number + 1 :])
        is_whole = (span.start, span.end) == (word.start, word.end)
        for offer, share in zip(span.candidates, shares):
            spelling = _with_part(word, hanja, span, offer.hanja)
            origin = offer.origin if is_whole else "compound"
            options[spelling] = Option(spelling, round(others * share, DIGITS), origin)
    best = options.pop(hanja)
    rest = sorted(options.values(), key=lambda option: -option.probability)
    return replace(word, hanja=hanja, probability=best.probability, candidates=(best, *rest))


def _with_part(word: Choice, spelling: str, span: Span, part: str) -> str:
    part = part if len(part) == span.end - span.start else _part(word, spelling, span)
    return spelling[: span.start - word.start] + part + spelling[span.end - word.start :]
