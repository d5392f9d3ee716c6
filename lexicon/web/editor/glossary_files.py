"""The glossary as a file: reading a user's, and writing one with which a command gives the text."""

import csv
import io
import re
import tempfile
from contextlib import suppress
from pathlib import Path, PurePath

from msgspec import Struct
from msgspec.structs import replace

from lexicon.api.lexicon import Lexicon
from lexicon.documents.edits import applied
from lexicon.documents.formulas import FORMULA_STARTS
from lexicon.errors import SourceError
from lexicon.shapes.plain import Shape
from lexicon.web.editor.editor_draft import Direction, EditorDraft, File, checked_terms
from lexicon.web.editor.revision import Revision, Word, revised

_WRITTEN_WORDS = re.compile(r"[^\W_]+")
_WINDOWS = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (2, 2), (4, 4))
"""How many written words a phrase takes before and after its own, in the order of trying."""
_ROUNDS = 3
"""A phrase changes what the converter sees beside it, and so may call for another."""


class GlossaryUpload(Struct):
    """A word list, to be the glossary of one direction."""

    file: File
    direction: Direction


class TypedTerms(Struct):
    """Terms that were typed into the glossary of one direction."""

    terms: dict[str, str]
    direction: Direction


def check(asked: TypedTerms) -> Shape:
    """The terms, as the command line would take them."""
    return {"terms": list(checked_terms(asked.direction, asked.terms).items())}


def read(asked: GlossaryUpload) -> Shape:
    """The file's terms, as the command line would take them."""
    # The reader goes by the extension, and takes [ or * in a name for a glob.
    name = "upload" + re.sub(r"[^.a-z0-9]", "", "".join(PurePath(asked.file.name.lower()).suffixes))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name[:100])
        path.write_bytes(asked.file.content)
        try:
            terms = checked_terms(asked.direction, path)
        except SourceError as error:
            message = str(error).replace(str(path), path.name).replace(path.name, asked.file.name)
            raise SourceError(message) from error
    return {"terms": list(terms.items())}


def write(lex: Lexicon, draft: EditorDraft) -> Shape:
    """The file, and the words at which the command's text will differ from the page's.

    A glossary has one spelling for a term, so a correction of one use goes into it as a phrase
    that only that place has: 택시 기사 → 택시 技士. The outcome is found by converting again.
    """
    wanted = revised(lex, draft)
    terms = draft.glossary
    differences = _differences(wanted, revised(lex, replace(draft, corrections=())))
    for _ in range(_ROUNDS):
        if not differences:
            break
        more = terms | _phrases(wanted, differences)
        left = _differences(wanted, revised(lex, replace(draft, glossary=more, corrections=())))
        if len(left) >= len(differences):
            break
        terms, differences = more, left
    file = File("glossary.tsv", _table(terms, draft.direction))
    return {"file": file, "differences": [word.form for word in differences]}


def _table(terms: dict[str, str], direction: Direction) -> bytes:
    rows = terms.items() if direction == "convert" else zip(terms.values(), terms)
    for cell in (*terms, *terms.values()):
        if cell.lstrip().startswith(FORMULA_STARTS):
            raise SourceError(f"A spreadsheet would take {cell} for a formula. Mend that term.")
    table = io.StringIO()
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows([("hangul", "hanja"), *rows])
    return table.getvalue().encode("utf-8-sig")  # the mark tells Excel the encoding


def _differences(wanted: Revision, got: Revision) -> list[Word]:
    """The words that come out otherwise, one for each place."""
    mine, theirs = _changes(wanted), _changes(got)
    both = theirs | mine
    words = [both[change] for change in mine.keys() ^ theirs.keys()]
    places: list[Word] = []
    for word in sorted(words, key=lambda word: (word.start, -word.end)):
        if not places or places[-1].end <= word.start:
            places.append(word)
    return places


def _changes(revision: Revision) -> dict[tuple[int, str, str], Word]:
    """Character by character where it can be, so that it does not matter how words are cut."""
    changes = {}
    for word in revision.words:
        shown = word.shown + word.ruby
        pairs = zip(word.form, shown) if len(shown) == len(word.form) else [(word.form, shown)]
        for at, (old, new) in enumerate(pairs, word.start):
            if old != new:
                changes[at, old, new] = word
    return changes


def _phrases(wanted: Revision, differences: list[Word]) -> dict[str, str]:
    text = wanted.draft.text
    written = [match.span() for match in _WRITTEN_WORDS.finditer(text)]
    windows: list[tuple[int, int]] = []
    for word in differences:
        if window := _unique_window(text, written, word):
            start, end = window
            while windows and start < windows[-1][1]:  # of two terms that overlap, only one holds
                start, end = min(start, windows[-1][0]), max(end, windows.pop()[1])
            windows.append((start, end))
    phrases: dict[str, str] = {}
    for start, end in windows:
        inside = (word for word in wanted.words if start <= word.start and word.end <= end)
        edits = [(word.start - start, word.end - start, word.spelling) for word in inside]
        phrase = {text[start:end]: applied(text[start:end], edits)}
        with suppress(SourceError):  # no row can hold it, so it stays among the differences
            checked_terms(wanted.draft.direction, phrase)
            phrases |= phrase
    return phrases


def _unique_window(text: str, written: list[tuple[int, int]], word: Word) -> tuple[int, int] | None:
    """The shortest run of written words around this word that the text has only once."""
    own = [at for at, (start, end) in enumerate(written) if start < word.end and word.start < end]
    unspaced = text.replace(" ", "")
    for before, after in _WINDOWS if own else ():
        start = written[max(own[0] - before, 0)][0]
        end = written[min(own[-1] + after, len(written) - 1)][1]
        phrase = text[start:end].replace(" ", "")
        if phrase.isalnum() and unspaced.count(phrase) == 1:
            return start, end
    return None
