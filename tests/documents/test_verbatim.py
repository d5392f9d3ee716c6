import pytest

from lexicon.documents.verbatim import verbatim_ranges


@pytest.mark.parametrize(
    ("text", "verbatim"),
    [
        ("https://example.org/wiki/漢字 를 參考", ["https://example.org/wiki/漢字"]),
        ("參考(https://example.org/政府_(行政))는", ["https://example.org/政府_(行政)"]),
        ("出處:www.example.kr/記事。政府", ["www.example.kr/記事"]),
        ("example.co.kr/經濟 와 政府.kr", ["example.co.kr/經濟", "政府.kr"]),
        ("連絡:政府@example.com으로", ["政府@example.com"]),
        ("添附(寫眞.JPG)와 報告書(最終).hwp를", ["寫眞.JPG", "報告書(最終).hwp"]),
        ("「寫眞.jpg」,資料/表.xlsx", ["寫眞.jpg", "資料/表.xlsx"]),
        (r"C:\文書\寫眞 에", [r"C:\文書\寫眞"]),
        ("{{姓名}} 貴下 {% if 會員 %} {政府} {{政府", ["{{姓名}}", "{% if 會員 %}"]),
        ('寫眞{{< figure src="寫眞.jpg" >}}', ['{{< figure src="寫眞.jpg" >}}']),
        ("政府.國會 3.5倍 @政府 政府.Pythonic", []),
    ],
)
def test_ranges(text, verbatim):
    assert [text[start:end] for start, end in verbatim_ranges(text)] == verbatim


def test_read_leaves_them(lex):
    text = "寫眞.jpg 寫眞 https://example.org/漢字 漢字"
    output = "寫眞.jpg 사진 https://example.org/漢字 한자"
    assert lex.read(text) == next(lex.read_many(text)).output == output
