"""Mixed-script text, as plain text or as records with a text field."""

import os
import re
from collections.abc import Iterable, Iterator

from lexicon.script.hangul import HANGUL
from lexicon.script.hanja import ANY_HANJA
from lexicon.sources.corpora.cleaning import KANA
from lexicon.sources.corpora.text_fields import documents, has_fields
from lexicon.sources.io.files import InputFile
from lexicon.sources.jamo import JAMO
from lexicon.sources.records import CorpusText

_DOCUMENT_SIZE = 50_000
_LONGEST_HEADLINE = 100  # a longer line of Hanja alone is Classical Chinese
_HANGUL, _KANA = re.compile(f"[{HANGUL}{JAMO}]"), re.compile(f"[{KANA}]")
_FORMATTED = (
    *(".docx", ".doc", ".hwpx", ".hwp", ".odt", ".rtf", ".pdf", ".epub"),
    *(".html", ".htm", ".xhtml", ".srt", ".vtt"),
)
_WEB_PAGE = re.compile(r"(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+)?html\b", re.IGNORECASE)


def read(file: InputFile) -> Iterator[CorpusText]:
    """A record or a row is one document. Plain text is cut into documents at line ends."""
    refuse_formatted(file)
    return documents(file) if has_fields(file) else gather(file, _korean_lines(file))


def refuse_formatted(file: InputFile) -> None:
    """A word processor's file, a web page or subtitles would have their markup counted as text."""
    if file.suffix in _FORMATTED:
        name = file.suffix[1:].upper()
    elif not has_fields(file) and _WEB_PAGE.match(file.opening):
        name = "HTML"
    else:
        return
    raise file.error(
        f"it is a formatted document ({name}), and only plain text and records are counted. "
        "Save its prose as plain text (.txt), and give that"
    )


def _korean_lines(file: InputFile) -> Iterator[tuple[int, str]]:
    """Plain text may hold an article a line, which a filter of whole documents would miss."""
    for number, line in file.lines():
        if _HANGUL.search(line):
            yield number, line
        elif _KANA.search(line):
            file.skip("japanese line")
        elif len(ANY_HANJA.findall(line)) > _LONGEST_HEADLINE:
            file.skip("classical line")
        else:
            yield number, line


def gather(file: InputFile, lines: Iterable[tuple[int, str]]) -> Iterator[CorpusText]:
    """Join numbered lines into documents of about 50,000 characters, without the blank ones."""
    name = os.path.basename(file.name)  # noqa: PTH119 (a path is slow to make)
    held: list[str] = []
    first = size = 0
    for number, line in lines:
        if "\0" in line:
            raise file.error("it is not a text file")
        if line := line.strip():
            first = first or number
            held.append(line)
            size += len(line)
        if size >= _DOCUMENT_SIZE:
            file.report.read += 1
            yield CorpusText(f"{name}:{first}", "\n".join(held), joined=True)
            held, first, size = [], 0, 0
    if held:
        file.report.read += 1
        yield CorpusText(f"{name}:{first}", "\n".join(held), joined=True)
