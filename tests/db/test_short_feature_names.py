import pytest

from lexicon.db.short_feature_names import spelt_out
from lexicon.reading.cues import Context
from lexicon.reading.model import EVERYDAY, IN_DICTIONARY, ReadingModel

TABLES = ReadingModel(
    surnames={"金": "김"},
    readings={"不": "불부", "足": "족"},
    words={"女性": ("여성", EVERYDAY), "不足": ("부족", IN_DICTIONARY)},
)


# The short names are those that format 1 gave to the same decisions.
@pytest.mark.parametrize(
    ("run", "at", "base", "previous", "short_names"),
    [
        (
            "新女性",
            1,
            "녀",
            "신",
            "女녀;女<新;女>性;女>性True;女c1|2;女r2;新!12;性?12;@12FalseTrue;"
            "p1|2-23;c1|212;w3-12;n-12;jㄴ여;女dFalseFalse",
        ),
        (
            "金應龍",
            2,
            "룡",
            "응",
            "龍룡;龍<應;龍>$;龍>$False;龍c2~1False;龍r1;應!21;?;@21FalseFalse;"
            "p2~1False-1;c2~1False21;w--21;n-21;jㅇ용;龍dFalseFalse",
        ),
        (
            "可利",
            1,
            "리",
            "가",
            "利리;利<可;利>$;利>$True;利c1|1;利r1;可!11;?;@11FalseFalse;"
            "p1|1-2-2;c1|111;w--11;n-11;j 이;利dFalseFalse",
        ),
    ],
)
def test_each_feature_of_a_word_start_keeps_its_weight(run, at, base, previous, short_names):
    weights = {name: 2.0**place for place, name in enumerate(short_names.split(";"))}
    renamed = spelt_out(weights)
    features = Context(TABLES, run).start_features(at, base, previous)
    assert sum(renamed[name] for name in features) == sum(weights.values())


@pytest.mark.parametrize(
    ("run", "at", "base", "short_names"),
    [
        (
            "金應龍",
            0,
            "김",
            "#0;金김;金김<^;金김>應;金김@03;金김s-102;金김$龍;金김n1003;金김2龍;v-13",
        ),
        ("力不足", 1, "부", "#0;不부;不부<力;不부>足;不부@12;不부s202;不부$足;不부bTrue;v22;r2"),
    ],
)
def test_each_feature_of_a_base_syllable_keeps_its_weight(run, at, base, short_names):
    weights = {name: 2.0**place for place, name in enumerate(short_names.split(";"))}
    renamed = spelt_out(weights)
    (features,) = Context(TABLES, run).base_features(at, base)
    assert sum(renamed[name] for name in features) == sum(weights.values())


def test_names_that_are_spelt_out_stay():
    weights = {"樂악 after 音": 1.5, "rank 0": 0.2}
    assert spelt_out(weights) == weights
