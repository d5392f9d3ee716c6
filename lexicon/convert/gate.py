"""Whether to convert a span at all: how likely it is that one of its candidates is right."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from math import exp, log2

from lexicon.convert.boundaries import NOUNS, TAIL
from lexicon.convert.candidates.offers import Offer, Offers
from lexicon.convert.spans import Span
from lexicon.rules import rules
from lexicon.script.hangul import HANGUL, is_syllable

_HOMOGRAPHS = frozenset(rules("homographs")["native"] + rules("homographs")["loanword"])
_BOUND = frozenset(rules("homographs")["bound"])
_SYLLABLES = re.compile(f"[{HANGUL}]+")
_ZERO = repeat(0.0)
# A prior from fewer sightings than this does not overrule a dictionary or a gloss: 갑자, 함안군.
_ENOUGH_SIGHTINGS = 30


def _size(count: float) -> int:
    return min(int(log2(count + 1)), 9)


class Gate:
    """A logistic model over the sino prior, the other evidence for a form, and its neighbours."""

    def __init__(self, offers: Offers, weights: dict[str, float], historical: bool) -> None:
        self._offers, self._weight, self._historical = offers, weights.get, historical
        self._never_today = lru_cache(1 << 16)(self._not_sino_today)
        self._own = lru_cache(1 << 16)(self._own_score)
        self._around = lru_cache(1 << 16)(self._around_score)

    def shuts_out(self, text: str, span: Span, least_prior: float) -> bool:
        """Whether a rule, and not the model, leaves the span in Hangul."""
        if not self._historical and (
            self._never_today(span.form) or _inside_a_word(text, span) or _more_than_a_word(span)
        ):
            return True
        if span.sino_prior is None or span.sino_prior >= least_prior:
            return False
        entry = self._offers.entry(span.form)
        if entry is None or entry.n_hangul >= _ENOUGH_SIGHTINGS:
            return True
        return not any(c.listed or c.glossed for c in entry.candidates)

    def _not_sino_today(self, form: str) -> bool:
        """A listed homograph, or a loanword that only looks like a northern spelling: 로망 老妄."""
        entry = self._offers.entry(form)
        dated = entry is not None and entry.candidates[0].verdict in ("northern", "period")
        return dated or form in _HOMOGRAPHS

    def probabilities(self, text: str, spans: list[Span]) -> list[float]:
        """For each span, the chance that it is in Hanja and that its spelling is on offer."""
        own, around, style = self._own, self._around, self._style(text, spans)
        return [
            1
            / (
                1
                + exp(-own(s.form, s.tags, s.candidates[0]) - around(*_neighbours(text, s), style))
            )
            for s in spans
        ]

    def features(self, text: str, spans: list[Span]) -> list[list[str]]:
        """All that `probabilities` weighs, for fitting."""
        style = self._style(text, spans)
        return [
            [
                *self._own_features(span.form, span.tags, span.candidates[0]),
                *_around_features(*_neighbours(text, span), style),
            ]
            for span in spans
        ]

    def _style(self, text: str, spans: list[Span]) -> str:
        """Old writers used fewer Hanja in stories and speech, where there are fewer to use."""
        if not self._historical:
            return ""
        covered = reached = 0
        for span in spans:
            if span.end > reached and (span.sino_prior or 0) > 0.7:
                covered += span.end - max(reached, span.start)
                reached = span.end
        return f"{min(covered * 16 // (len(text) + 8), 8)}{'「' in text}"

    def _own_score(self, form: str, tags: str, first: Offer) -> float:
        return sum(map(self._weight, self._own_features(form, tags, first), _ZERO))

    def _around_score(self, *neighbours: str) -> float:
        return sum(map(self._weight, _around_features(*neighbours), _ZERO))

    def _own_features(self, form: str, tags: str, first: Offer) -> Iterator[str]:
        size, parts = min(len(form), 5), tags.split("+")
        known = first.origin == "lexicon"
        shape = tags if len(parts) == 1 else f"{min(len(parts), 3)}{'~' in tags}"
        yield from (f"{first.origin}{size}", f"{first.origin}{shape}", f"{known}{size}{shape}")
        yield from (f"<{known}{parts[0]}", f">{known}{parts[-1]}")
        if len(parts) > 1:
            yield f"t{known}{'+'.join(parts[-3:])}"
            yield f"e{form[-1]}{parts[-1]}"
            yield f"s{form[0]}{parts[0]}"
        if not known:
            yield f"f{int(first.fit * 2)}"
            yield f"f{int(first.fit)}{first.origin}{size}"
            yield f"f{int(first.fit)}{shape}"
            yield f"l{form[-1]}"
            yield f"h{int(first.share * 5)}{first.origin}"
        elif entry := self._offers.entry(form):
            n_hanja, n_hangul = _size(entry.n_hanja), _size(entry.n_hangul)
            odds = round(log2((entry.n_hanja + 0.5) / (entry.n_hangul + 0.5)))
            listed = any(c.listed for c in entry.candidates)
            glossed = _size(sum(c.glossed for c in entry.candidates))
            compounds = _size(sum(c.compounds for c in entry.candidates))
            yield from (f"o{odds}", f"n{n_hanja}{n_hangul}", f"o{odds // 2}{shape}")
            scarce = min(n_hanja, 2), min(n_hangul, 2), min(size, 3)
            yield from (f"d{listed}{scarce}", f"g{glossed}{scarce}", f"c{compounds}{scarce}")
            yield f"x{len(first.hanja) != len(form) or any(c in form for c in first.hanja)}"


def _inside_a_word(text: str, span: Span) -> bool:
    """Modern text is spaced, so a span that cuts a morpheme is an accident: 其他 in 기타자토."""
    if "~" not in span.tags:
        return False
    rest = _SYLLABLES.match(text, span.end)
    cut_before = "~" in span.tags.partition("+")[0] and is_syllable(
        text[span.start - 1 : span.start]
    )
    return cut_before or not TAIL.match(rest[0] if rest else "")


def _more_than_a_word(span: Span) -> bool:
    """Whether a made-up spelling takes in a native word or a bound one: 溫家族, 解放侯, 禮州義."""
    if span.candidates[0].origin in ("lexicon", "number") or len(form := span.form) < 3:
        return False
    tags = span.tags.split("+")
    if len(tags) == 1 or tags[-1] not in NOUNS:
        return form[-1] == "의"
    native = form[:2] in _HOMOGRAPHS or tags[0] == "MM"
    return native or tags[-1] == "NNB" or f"{form[-1]}/{tags[-1]}" in _BOUND


def _neighbours(text: str, span: Span) -> tuple[str, str, str]:
    kind = "k" if span.candidates[0].origin == "lexicon" else "m"
    before, after = text[span.start - 1 : span.start], text[span.end : span.end + 2]
    return before, after, kind + "~" * ("~" in span.tags)


def _around_features(before: str, after: str, kind: str, style: str) -> list[str]:
    joined = "가" <= before <= "힣", "가" <= after[:1] <= "힣"
    near = [f"[{before}", f"]{after[:1]}", f"]]{after}", f"]{kind}{after[:1]}"]
    return [*near, f"j{kind}{joined}", f"y{kind[0]}{style}"]
