import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("hanja", "hangul", "verdict"),
    [
        ("朝鮮", "조선", "regular"),
        ("市塲", "시장", "regular"),
        ("困하다", "곤하다", "regular"),
        ("샤워器", "샤워기", "regular"),
        ("國際 聯合", "국제^연합", "regular"),
        ("發展", unicodedata.normalize("NFD", "발전"), "regular"),
        ("許諾", "허락", "customary"),
        ("十月", "시월", "customary"),
        ("數字", "숫자", "saisiot"),
        ("傳貰집", "전셋집", "saisiot"),
        ("歷史", "력사", "northern"),
        ("困難", "곤난", "northern"),
        ("堤坊", "뎨방", "period"),
    ],
)
def test_valid(lex, hanja, hangul, verdict):
    result = lex.check(hanja, hangul)
    assert (result.valid, result.verdict) == (True, verdict)


@pytest.mark.parametrize(
    ("hanja", "hangul", "reason"),
    [
        ("朝鮮", "고려", "mismatch"),
        ("可利", "가이", "mismatch"),
        ("音樂", "음락", "mismatch"),
        ("조선", "조선", "mismatch"),
        ("夢溪筆談", "논어", "length"),
        ("", "", "length"),
        ("北京", "베이징", "foreign"),
        ("大\U0003134a", "대학", "unknown-character"),
    ],
)
def test_rejected(lex, hanja, hangul, reason):
    result = lex.check(hanja, hangul)
    assert (result.valid, result.verdict) == (False, reason)


def test_the_alignment_shows_the_fault(lex):
    assert lex.check("朝鮮", "조려").explanation == "朝=조 鮮≠려"


@given(
    st.lists(
        st.sampled_from("國際 勞動 歷史 音樂 女性 比率 不足 建設".split()), min_size=1, max_size=4
    )
)
def test_what_read_gives_is_valid(lex, words):
    run = "".join(words)
    assert lex.check(run, lex.read(run)).verdict == "regular"
