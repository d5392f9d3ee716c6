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


@pytest.mark.parametrize(
    "text",
    [
        "민호가 왔다.",
        "수진이가 놀았다.",
        "현우야, 밥 먹자.",
        "영희는 웃었다.",
        "동호 씨가 받았다.",
        "지원이와 하준이를 불렀다.",
    ],
)
def test_a_given_name_alone_stays_in_hangul(lex, text):
    assert lex.convert(text).output == text


@pytest.mark.parametrize("word", ["慶州", "忠州", "泰國", "世宗", "元曉"])
def test_a_known_proper_noun_is_no_given_name(lex, word):
    assert lex.convert(lex.read(f"{word}에 관한 책")).output.startswith(word)


def test_a_given_name_follows_its_whole_name(lex):
    unknown = "김서연과 박도윤이 만났다.\n서연은 웃었고 도윤은 울었다."
    assert lex.convert(unknown).output == unknown
    assert lex.convert("김민호(金敏浩)가 왔다. 민호는 웃었다.").output.endswith("敏浩는 웃었다.")


@pytest.mark.parametrize("name", ["김은정", "이동진", "박세영", "이민지"])
def test_a_common_name_does_not_get_a_strangers_hanja(lex, name):
    assert lex.lookup(name)
    assert name in lex.convert(f"회사원 {name} 씨가 말했다.").output


@pytest.mark.parametrize("name", ["李舜臣", "金大中", "尹東柱", "安重根"])
def test_a_well_known_name_is_converted(lex, name):
    assert name in lex.convert(lex.read(f"{name}에 관한 책을 읽었다.")).output


@pytest.mark.parametrize("text", ["葡萄 씨를 심었다.", "傳統 씨름을 보았다."])
def test_a_noun_before_a_syllable_of_address_is_no_name(lex, text):
    assert lex.convert(lex.read(text)).output == text
