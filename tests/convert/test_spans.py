import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st


def offered(lex, text):
    return {(s.form, c.hanja): c.origin for s in lex.spans(text) for c in s.candidates}


def test_particles_and_verbs_stay_outside(lex):
    forms = [
        span.form for span in lex.spans("정부는 발전소 건설과 경제 발전을 위해 공사를 시작했다.")
    ]
    assert forms == ["정부", "발전소", "건설", "경제", "발전", "공사", "시작"]


@pytest.mark.parametrize(
    ("text", "form", "hanja", "origin"),
    [
        ("완전히 끝났다", "완전", "完全", "lexicon"),
        ("항상 그렇다", "항상", "恒常", "lexicon"),
        ("규칙이 변경되얏스나", "변경", "變更", "lexicon"),
        ("1920년대의 일", "년대", "年代", "lexicon"),
        ("노동자측의 요구", "노동자측", "勞動者側", "compound"),
        (
            "전국금융조합연합회정기총회를 열었다",
            "전국금융조합연합회정기총회",
            "全國金融組合聯合會定期總會",
            "compound",
        ),
        ("이십육만삼천원을 냈다", "이십육만삼천원", "二十六萬三千圓", "number"),
        ("구월이십칠일에 왔다", "구월이십칠일", "九月二十七日", "number"),
        ("작가 홍기순은 말했다", "홍기순", "洪基淳", "name"),
    ],
)
def test_what_is_offered(lex, text, form, hanja, origin):
    assert offered(lex, text).get((form, hanja)) == origin


def test_overlaps_are_kept(lex):
    assert {"경제", "개발", "경제개발"} <= {span.form for span in lex.spans("경제개발 계획")}


@pytest.mark.parametrize(
    "word", "사람 아침 하늘 해바라기 라디오 컴퓨터 피아노 아이디어 뉴욕 야마모토".split()
)
def test_nothing_is_made_up_for_native_words_and_loanwords(lex, word):
    assert set(offered(lex, f"그 {word} 이야기").values()) <= {"lexicon"}


def test_shares_sum_to_one(lex):
    for span in lex.spans("홍기순 씨의 경제개발계획과 공사"):
        assert sum(offer.share for offer in span.candidates) == pytest.approx(1, abs=1e-3)


WORDS = [
    "정부는",
    "경제 발전",
    "😀",
    "\n",
    "\r\n",
    " ",
    "abc",
    "漢字",
    "\0",
    "\ud800",
    "ᄒᆞᆫ",
    "." * 700,
]


@given(st.lists(st.sampled_from([*WORDS, unicodedata.normalize("NFD", "건설을")])).map("".join))
def test_offsets_are_code_points_of_the_text_as_given(lex, text):
    for span in lex.spans(text):
        assert unicodedata.normalize("NFC", text[span.start : span.end]) == span.form


def test_a_batch_agrees_with_single_calls(lex):
    texts = ["", "정부는", "경제 발전. " * 400, "", "😀 공사", ""]
    assert list(lex.spans_many(texts)) == list(map(lex.spans, texts))
