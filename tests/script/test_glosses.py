import pytest

from lexicon.reading.glossed_words import locate
from lexicon.script.glosses import find_glosses


@pytest.mark.parametrize(
    ("text", "hangul", "hanja"),
    [
        ("김영삼(金泳三)은", "김영삼", "金泳三"),
        ("김대중(金大中, 1924년 ~)", "김대중", "金大中"),
        ("정나라의 공손 귀생(公孫歸生)", "공손 귀생", "公孫歸生"),
        ("정나라의 공손\xa0귀생(公孫歸生)", "공손\xa0귀생", "公孫歸生"),
        ("인천(仁천)에", "인천", "仁천"),
        ("생물의진화(生物의進化)", "생물의진화", "生物의進化"),
        ("天命(천명)을", "천명", "天命"),
        ("금년에전북도내(全北道內)에만", "전북도내", "全北道內"),
        ("그뎨방(堤坊)이", "뎨방", "堤坊"),
        ("중요한(重要) 일", "중요", "重要"),
        ("《삼국사기》（三國史記）", "삼국사기", "三國史記"),
        ("文壇時感[문단시감]", "문단시감", "文壇時感"),
        ("그 정부[政府]는", "정부", "政府"),
        ("天命〔천명〕", "천명", "天命"),
        ("매우 重要한(중요한) 일", "중요한", "重要한"),
        ("둥싼치로(东三旗路)", None, "东三旗路"),
    ],
)
def test_shapes(lex, text, hangul, hanja):
    (found,) = find_glosses(text)
    place = locate(lex._reader.model, text, found)
    assert (place and text[slice(*place)], found.hanja) == (hangul, hanja)


@pytest.mark.parametrize(
    "text", ["서울(Seoul)", "서울(수도)", "(漢字)", "서울(漢城", "1945(年", "政府는(정부가)"]
)
def test_other_brackets_are_no_glosses(text):
    assert list(find_glosses(text)) == []
