import pytest

from lexicon.documents.document import Document
from lexicon.documents.lines import by_line, whole_lines
from lexicon.errors import LexiconError


@pytest.mark.parametrize(
    ("text", "options", "glossed"),
    [
        ("政府는 1945年", {}, "정부(政府)는 1945년(年)"),
        ("政府는 1945年", {"scope": "words"}, "정부(政府)는 1945년"),
        ("大學校의 發電", {"scope": "homophones"}, "대학교의 발전(發電)"),
        ("發電과 發展과 發電", {"first": True}, "발전(發電)과 발전(發展)과 발전"),
        ("정부(政府)와 政府", {"first": True}, "정부(政府)와 정부"),
        ("최(崔)검사와 數字(수자)", {}, "최(崔)검사와 수자(數字)"),
        ("北京에", {"glossary": {"北京": "베이징"}}, "베이징(北京)에"),
        ("勞動", {"northern": True}, "로동(勞動)"),
    ],
)
def test_reading(lex, text, options, glossed):
    assert next(lex.read_many([text], **options)).glossed == glossed


@pytest.mark.parametrize(
    ("words", "mistakable"),
    [
        ("發展 發電 工事 醫師 市長 連敗 放火 情婦 司會 小利", True),
        ("政府 經濟 社會 學校 勞動 勞働 國際聯合 年", False),
    ],
)
def test_homophones(lex, words, mistakable):
    (reading,) = lex.read_many(words, scope="homophones")
    assert [span.hanja for span in reading.spans if span.glossed != mistakable] == []


def test_a_reading_has_spans_and_ruby(lex):
    (reading,) = lex.read_many("<政府> 政府", first=True)
    assert reading.edits == [(1, 3, "정부"), (5, 7, "정부")]
    assert [(span.hanja, span.glossed) for span in reading.spans] == [
        ("政府", True),
        ("政府", False),
    ]
    assert reading.ruby == "&lt;<ruby>政府<rp>(</rp><rt>정부</rt><rp>)</rp></ruby>&gt; 정부"


def test_converting(lex):
    options = {"glossary": {"발전": "發電"}, "scope": "homophones", "first": True}
    assert lex.convert("대학교의 발전, 발전", **options).glossed == "대학교의 발전(發電), 발전"


def test_a_first_use_is_the_first_in_its_document(lex):
    assert [one.glossed for one in lex.read_many(["政府", "政府"], first=True)] == [
        "정부(政府)"
    ] * 2
    pieces = lex.read_stream(["政府\n政", "府\n"], first=True)
    assert [line.glossed for line in by_line(pieces)] == ["정부(政府)", "정부"]
    page = Document("<p>정부는<p>정부는".encode(), "a.html")
    assert lex.convert_document(page, format="gloss", first=True).decode().count("(") == 1


def test_a_gloss_holds_across_the_blocks_of_a_file(lex):
    page = Document("<p>김영삼(金榮三)이 왔다.<p>김영삼은 웃었다.".encode(), "a.html")
    assert lex.convert_document(page).decode().endswith("<p>金榮三은 웃었다.")


def test_a_null_is_an_empty_text(lex):
    assert [one.output for one in lex.convert_many(["정부는", None])] == ["政府는", ""]
    assert [one.output for one in lex.read_many([float("nan"), "政府"])] == ["", "정부"]
    with pytest.raises(LexiconError, match="Text 2 is of type int"):
        list(lex.read_many(["", 3]))


def test_an_unknown_scope(lex):
    with pytest.raises(LexiconError, match="homophones"):
        lex.convert("정부", scope="some")


def test_a_huge_line_is_cut_between_words():
    parts = list(whole_lines(["率 " + "比率 " * 100_000 + "比"] * 9))
    assert len(parts) > 1 and all(part.endswith(" ") for part in parts[:-1])
