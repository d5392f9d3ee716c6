import openpyxl
import pytest

from lexicon import SourceError
from lexicon.sources.dictionaries.lists import read_glossary, read_pairs

TERMS = {"공사": "工事", "발전": "發電"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "content",
    [
        "공사,工事\n발전,發電",
        "工事\t공사\r\n發電\t발전\r\n",
        "Hanja;Hangul\n工事;공사\n;\n發電;발전\n",
        "용어 목록, 2027\n\n번호,한글,한자\n1,공사,工事\n\n2,발전,發電\n",
        '"공사", 工事 \n"발전","發電"\n',
        "공사 工事\n발전  發電\n",
    ],
)
def test_a_list_as_people_save_it(tmp_path, content, encoding):
    (tmp_path / "terms.csv").write_bytes(content.encode(encoding))
    assert read_glossary(str(tmp_path / "terms.csv")) == TERMS


def test_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["용어집"],
        [],
        ["한자", "한글", "뜻"],
        ["工事", "공사", "짓는 일"],
        [],
        ["發電", "발전"],
    ):
        book.active.append(row)
    book.save(tmp_path / "terms.xlsx")
    assert read_glossary(str(tmp_path / "terms.xlsx")) == TERMS
    assert read_pairs(str(tmp_path / "terms.xlsx"))[0].meaning == "짓는 일"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("공사,工事\n발전\n건설,建設\n", "terms.csv:2"),
        ("공사,工事\n공사,公使\n", "both 工事 and 公使"),
        ('공사,工事\n"발전,發電\n', "quotation mark"),
    ],
)
def test_a_row_is_never_dropped_in_silence(tmp_path, content, message):
    (tmp_path / "terms.csv").write_text(content, "utf-8")
    with pytest.raises(SourceError, match=message):
        read_glossary(str(tmp_path / "terms.csv"))


@pytest.mark.parametrize("row", ["기관,공사,公社", "기관,公社,공사", "공사,公社,기관"])
def test_with_no_header_the_hangul_is_the_column_that_reads_as_the_hanja(row, tmp_path):
    (tmp_path / "a.csv").write_text(row, "utf-8")
    assert read_glossary(str(tmp_path / "a.csv")) == {"공사": "公社"}
