import math
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import LexiconError
from lexicon.convert.pieces import LONGEST_PIECE, pieces


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("경제 발전을 위해 공사를 시작했다.", "經濟 發展을 위해 工事를 始作했다."),
        ("인공지능과 반도체 수출", "人工知能과 半導體 輸出"),
        ("함안군의 갑자년", "咸安郡의 甲子年"),
        ("아침에 사람들이 바람 소리를 들었다.", None),
        ("아내는 소파에 앉아 파일을 열고 버스를 기다렸다.", None),
        ("기타자토 시바사부로", None),
        ("😀  정부\tabc 漢字\r\n\n", "😀  政府\tabc 漢字\r\n\n"),
        (unicodedata.normalize("NFD", "정부는"), "政府" + unicodedata.normalize("NFD", "는")),
    ],
)
def test_conversions(lex, text, output):
    assert lex.convert(text).output == (output or text)


def test_a_suffix_joins_the_word_before_it(lex):
    assert lex.convert("해학적으로 그렸다").output == "諧謔的으로 그렸다"


def test_unspaced_old_text_keeps_its_particles(lex):
    done = lex.convert("각국사회당은작전행동을개시하얏다", preset="historical")
    assert done.output == "各國社會黨은作戰行動을開始하얏다"


def test_a_gloss_holds_through_the_document_and_is_left_alone(lex):
    text = "김영삼이 왔다.\n김영삼(金榮三)은 갔다.\n김영삼 씨와 베이징(北京), 天命(천명)"
    expected = "金榮三이 왔다.\n김영삼(金榮三)은 갔다.\n金榮三 씨와 베이징(北京), 天命(천명)"
    assert lex.convert(text).output == expected
    assert "".join(piece.output for piece in lex.convert_stream(text)) == expected
    assert [done.output for done in lex.convert_many([text, "김영삼이"])][1] == "金泳三이"


def test_a_second_gloss_takes_over(lex):
    text = "공사(工事)와 공사가 있다. 공사(公使)와 공사가 있다."
    assert lex.convert(text).output == "공사(工事)와 工事가 있다. 공사(公使)와 公使가 있다."


@pytest.mark.parametrize(
    ("glossary", "text", "output"),
    [
        ({"발전": "發電"}, "경제 발전을", "經濟 發電을"),
        ({"발전": "發電"}, "지역발전을", "地域發電을"),
        ({"시장": "市長"}, "시장경제와 시장", "市場經濟와 市長"),
        ({"시장": "市長"}, "부시장이", "副市長이"),
        ({"경기": "競技"}, "경기도 수원에서 경기가 열렸다", "京畿道 水原에서 競技가 열렸다"),
        ({"한국사": "韓國史"}, "한국사와 한국사회", "韓國史와 韓國社會"),
        ({"대학": "大學"}, "대학생이", "大學生이"),
        ({"이사회": "理事會"}, "이 사회 문제", "이 社會 問題"),
        ({"법과": "법과"}, "법과 대학", "법과 大學"),
        ({"사람": "私覽"}, "사람이", "私覽이"),
        ({"베이징": "北京"}, "베이징에서", "北京에서"),
        ({"신": "神"}, "그는 신을 믿고 신발을 신었다", "그는 神을 믿고 신발을 신었다"),
        ({"국제 연합": "國際連合"}, "국제연합과 국제 연합", "國際連合과 國際 連合"),
        ({"위해": "危害"}, "나라를 위해 위해를 막다", "나라를 위해 危害를 막다"),
        ({"공사": "公使"}, "항공사가", "航空社가"),
        ({"김영삼": "金永三"}, "김영삼(金泳三)과 김영삼", "김영삼(金泳三)과 金永三"),
    ],
)
def test_the_glossary_wins(lex, glossary, text, output):
    assert lex.convert(text, glossary=glossary).output == output


def test_layouts(lex):
    done = lex.convert("<b>정부</b>는")
    assert done.glossed == "<b>정부(政府)</b>는"
    assert done.ruby == "&lt;b&gt;<ruby>政府<rp>(</rp><rt>정부</rt><rp>)</rp></ruby>&lt;/b&gt;는"


def test_a_scorer_of_ones_own(lex):
    class Electric:
        def score(self, questions):
            return [[float(c.hanja == "發電") for c in q.candidates] for q in questions]

    class Broken:
        def score(self, questions):
            return [[5.0] * len(q.candidates) for q in questions]

    assert lex.convert("경제 발전", scorer=Electric()).output == "경제 發電"
    with pytest.raises(LexiconError, match="sum to at most 1"):
        lex.convert("경제 발전", scorer=Broken())


