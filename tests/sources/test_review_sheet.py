import pytest

from lexicon import SourceError
from lexicon.sources.review_sheet import is_review_sheet, read_marks

HEADER = "mark,hangul,hanja,doubt,uses,evidence\n"
ROWS = 'pin,공사,公社,disputed,9,"a, b; c"\n,공사,工事,disputed,9,x\nblock,우리,牛李,weak,3,y\n'


def marks(tmp_path, text, encoding="utf-8-sig"):
    (tmp_path / "review.csv").write_text(text, encoding)
    return [(mark, *pair[:2]) for mark, pair in read_marks(str(tmp_path / "review.csv"))]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + ROWS, "utf-8-sig"),
        (HEADER + ROWS, "cp949"),
        ((HEADER + ROWS).replace(",", "\t"), "utf-16"),
        ("3월 검토\n\n" + HEADER.title() + ROWS.replace("pin", " PIN ") + ",,,,,\n", "utf-8"),
        ("hanja;hangul;note;mark\n公社;공사;;pin\n工事;공사\n牛李;우리;왜?;block\n", "utf-8"),
    ],
)
def test_only_the_marked_rows_count(tmp_path, text, encoding):
    assert marks(tmp_path, text, encoding) == [("pin", "公社", "공사"), ("block", "牛李", "우리")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "pim,공사,公社,,,\n", "row 2 is marked `pim`"),
        (HEADER + "pin,公社,공사,,,\n", "row 2 needs Hangul"),
        (HEADER + ",공사,公社,weak,1,x,block\n", "row 2 has `block` outside"),
        (HEADER + "pin,공사,公社,,,\nblock,공사,公社,,,\n", "Unmark row 3"),
        (ROWS, "no header"),
    ],
)
def test_a_doubtful_sheet_is_refused(tmp_path, text, message):
    with pytest.raises(SourceError, match=rf"review\.csv.*{message}"):
        marks(tmp_path, text)


def test_a_word_list_is_no_review_sheet(tmp_path):
    (tmp_path / "list.csv").write_text("hangul,hanja\n공사,公社\n", "utf-8")
    (tmp_path / "review.csv").write_text(HEADER + ROWS, "utf-8")
    assert not is_review_sheet(str(tmp_path / "list.csv"))
    assert is_review_sheet(str(tmp_path / "review.csv"))
