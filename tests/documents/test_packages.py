"""DOCX and HWPX."""

import shutil
import subprocess
from io import BytesIO
from zipfile import ZIP_STORED, ZipFile

import pytest
from packages import docx, hwpx, members, paragraph, run, zipped

from lexicon.documents.document import Document
from lexicon.errors import SourceError

# In these, 政府 is prose and 國會 is not.
BODY = (
    paragraph(
        run("政府 &amp;"),
        '<w:bookmarkStart w:id="0" w:name="國會"/>',
        "<w:r><w:instrText>HYPERLINK 國會</w:instrText></w:r>",
        "<w:del><w:r><w:delText>國會</w:delText></w:r></w:del>",
        run("國會", '<w:lang w:eastAsia="ja-JP"/>'),
        run("政府", '<w:lang w:val="en-US" w:eastAsia="ko-KR"/>'),
        run("國會", '<w:rStyle w:val="a1"/>'),
        f"<w:r><w:ruby><w:rt>{run('국회')}</w:rt><w:rubyBase>{run('國會')}</w:rubyBase></w:ruby></w:r>",
        "<w:r><w:t/><w:tab/><w:t>政府</w:t></w:r><!-- <w:t>國會</w:t> -->",
    )
    + paragraph('<w:pPr><w:pStyle w:val="a1"/></w:pPr>', run("國會"))
    + f"<w:tbl><w:tr><w:tc>{paragraph(run('政府'))}</w:tc></w:tr></w:tbl>"
)
STYLES = '<w:style w:styleId="a1"><w:name w:val="HTML Code"/></w:style>'
LAYOUT = '<hp:linesegarray><hp:lineseg textpos="0"/></hp:linesegarray>'
SECTION = (
    "<hp:p><hp:run><hp:t>政府<hp:tab/><hp:deleteBegin/>國會<hp:deleteEnd/></hp:t>"
    "<hp:equation><hp:script>國會</hp:script></hp:equation><hp:t/>"
    "<hp:dutmal><hp:mainText>國會</hp:mainText></hp:dutmal>"
    "<hp:tbl><hp:p><hp:run><hp:t>政府</hp:t></hp:run></hp:p></hp:tbl>"
    f"</hp:run>{LAYOUT}</hp:p>"
)


def test_only_the_prose_of_a_docx_changes(lex):
    notes = f"<w:footnote>{paragraph(run('政府'))}</w:footnote>"
    output = lex.read_document(Document(docx(BODY, notes, STYLES), "a.docx"))
    expected = docx(BODY.replace("政府", "정부"), notes.replace("政府", "정부"), STYLES)
    assert list(members(output).items()) == list(members(expected).items())


