import pytest


def test_the_mentions_of_a_person_share_one_spelling(lex):
    text = "정몽주(鄭夢周)가 왔다.\n몽주는 웃었다. 정 선생이 말했다. 정씨는 갔다. 정몽주의 글"
    expected = "정몽주(鄭夢周)가 왔다.\n夢周는 웃었다. 鄭 先生이 말했다. 鄭氏는 갔다. 鄭夢周의 글"
    assert lex.convert(text).output == expected


def test_a_rare_surname_is_kept_apart_from_the_usual_one(lex):
    text = "정약수(丁若洙)가 왔다. 정 교수는 웃었다. 정태화(鄭太和)가 왔다. 정 교수도 웃었다."
    assert lex.convert(text).output.replace("정약수", "").replace("정태화", "") == (
        "(丁若洙)가 왔다. 丁 敎授는 웃었다. (鄭太和)가 왔다. 鄭 敎授도 웃었다."
    )


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("제갈량(諸葛亮)이 왔다. 제갈 선생은", "諸葛 先生은"),
        ("김구(金九)가 왔다. 김 선생은", "金 先生은"),
        ("정운찬(鄭雲燦)이 왔다. 정 전 총리는", "鄭 전 總理는"),
        ("조광조(趙光祖)를 연구한 조민서 교수가 왔다. 조 교수는", "조 敎授는"),
    ],
)
def test_surnames(lex, text, ending):
    assert lex.convert(text).output.endswith(ending)


@pytest.mark.parametrize("word", ["서울大", "現代車", "弘益大學校", "미주리州"])
def test_a_word_with_a_suffix_is_no_guessed_name(lex, word):
    assert word in lex.convert(lex.read(f"{word} 硏究員이 말했다.")).output


def test_a_chain_ends_with_its_document(lex):
    first, second = lex.convert_many(["박솔찬(朴率燦)이 왔다. 솔찬은 컸다.", "솔찬은 컸다."])
    assert (first.output[-7:], second.output) == ("率燦은 컸다.", "솔찬은 컸다.")


def test_a_place_starts_no_chain(lex):
    assert "江" not in lex.convert("강원도(江原道)에 갔다. 강 선생이 왔다.").output[8:]


@pytest.mark.parametrize("name", ["홍기순", "김도윤", "박서준", "최예린", "정하준"])
def test_a_name_that_nothing_attests_stays_but_is_offered(lex, name):
    text = f"회사원 {name} 씨는 말했다."
    assert name in lex.convert(text, scope="all").output
    assert any(span.form == name and span.candidates for span in lex.spans(text))


@pytest.mark.parametrize(
    "name",
    ["기타자토 시바사부로", "야마모토 이소로쿠", "아이작 아시모프", "도널드 존슨", "마리아 칼라스"],
)
def test_a_foreign_name_gets_no_hanja(lex, name):
    assert name in lex.convert(f"{name}의 이야기를 들었다.", scope="all").output