@pytest.mark.parametrize(
    "options", [{"preset": "old"}, {"scorer": "nothing"}, {"tau": 2}, {"scorer": __file__}]
)
def test_bad_options(lex, options):
    with pytest.raises(LexiconError):
        lex.convert("정부", **options)


PARTS = ["정부는", "발전", "(發展)", " ", "\n", "\r\n", "😀", "a" * 600, "가" * 450, ". ", "\0"]
TEXTS = st.lists(st.sampled_from(PARTS)).map("".join)


@given(TEXTS)
def test_all_that_is_not_converted_comes_back(lex, text):
    done = lex.convert(text)
    restored = done.output
    for span in done.spans:
        assert restored[span.start : span.end] == span.hanja
        assert 0 < span.probability <= 1
        restored = restored[: span.start] + span.form + restored[span.end :]
    assert restored == text


@given(
    st.lists(st.sampled_from(["정부는", "기사 의사", "사과", "3명", ""]), min_size=2, max_size=5)
)
def test_a_text_is_converted_alike_among_others(lex, texts):
    for among, alone in zip(lex.convert_many(texts), map(lex.convert, texts)):
        assert among.output == alone.output
        chances = [span.probability for span in alone.spans]
        assert [span.probability for span in among.spans] == pytest.approx(chances, abs=1.1e-4)


@given(TEXTS, st.integers(1, 3000))
def test_pieces_do_not_depend_on_blocks(text, size):
    cut = list(pieces(text[at : at + size] for at in range(0, len(text), size)))
    assert cut == list(pieces([text]))
    assert "".join(cut) == text
    assert all(len(piece) <= LONGEST_PIECE for piece in cut)


@pytest.mark.parametrize(
    ("text", "glossary", "expected"),
    [
        ("국제연합은 크다", {"국제연합": "國際^聯合"}, "國際聯合은 크다"),
        ("갈성시에", {"갈성시": "葛\U000e0100城市"}, "葛\U000e0100城市에"),
        ("발전을", {"發電": "발전"}, "發電을"),
        ("옷을 사고 나서 사고를 했다", {"사고": "思考"}, "옷을 사고 나서 思考를 했다"),
        ("이 사람", {"이": "李"}, "이 사람"),
        ("공사", {"공사": "公社"}, "公社"),
        ("한국(韓國)의 한국인과 한국전쟁", None, "한국(韓國)의 韓國人과 韓國戰爭"),
        ("고려(高麗)의 사정을 고려하지 않았다", None, "고려(高麗)의 事情을 考慮하지 않았다"),
        ("이상(李箱)의 책이 열 권 이상 팔렸다", None, "이상(李箱)의 책이 열 권 以上 팔렸다"),
        ("수도(首都)에 갈 수도 있다", None, "수도(首都)에 갈 수도 있다"),
        (
            "한·미동맹(韓美同盟), 한·미동맹, 한미동맹",
            None,
            "한·미동맹(韓美同盟), 韓·美同盟, 韓美同盟",
        ),
        ("대한민국(한자: 大韓民國)", None, "대한민국(한자: 大韓民國)"),
        ("天(천  )을 안다", None, "天(천  )을 안다"),
        ("경제 https://example.com/경제/뉴스", None, "經濟 https://example.com/경제/뉴스"),
        ("경제 보고서_최종.hwp 정부@example.com", None, "經濟 보고서_최종.hwp 정부@example.com"),
    ],
)
def test_what_is_settled_before_scoring(lex, text, glossary, expected):
    assert lex.convert(text, glossary=glossary).output == expected


@pytest.mark.parametrize(
    "expected",
    [
        "水力 發電과 經濟 發展",
        "美國의 境遇",
        "勞動 時間과 勞動 條件",
        "社會",
        "特性上 그렇다",
        "택시를 타고 로망을 찾는다",
    ],
)
def test_modern_prose_gets_its_usual_words(lex, expected):
    assert lex.convert(lex.read(expected)).output == expected


def test_a_scorer_that_agrees_with_the_model_changes_nothing(lex):
    class Agreeing:
        def score(self, questions):
            return [[math.exp(score) for score in question.scores] for question in questions]

    text = "방송제 공모 의혹에 대한 경제개발사업비 감사가 수력 발전소 공사장에서 열렸다."
    assert lex.convert(text, scorer=Agreeing()) == lex.convert(text)
