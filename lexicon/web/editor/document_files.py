"""A document on its way into the editor, and out again with the corrections."""

from pathlib import PurePath

from msgspec import Struct

from lexicon.api.lexicon import Lexicon
from lexicon.documents.document import Document
from lexicon.documents.formats.delimited import ColumnsNeededError
from lexicon.errors import SourceError
from lexicon.shapes.plain import Shape
from lexicon.web.editor.editor_draft import EditorDraft, File, check_length
from lexicon.web.editor.revision import revised

_LARGEST_UNPACKED = 64 << 20
_EXTENSIONS = {"plain": ".txt", "gloss": ".txt", "ruby": ".html", "json": ".json"}
_SCRIPTS = {"convert": "hanja", "read": "hangul"}


class Upload(File, frozen=True):
    """A document, and if it is a table, the columns that hold its prose."""

    columns: tuple[str, ...] = ()

    def opened(self) -> Document:
        """The document, or an error that says what to do with the file."""
        return Document(self.content, self.name, columns=self.columns, limit=_LARGEST_UNPACKED)


class Download(Struct):
    """A draft, with the document whose prose it is, if any."""

    draft: EditorDraft
    file: Upload | None = None


def prose(upload: Upload) -> Shape:
    """The document's `text`, or the `columns` of a table to choose from."""
    try:
        document = upload.opened()
    except ColumnsNeededError as error:
        if not error.columns:
            raise
        return {"columns": error.columns}
    check_length(document.text, upload.name)
    if not document.text.strip():
        raise SourceError(f"{upload.name} has no prose.")
    return {"text": document.text, "notes": document.notes}


def write(lex: Lexicon, asked: Download) -> Shape:
    """The result as a file, whose name is never that of the original."""
    draft, upload = asked.draft, asked.file
    revision = revised(lex, draft)
    original = PurePath(upload.name if upload else "text")
    stem, extension = f"{original.stem}-{_SCRIPTS[draft.direction]}", _EXTENSIONS[draft.format]
    if upload is None or draft.format == "json":
        # A fragment of HTML has no head, so only a byte order mark can tell its encoding.
        encoding = "utf-8-sig" if draft.format == "ruby" else "utf-8"
        return {"file": File(stem + extension, revision.output.encode(encoding)), "notes": []}
    document = upload.opened()
    content = document.write(revision.result, draft.format)
    if document.markup != "plain":
        extension = original.suffix
    return {"file": File(stem + extension, content), "notes": document.notes}
