"""convert --format doubts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lexicon.api.lexicon import Lexicon
from lexicon.cli.jobs import Job
from lexicon.cli.streams import note, write_json
from lexicon.cli.terminal import write_table
from lexicon.convert.conversion import Choice, Conversion
from lexicon.documents.lines import by_line
from lexicon.documents.prose import OBJECT
from lexicon.evaluation.words import DOUBT

_CONTEXT = 12  # characters on either side
_MOST_RIVALS = 3
_LEAST_SHOWN = 0.01


class DoubtfulWord(NamedTuple):
    """A row of the list. `file` is empty for standard input."""

    file: str
    line: int
    context: str
    hanja: str
    probability: float
    rivals: dict[str, float]


def list_doubts(lex: Lexicon, job: Job, as_json: bool, settings: dict[str, Any]) -> None:
    """A table for each document that has a doubtful word."""
    job.refuse_output("The list")
    total = 0
    for words in _by_document(lex, job, settings):
        total += len(words)
        if as_json:
            write_json(word._asdict() for word in words)
        else:
            write_table(DoubtfulWord._fields, words)
    if not total:
        note(f"No converted word has a probability under {DOUBT}.")


def _by_document(lex: Lexicon, job: Job, settings: dict[str, Any]) -> Iterator[list[DoubtfulWord]]:
    if job.is_stream:
        lines = enumerate(by_line(lex.convert_stream(job.stream(), **settings)), 1)
        yield [_word("", at, line.text, span) for at, line in lines for span in _doubtful(line)]
        return
    for document in job.documents():
        spans = _doubtful(lex.convert(document.text, **settings))
        numbers = document.line_numbers(span.start for span in spans)
        name = document.name if job.files else ""
        yield [_word(name, number, document.text, span) for number, span in zip(numbers, spans)]


def _doubtful(conversion: Conversion) -> list[Choice]:
    return [span for span in conversion.spans if span.probability < DOUBT]


def _word(file: str, line: int, text: str, span: Choice) -> DoubtfulWord:
    left = text[max(0, span.start - _CONTEXT) : span.start].rpartition("\n")[2]
    right = text[span.end : span.end + _CONTEXT].partition("\n")[0]
    context = f"{left}[{span.form}]{right}".replace(OBJECT, "…").strip()
    others = [one for one in span.candidates if one.hanja != span.hanja][:_MOST_RIVALS]
    rivals = {one.hanja: one.probability for one in others if one.probability >= _LEAST_SHOWN}
    return DoubtfulWord(file, line, context, span.hanja, span.probability, rivals)
