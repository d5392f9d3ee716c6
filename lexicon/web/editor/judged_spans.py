"""What `convert` or `read` makes of a draft before any correction, and what is in doubt."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from lexicon.api.lexicon import Lexicon
from lexicon.convert.conversion import Choice
from lexicon.documents.read_text import ReadSpan
from lexicon.evaluation.words import DOUBT
from lexicon.script.hangul import same_sounds
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.web.editor.editor_draft import EditorDraft, Preset
from lexicon.web.spellings import readings_of

_RIVAL_SHARE = 0.05
"""A reading is doubtful if its spelling is read otherwise in this share of its uses."""
_MOST_OFFERED = 8
_CACHED_TEXTS = 4

State = Literal["sure", "doubtful", "glossary", "chosen", "left"]


class OfferedSpelling(Struct, frozen=True, gc=False):
    """A spelling that the converter weighed."""

    spelling: str
    probability: float


class JudgedSpan(NamedTuple):
    """A span of either direction, with what it makes of the text."""

    span: Choice | ReadSpan
    spelling: str
    state: State
    candidates: tuple[OfferedSpelling, ...] = ()


Terms = tuple[tuple[str, str], ...]


def judged_spans(lex: Lexicon, draft: EditorDraft) -> list[JudgedSpan]:
    """The last few texts are remembered, so that a correction of one place converts nothing."""
    terms = tuple(draft.glossary.items())
    if draft.direction == "convert":
        return _converted(lex, draft.text, terms, draft.scope, draft.preset)
    return _read(lex, draft.text, terms, draft.scope, draft.northern)


def forget_texts() -> None:
    """Drop what is remembered, and with it the store that it came from."""
    _converted.cache_clear()
    _read.cache_clear()


@lru_cache(_CACHED_TEXTS)
def _converted(
    lex: Lexicon, text: str, terms: Terms, scope: str, preset: Preset
) -> list[JudgedSpan]:
    conversion = lex.convert(text, glossary=dict(terms), scope=scope, preset=preset)
    return [_judged(choice) for choice in conversion.spans]


def _judged(choice: Choice) -> JudgedSpan:
    if choice.candidates[0].origin == "glossary":
        return JudgedSpan(choice, choice.hanja, "glossary")
    offered = tuple(
        OfferedSpelling(option.hanja, option.probability)
        for option in choice.candidates[:_MOST_OFFERED]
    )
    state: State = "doubtful" if choice.probability < DOUBT else "sure"
    return JudgedSpan(choice, choice.hanja, state, offered)


@lru_cache(_CACHED_TEXTS)
def _read(lex: Lexicon, text: str, terms: Terms, scope: str, northern: bool) -> list[JudgedSpan]:
    glossary = dict(terms)
    listed = {lex.unify(headword(hanja)) for hanja in glossary}

    @cache
    def state_of(hanja: str, form: str) -> State:
        if lex.unify(headword(hanja)) in listed:
            return "glossary"
        return "doubtful" if _has_rival(lex, hanja, form) else "sure"

    spans = next(lex.read_many([text], glossary=glossary, scope=scope, northern=northern)).spans
    judged = [JudgedSpan(span, span.form, state_of(span.hanja, span.form)) for span in spans]
    unread = set(lex.unknown(text))
    read = {at for span in spans for at in range(span.start, span.end)} if unread else set()
    for match in ANY_HANJA.finditer(text):
        if match[0] in unread and match.start() not in read:
            span = ReadSpan(match.start(), match.end(), match[0], match[0])
            judged.append(JudgedSpan(span, match[0], "doubtful"))
    return judged


def _has_rival(lex: Lexicon, hanja: str, form: str) -> bool:
    """Whether the spelling is often read otherwise: 金 is 김 or 금. 연 and 년 are one reading."""
    if len(lex.readings(hanja)) < 2:
        return False
    uses = {reading: one.count for reading, one in readings_of(lex, hanja).items() if one}
    own = sum(count for reading, count in uses.items() if same_sounds(reading, form))
    return own < (1 - _RIVAL_SHARE) * sum(uses.values())
