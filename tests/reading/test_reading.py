import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

READINGS = {
    "known words": "國際聯合=국제연합 雜樂=잡악 政府는=정부는 困難=곤란 比率=비율",
    "the initial-sound rule": "新女性=신여성 勞動組合聯盟=노동조합연맹 可利=가리 手榴彈=수류탄",
    "렬 and 률": "法律=법률 羅列=나열 先烈=선열 百分率=백분율 合格率=합격률",
    "不": "不足=부족 不安=불안 不動産=부동산 不正選擧=부정선거",
    "several readings": "音樂=음악 快樂=쾌락 自動車=자동차 自轉車=자전거 復活=부활 回復=회복",
    "customary": "許諾=허락 十月=시월 六月=유월 十月革命=시월혁명 殺到=쇄도",
    "사이시옷": "數字=숫자 回數=횟수 貰房=셋방",
    "numbers": "十六=십육 1945年=1945년 一九二〇年=일구이영년",
    "repeat marks": "着々=착착 一步々々=일보일보",
    "names": "金容煥=김용환 卞龍圭=변용규 金泳三=김영삼 李舜臣=이순신",
    "foreign forms": "辽宁省=요녕성 芸術=예술 経済=경제 市塲=시장",
    "counters": "三十年間=삼십년간 七十年代=칠십년대 四個年內에=사개년내에 同一年度=동일연도",
    "after a figure": "第1列=제1열 3連勝=3연승 第1樂章=제1악장 1壘=1루 2020年度=2020년도",
    "formal numerals": "拾萬圓=십만원 壹拾萬圓整=일십만원정 仟參佰圓=천삼백원 收拾=수습 參加=참가",
    "sums": "金百圓以上=금백원이상 金參拾圓=금삼십원 金萬石=김만석",
    "figure by figure": "一九二○年=일구이영년 一九六○年=일구육영년 五六=오륙 統一○○=통일○○",
    "suffixes": "그레고리曆=그레고리력 마르크스論=마르크스론 색깔論=색깔론 서비스率=서비스율",
    "nouns after Hangul": "어린이欄=어린이난 구름量=구름양 그것을論하다=그것을논하다 그例를=그예를",
    "사이시옷 in mixed words": "汽車길=기찻길 火김에=홧김에 放火김=방화김 最高값은=최곳값은",
    "a particle or a noun": "湖水가=호수가 湖水가에=호숫가에",
    "other mixed words": "金붕어=금붕어 글句=글귀 서울宅=서울댁",
    "a word's own reading": "本宅=본댁 自宅=자택 汨羅=멱라 汨羅水=멱라수 汨沒=골몰",
    "the rule after a prefix": "沒理解=몰이해 總力量=총역량 失樂園=실낙원 半弄談調=반농담조",
    "the rule in names": "金應龍=김응룡 安祿山=안녹산 金某氏=김모씨 金준호=김준호 沈창민=심창민",
    "standard over northern": "歷史=역사 女子=여자 勞動=노동",
}


@pytest.mark.parametrize("case", [case for cases in READINGS.values() for case in cases.split()])
def test_reading(lex, case):
    hanja, hangul = case.split("=")
    assert lex.read(hanja) == hangul


@pytest.mark.parametrize(
    ("text", "hangul"),
    [
        ("\uf90a", "금"),
        ("\uf9bf", "요"),
        # Converted text has compatibility ideographs at random, and a known word outranks them.
        ("楚山俱\uf9bf部", "초산구락부"),
        ("東\uf963國民外交", "동북국민외교"),
        ("寫眞\uf96f明", "사진설명"),
    ],
)
def test_compatibility_ideographs(lex, text, hangul):
    assert lex.read(text) == hangul


def test_a_character_without_a_reading_stays(lex):
    assert lex.read("大\U0003134a學") == "대\U0003134a학"


def test_a_word_with_two_readings_is_a_candidate_of_both(lex):
    assert set(lex.readings("更新")) == {"갱신", "경신"}
    for form in ("갱신", "경신"):
        assert "更新" in [candidate.hanja for candidate in lex.lookup(form).candidates]


def test_a_very_long_run(lex):
    assert lex.read("勞動組合" * 25_000) == "노동조합" * 25_000


@given(st.text(st.characters(max_codepoint=0x2EFF) | st.sampled_from("가나다😀")))
def test_text_without_hanja_is_unchanged(lex, text):
    assert lex.read(text) == text


@given(st.text(st.characters(min_codepoint=0x4E00, max_codepoint=0x9FFF), max_size=12))
def test_a_reading_has_a_character_for_each_character(lex, text):
    assert len(lex.read(text)) == len(text)


def test_hard_readings(lex, shared):
    lines = (shared / "gold" / "hard-readings.tsv").read_text("utf-8").splitlines()[1:]
    cases = [line.split("\t")[:2] for line in lines]
    right = [unicodedata.normalize("NFC", lex.read(a)) in b.split("|") for a, b in cases]
    assert sum(right) / len(right) >= 0.95


@pytest.mark.parametrize(
    "pair",
    [
        "몇 年=몇 년",
        "三 年=삼 년",
        "年 3回=연 3회",
        "그럴 理가=그럴 리가",
        "그女=그녀",
        "金씨와 金 大統領=김씨와 김 대통령",
        "金을 캔다=금을 캔다",
        "⼈⼝=인구",
        "茶房=다방",
        "10餘 年間=10여 년간",
        "38億 年 前=38억 년 전",
        "通한 兩 政府=통한 양 정부",
        "은 한 兩이다=은 한 냥이다",
        "沈 議員=심 의원",
    ],
)
def test_phrases(lex, pair):
    text, expected = pair.split("=")
    assert lex.read(text) == expected
