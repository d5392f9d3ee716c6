"""A draft's result: what `convert` or `read` makes of it, with the corrections laid over that."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from lexicon.api.lexicon import Lexicon
from lexicon.convert.conversion import Choice, Conversion, Option
from lexicon.documents.edits import gloss_of, hanja_and_hangul
from lexicon.documents.read_text import Reading, ReadSpan
from lexicon.shapes import text_shapes
from lexicon.shapes.plain import Shape
from lexicon.web.editor.editor_draft import Correction, EditorDraft
from lexicon.web.editor.judged_spans import JudgedSpan, OfferedSpelling, State, judged_spans


class Word(Struct, frozen=True, gc=False):
    """In either direction, `form` is what the text has, and `spelling` what it stands for."""

    start: int
    end: int
    form: str
    spelling: str
    state: State
    candidates: tuple[OfferedSpelling, ...]
    shown: str
    """The word as the format writes it."""
    ruby: str
    """What stands over it, if anything."""


class Revision(NamedTuple):
    """A draft's result, as `documents` takes it and as the page shows it."""

    draft: EditorDraft
    result: Conversion | Reading
    words: list[Word]
    output: str


def show(lex: Lexicon, draft: EditorDraft) -> Shape:
    """The words to draw, and the text that they make."""
    revision = revised(lex, draft)
    return {"words": revision.words, "output": revision.output}


def revised(lex: Lexicon, draft: EditorDraft) -> Revision:
    """A correction holds whatever the scope, but `first` may show only its word's first use."""
    judged = _corrected(judged_spans(lex, draft), draft)
    text = draft.text
    spans = [one.span for one in judged if one.spelling != text[one.span.start : one.span.end]]
    result: Conversion | Reading
    if draft.direction == "convert":
        choices = [span for span in spans if isinstance(span, Choice)]
        result = lex.narrow(Conversion(text, choices), first=draft.first)
    else:
        read = [span for span in spans if isinstance(span, ReadSpan)]
        result = lex.narrow(Reading(text, read), first=draft.first)
    glossed, bare = result.glossed_and_bare()
    formats: dict[int, str] = {start: draft.format for start, _, _ in glossed}
    formats |= {start: "plain" for start, _, _ in bare}
    words = [_word(text, one, formats.get(one.span.start)) for one in judged]
    return Revision(draft, result, words, _output(lex, result, draft.format))


def _corrected(automatic: list[JudgedSpan], draft: EditorDraft) -> list[JudgedSpan]:
    """A correction displaces each span that it touches, and keeps its own place's candidates."""
    taken = {at for one in draft.corrections for at in range(one.start, one.end)}
    judged = [one for one in automatic if taken.isdisjoint(range(one.span.start, one.span.end))]
    offered = {(one.span.start, one.span.end): one.candidates for one in automatic}
    for correction in draft.corrections:
        candidates = offered.get((correction.start, correction.end), ())
        judged.append(
            JudgedSpan(_span(correction, draft), correction.spelling, "chosen", candidates)
        )
    return sorted(judged, key=lambda one: one.span.start)


def _span(correction: Correction, draft: EditorDraft) -> Choice | ReadSpan:
    start, end, spelling = correction.start, correction.end, correction.spelling
    if draft.direction == "read":
        return ReadSpan(start, end, spelling, correction.form)
    options = (Option(spelling, 1.0, "glossary"),)
    return Choice(start, end, correction.form, spelling, 1.0, None, options)


def _word(text: str, judged: JudgedSpan, format: str | None) -> Word:
    """With no format, the word is not written: it is kept as it is, or is no first use."""
    span, spelling, state, candidates = judged
    form = text[span.start : span.end]
    shown, ruby = spelling, ""
    if format is None:
        shown = form
        if spelling != form and state != "chosen":
            state = "left"
    elif format == "gloss":
        shown = gloss_of(*hanja_and_hangul(form, spelling))
    elif format == "ruby":
        shown, ruby = hanja_and_hangul(form, spelling)
    return Word(span.start, span.end, form, spelling, state, candidates, shown, ruby)


def _output(lex: Lexicon, result: Conversion | Reading, format: str) -> str:
    if format == "gloss":
        return result.glossed
    if format == "ruby":
        return result.ruby
    if format == "json":
        if isinstance(result, Reading):
            return msgspec.json.encode(text_shapes.reading(lex, result)).decode()
        return msgspec.json.encode(text_shapes.conversion(result)).decode()
    return result.output
