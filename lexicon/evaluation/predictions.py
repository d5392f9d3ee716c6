"""Another system's output, as a file with a line for each sentence."""

import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from lexicon.errors import SourceError
from lexicon.evaluation.gold import Labelled
from lexicon.evaluation.overlay import overlay
from lexicon.evaluation.tally import Output
from lexicon.sources.io.files import naming_errors, plain_file

_ADVICE = "It needs a line for each sentence, in order. --sentences FILE writes them in Hangul."


def read_predictions(
    path: Path,
    chosen: Sequence[Labelled],
    everything: Callable[[], Sequence[Labelled]],
    read: Callable[[str], str],
) -> list[list[Output]]:
    """The outputs for the chosen documents. The file may also cover all of the text."""
    with naming_errors(str(path)):
        lines = [
            (number, unicodedata.normalize("NFC", line.rstrip("\r\n")))
            for number, line in plain_file(path).lines()
        ]
    sentences = _sentences(chosen)
    if len(lines) != len(sentences):  # an empty line is an answer only where the count says so
        whole = _sentences(everything())
        if len(lines) != len(whole):
            lines = [(number, line) for number, line in lines if line.strip()]
        if len(lines) == len(whole):
            by_sentence = dict(zip(reversed(whole), reversed(lines)))
            lines = [by_sentence[sentence] for sentence in sentences]
    if len(lines) != len(sentences):
        raise SourceError(
            f"{path} has {len(lines):,} lines for {len(sentences):,} sentences. {_ADVICE}"
        )
    laid = [overlay(text, line, read) for (_, text), (_, line) in zip(sentences, lines)]
    astray = [number for (number, _), each in zip(lines, laid) if each.is_another_sentence()]
    if 2 * len(astray) > len(lines):
        raise SourceError(f"{path}:{astray[0]}: this line is not its sentence. {_ADVICE}")
    outputs = (Output(each.mixed) for each in laid)
    return [[next(outputs) for _ in document.sentences] for document in chosen]


def _sentences(documents: Sequence[Labelled]) -> list[tuple[int, str]]:
    return [(document.key, each.text) for document in documents for each in document.sentences]
