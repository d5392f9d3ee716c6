"""What holds for any document, however odd its markup."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packages import docx, hwpx, members, paragraph, run

from lexicon.documents.document import Document
from lexicon.documents.edits import applied
from lexicon.errors import SourceError

WORDS = [
    "政府",
    "比",
    "率",
    "정부",
    "는",
    " ",
    "(",
    ")",
    "1",
    "數字(수자)",
    "寫眞.jpg",
    "\U00020000",
]
XML = [*WORDS, "&amp;", "&#27604;", "\n", "\ufe00"]
HTML = [
    *XML,
    *"<p> </p> <b> </b> <br> <code> </code> <script> </script> <!-- --> < > & <noscript>".split(),
    *['<i lang="ja">', "</i>", '<a href="', '">', "\r\n"],
]
MARKDOWN = [
    *HTML,
    *"** * ` ``` [ ] ![ ](a) \\ | --- $ [^a] : # ~~".split(),
    "\n\n",
    "> ",
    "- ",
    "\t",
]
CUES = [*HTML, "\n\n", "\n00:01.000 --> 00:02.000\n", "<lang ja>", "</lang>", "{\\an8}"]
CELLS = [*WORDS, ",", "\t", '"', '""', "\n", "\r\n"]


def joined(pieces):
    return st.lists(st.sampled_from(pieces), max_size=30).map("".join)


def word_file(paragraphs):
    return docx("".join(paragraph(*map(run, runs)) for runs in paragraphs))


def hangul_file(paragraphs):
    runs = ("</hp:t></hp:run><hp:run><hp:t>".join(texts) for texts in paragraphs)
    return hwpx("".join(f"<hp:p><hp:run><hp:t>{text}</hp:t></hp:run></hp:p>" for text in runs))


PARAGRAPHS = st.lists(st.lists(joined(XML), max_size=3), max_size=3)
FILES = {
    "a.txt": joined(HTML).map(str.encode),
    "a.html": joined(HTML).map(str.encode),
    "a.md": joined(MARKDOWN).map(str.encode),
    "a.srt": joined(CUES).map(str.encode),
    "a.vtt": joined(CUES).map(str.encode),
    "a.csv": joined(CELLS).map(lambda rows: f"a,b\n{rows}".encode()),
    "a.tsv": joined(CELLS).map(lambda rows: f"a\tb\n{rows}".encode()),
    "a.docx": PARAGRAPHS.map(word_file),
    "a.hwpx": PARAGRAPHS.map(hangul_file),
}
each_format = pytest.mark.parametrize("name", FILES)


def opened(data, name):
    return Document(data, name, encoding="utf-8", columns="b")


def content(data):
    return members(data) if data.startswith(b"PK") else data


@each_format
@given(st.data())
def test_with_no_edits_a_file_comes_back_unchanged(name, data):
    file = data.draw(FILES[name])
    document = opened(file, name)
    assert document.apply([]) == document.apply([], "gloss") == file
    # That answer may be a shortcut, so the parts are checked to make up the whole.
    prose = document._prose
    whole = prose.packed(prose.sources) if name[-1] == "x" else "".join(prose.sources).encode()
    assert content(whole) == content(file)


@each_format
@given(st.data())
def test_the_quick_reading_is_that_of_the_edits(lex, name, data):
    document = opened(data.draw(FILES[name]), name)
    reading = next(lex.read_many(document.text))
    assert content(lex.read_document(document)) == content(document.write(reading))


@each_format
@given(st.data())
def test_letters_for_letters_change_only_those_letters(name, data):
    document = opened(data.draw(FILES[name]), name)
    edits = [(at, at + 1, "비") for at, char in enumerate(document.text) if char in "比政"]
    assert opened(document.apply(edits), name).text == applied(document.text, edits)


@pytest.mark.parametrize("name", ["a.docx", "a.hwpx"])
@pytest.mark.parametrize("layout", ["gloss", "ruby"])
@given(st.data())
def test_a_package_stays_well_formed_and_keeps_its_hanja(lex, name, layout, data):
    document = opened(data.draw(FILES[name]), name)
    output = lex.read_document(document, format=layout)
    opened(output, name)  # which refuses XML that is not well-formed
    kept = sum(member.count("政".encode()) for member in members(output).values())
    assert kept == document.text.count("政") + 1  # one is in a member that is not prose


@given(st.lists(st.lists(joined(CELLS), min_size=2, max_size=2), max_size=4))
def test_cells_are_those_of_the_csv_module(rows):
    written = io.StringIO()
    csv.writer(written).writerows([["a", "b"], *rows])
    document = opened(written.getvalue().encode(), "a.csv")
    edits = [(at, at + 1, '",') for at, char in enumerate(document.text) if char == "比"]
    _, *read = csv.reader(io.StringIO(document.apply(edits).decode(), newline=""))
    assert read == [[first, second.replace("比", '",')] for first, second in rows]


@given(st.integers(0, 1500), st.binary(min_size=1, max_size=4))
def test_a_damaged_zip_is_read_or_refused(at, noise):
    file = word_file([["政府"]])
    at %= len(file)
    with suppress(SourceError):
        document = Document(file[:at] + noise + file[at + len(noise) :], "a.docx")
        assert document.apply([(0, 2, "정부")]).startswith(b"PK")
