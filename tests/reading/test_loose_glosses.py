import pytest


@pytest.mark.parametrize(
    "text",
    [
        "프랑스 문학(-文學)은",
        "공부하다(工夫─)",
        "왜된장(倭-醬)으로",
        "어망(漁網·魚網)으로",
        "가라(加羅, 伽羅, 迦羅)",
        "민주주의(民主主義 democracy)",
        "후한척(後漢尺. 23cm)",
        "자동차(어차, 御車)를",
        "야마토 왕권(ヤマト王権)이",
        "의학박사박창훈(醫學博土朴昌薰)씨는",
    ],
)
def test_hanja_that_would_repeat_the_word_before_it_stays(lex, text):
    assert lex.read(text) == next(lex.read_many(text)).glossed == text


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("이날은(二)", "이날은(이)"),
        ("정부는(國會도) 반대했다", "정부는(국회도) 반대했다"),
        ("문학(-文學, 歷史와 다르다)", "문학(-文學, 역사와 다르다)"),
    ],
)
def test_other_hanja_in_brackets_is_read(lex, text, output):
    assert lex.read(text) == output


@pytest.mark.parametrize(
    "word",
    ["프랑스 문학(-文學)", "공부하다(工夫-)", "민주주의(民主主義 democracy)", "왕권(ヤマト王権)"],
)
def test_converting_adds_no_second_gloss(lex, word):
    assert lex.convert(f"{word}, 그리고 정부").glossed == f"{word}, 그리고 정부(政府)"
