"""The formats by name and extension. A format's parser is imported when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexicon.documents.prose import Prose

EXTENSIONS = {
    ".txt": "plain",
    ".text": "plain",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".docx": "docx",
    ".hwpx": "hwpx",
    ".srt": "srt",
    ".vtt": "vtt",
    ".csv": "csv",
    ".tsv": "tsv",
}
UNREADABLE = (".hwp", ".doc")
"""These are documents too, so each gets its advice."""
MARKUPS = tuple(dict.fromkeys(EXTENSIONS.values()))
PACKAGES = ("docx", "hwpx")
"""The formats that are a zip of XML."""


def package_prose(markup: str, data: bytes, limit: int) -> Prose:
    """The prose of a format that is a zip."""
    from lexicon.documents.formats.docx import DocxProse
    from lexicon.documents.formats.hwpx import HwpxProse

    return DocxProse(data, limit) if markup == "docx" else HwpxProse(data, limit)


def text_prose(markup: str, source: str, columns: Sequence[str]) -> Prose:
    """The prose of a format that is text."""
    if markup == "html":
        from lexicon.documents.formats.html import HtmlProse

        return HtmlProse(source)
    if markup == "markdown":
        from lexicon.documents.formats.markdown import MarkdownProse

        return MarkdownProse(source)
    if markup in ("csv", "tsv"):
        from lexicon.documents.formats.delimited import DelimitedProse

        # Spreadsheets save "CSV" with any of these, by locale.
        return DelimitedProse(source, "\t" if markup == "tsv" else ",;\t", columns)
    if markup in ("srt", "vtt"):
        from lexicon.documents.formats.subtitles import SrtProse, VttProse

        return SrtProse(source) if markup == "srt" else VttProse(source)
    from lexicon.documents.formats.plain_text import PlainProse

    return PlainProse(source)