def test_only_the_prose_of_an_hwpx_changes(lex):
    output = lex.read_document(Document(hwpx(SECTION, SECTION), "a.hwpx"))
    assert members(output) == members(hwpx(*[SECTION.replace("政府", "정부")] * 2))
    first = ZipFile(BytesIO(output)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", ZIP_STORED)


def test_a_word_goes_on_across_runs(lex):
    def word(first, second):
        return docx(paragraph(run(first), "<w:proofErr/>", run(second, "<w:b/>")))

    assert members(lex.read_document(Document(word("比", "率"), "a.docx"))) == members(
        word("비", "율")
    )
    runs = "<hp:p><hp:run><hp:t>정</hp:t></hp:run><hp:run><hp:t>부는</hp:t></hp:run></hp:p>"
    output = lex.convert_document(Document(hwpx(runs), "a.hwpx"))
    assert members(output) == members(hwpx(runs.replace("정", "政").replace("부", "府")))


def test_a_longer_hwpx_paragraph_loses_its_saved_line_breaks(lex):
    def section(word, layout):
        return "".join(
            f"<hp:p><hp:run><hp:t>{text}</hp:t></hp:run>{lines}</hp:p>"
            for text, lines in ((word, layout), ("가", LAYOUT))
        )

    output = lex.read_document(Document(hwpx(section("政府", LAYOUT)), "a.hwpx"), format="gloss")
    assert members(output) == members(hwpx(section("정부(政府)", "")))


def test_the_body_comes_before_the_notes():
    data = docx(paragraph(run("몸")), f"<w:footnote>{paragraph(run('주'))}</w:footnote>")
    assert Document(data, "a.docx").blocks == ["몸", "주"]


def test_libreoffice_opens_ruby(lex, needs, tmp_path):
    needs(shutil.which("soffice"), "libreoffice-writer")
    body = paragraph(run("그 政府 &amp; 比"), run("率은", '<w:b/><w:sz w:val="32"/>'))
    output = lex.read_document(Document(docx(body), "a.docx"), format="ruby")
    (tmp_path / "a.docx").write_bytes(output)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    from lxml import etree

    opened = etree.parse(tmp_path / "a.fodt")
    rubies = [["".join(side.itertext()) for side in ruby] for ruby in opened.iter("{*}ruby")]
    assert rubies == [["政府", "정부"], ["比", "비"], ["率", "율"]]
    assert "".join(opened.find(".//{*}body//{*}p").itertext()) == "그 政府정부 & 比비率율은"


def with_password(data):
    at = data.index(b"PK\x01\x02") + 8
    return data[:at] + bytes([data[at] | 1]) + data[at + 1 :]


COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
WORD = docx(paragraph(run("政府")))
REFUSED = [
    ("a.hwp", COMPOUND + b"HWP Document File", "save it as HWPX"),
    ("a.hwpx", COMPOUND + b"HWP Document File", "save it as HWPX"),
    ("a.docx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "remove its password"),
    ("a.docx", with_password(WORD), "remove its password"),
    ("a.hwpx", hwpx("", manifest="<m><encryption-data/></m>"), "remove its password"),
    ("a.docx", WORD[:-40], "damaged"),
    ("a.docx", b"", "damaged"),
    ("a.docx", docx("<w:p>"), "damaged .word/document.xml: mismatched tag: line 2"),
    ("a.docx", hwpx(""), "another format"),
    ("a.hwpx", WORD, "another format"),
    ("a.docx", zipped({"[Content_Types].xml": "<!DOCTYPE a><a/>"}), "document type"),
    ("a.docx", zipped({"a": bytes(3 << 20)}), "limit of 2 MiB"),
]


@pytest.mark.parametrize(("name", "data", "message"), REFUSED, ids=range(len(REFUSED)))
def test_refusals(name, data, message):
    with pytest.raises(SourceError, match=f"Cannot read {name}: .*{message}"):
        Document(data, name, limit=2 << 20)


def test_a_gloss_that_word_marked_as_chinese_is_not_doubled(lex):
    chinese = '<w:lang w:eastAsia="zh-CN"/>'
    data = docx(paragraph(run("정부("), run("政", chinese), run("府", chinese), run(")는")))
    assert lex.convert_document(Document(data, "a.docx"), format="gloss") == data


def test_the_first_use_is_not_spent_on_contents_or_moved_text(lex):
    def document(in_contents, in_body):
        contents = paragraph('<w:pPr><w:pStyle w:val="10"/></w:pPr>', run(in_contents))
        moved = f'<w:moveFrom w:id="1">{run("發電")}</w:moveFrom>'
        marked = '<w:pPr><w:rPr><w:moveFrom w:id="2"/></w:rPr></w:pPr>'
        styles = '<w:style w:styleId="10"><w:name w:val="toc 1"/></w:style>'
        return docx(contents + paragraph(marked, run("그 "), moved, run(in_body)), styles=styles)

    written = Document(document("發電", "發電과 發電"), "a.docx")
    output = lex.read_document(written, format="gloss", first=True)
    assert members(output) == members(document("발전(發電)", "발전(發電)과 발전"))
