import pytest
from hypothesis import given
from hypothesis import strategies as st

GLOSSARY = {"北京": "베이징", "마오쩌둥": "毛澤東", "柳": "류", "汽車길": "기차길"}


@pytest.fixture(scope="module")
def reader(lex):
    return lex._reader


def applied(text, edits):
    for start, end, replacement in reversed(edits):
        text = text[:start] + replacement + text[end:]
    return text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("政府는 發電所建設計畫을", "政府 發電所 建設 計畫"),
        ("一九四五年八月十五日", "一九四五年 八月 十五日"),
        ("國際聯合", "國際聯合"),
        ("大\U0003134a學", "大 學"),
        ("\ufeff比\u200b率\u200b", "比\u200b率"),
        ("인생(人生)", ""),
    ],
)
def test_an_edit_for_each_word(reader, text, words):
    assert [text[start:end] for start, end, _ in reader.edits(text)] == words.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("최(崔)검사", "최(崔)검사"),
        ("인생[人生]이다", "인생[人生]이다"),
        ("김씨(金)와", "김씨(金)와"),
        ("공자(孔子, 儒家의 始祖)", "공자(孔子, 유가의 시조)"),
        ("베이징(北京)에서", "베이징(北京)에서"),
        ("數字(수자)", "수자(數字)"),
        ("國家數字 (수자)는", "국가수자 (數字)는"),
        ("文壇時感[문단시감]", "문단시감[文壇時感]"),
        ("重要한(중요한)", "중요한(重要한)"),
        ("政府(행정)", "정부(행정)"),
        ("이글스(日本)를", "이글스(일본)를"),
        ("했는데(中略) 그러나", "했는데(중략) 그러나"),
    ],
)
def test_a_gloss_is_never_doubled_and_other_brackets_are_read(reader, text, expected):
    assert reader.text(text) == expected
    assert reader.text(expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("比\u200b率", "비\u200b율"),
        ("1945\u2060年", "1945\u2060년"),
        ("葛\U000e0100藤\ufe00", "갈등"),
        ("☺\ufe0f 政府", "☺\ufe0f 정부"),
        ("인생(人\u00ad生)", "인생(人\u00ad生)"),
    ],
)
def test_invisible_characters_part_no_word(reader, text, expected):
    assert reader.text(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("北京에서", "베이징에서"),
        ("北京大學", "베이징대학"),
        ("東北京畿", "동북경기"),
        ("毛 澤東과 毛泽东", "마오쩌둥과 마오쩌둥"),
        ("北京(베이징)", "베이징(北京)"),
        ("柳賢振과 花柳界", "류현진과 화류계"),
        ("柳氏와 柳某", "류씨와 류모"),
        ("汽車길", "기차길"),
    ],
)
def test_a_glossary_overrides_whole_words(reader, text, expected):
    assert reader.text(text, glossary=GLOSSARY) == expected


def test_a_glossary_holds_for_one_call(reader):
    glossary = {"北京": "베이징"}
    assert reader.text("北京", glossary=glossary) == "베이징"
    glossary["北京"] = "페킹"
    assert reader.text("北京", glossary=glossary) == "페킹"
    assert reader.text("北京") == "북경"


@pytest.mark.parametrize(
    "case",
    "歷史=력사 女子=녀자 勞動黨=로동당 新女性=신녀성 比率=비률 李舜臣=리순신 數字=수자 貨幣=화페 "
    "困難=곤난 十月=시월 金日成=김일성 音樂=음악 樂園=락원 電車길=전차길 貧困難民=빈곤난민".split(),
)
def test_northern_spelling(reader, case):
    hanja, hangul = case.split("=")
    assert reader.text(hanja, northern=True) == hangul


def test_a_very_long_run_in_northern_spelling(reader):
    assert reader.text("困難" * 5000, northern=True) == "곤난" * 5000


PARTS = "政府 比率 年 金 北京 數字 一九二 ○ 々 수자 는 길 3 ( ) · \u200b \ufe00 \U0003134a".split()


@given(st.lists(st.sampled_from([*PARTS, " ", "\n"]), max_size=12), st.booleans(), st.booleans())
def test_the_edits_are_in_order_and_give_the_text(reader, parts, northern, with_glossary):
    text = "".join(parts)
    options = {"northern": northern, "glossary": GLOSSARY if with_glossary else None}
    edits = reader.edits(text, **options)
    offsets = [at for start, end, _ in edits for at in (start, end)]
    assert offsets == sorted(offsets)
    assert applied(text, edits) == reader.text(text, **options)
