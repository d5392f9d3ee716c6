"""What a user adds to a store changes conversions, with no training."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lexicon import Lexicon, Offer, Question

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    files = {
        "words.csv": "한글,한자\n융복소자,融複素子\n",
        "counts.csv": "한글,한자,빈도\n공사,公使,100000\n",
        "senses.csv": "한글,한자,뜻\n사기,沙器,흙으로 빚어 가마에서 구운 그릇\n",
        "pin.csv": "한글,한자\n경기,驚氣\n",
        "mine.toml": 'extends = "starter"\n[words]\npin = ["pin.csv"]\nblock = ["block.csv"]\n',
        "block.csv": "한글,한자\n대학생,大學生\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    add = [f"pairs:{folder / name}" for name in ("words.csv", "counts.csv", "senses.csv")]
    with Lexicon.build(folder / "mine.toml", db=folder / "mine.db", add=add) as built:
        yield built


@pytest.mark.parametrize(
    ("text", "hanja"),
    [
        ("새 융복소자를 만들었다.", "融複素子"),
        ("그 공사 이야기를 들었다.", "公使"),
        ("그가 가마 앞에서 사기 이야기를 했다.", "沙器"),
        ("어제 경기를 보았다.", "驚氣"),
    ],
)
def test_words_counts_senses_and_pins(lex, own, text, hanja):
    assert hanja in own.convert(text).output
    assert hanja not in lex.convert(text).output


def test_a_blocked_spelling_is_not_pieced_together(own):
    assert own.convert("대학생이 대학에 간다").output == "대학생이 大學에 간다"


def test_a_clear_context_overrules_a_count(own):
    assert "公使" not in own.convert("도로 공사가 끝났다.").output


def test_a_sense_counts_only_where_its_words_are(own):
    assert "詐欺" in own.convert("보험 사기 혐의로 구속되었다.").output


def test_a_model_of_format_1_scores_as_it_did(lex):
    converter = lex.converter(scorer=HERE / "format-1.npz")
    offers = (Offer("發展", "lexicon", 0.6, 30), Offer("發電", "lexicon", 0.4, 20))
    questions = [Question("수력 발전", 3, 5, offers), Question("경제 발전을", 3, 5, offers, True)]
    first, second = converter.answers(questions)
    assert (first[0], second[1]) == pytest.approx((4.9107e-10, 2.9777e-06), rel=1e-3)
    assert converter.convert("수력 발전과 경제 발전").output == "水力 發電과 經濟 發展"


def test_a_store_of_format_1_converts(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((HERE.parent / "db" / "format-1.sql").read_text("utf-8"))
    with Lexicon.open(tmp_path / "old.db") as old:
        assert old.convert("정부는 시장을 살렸다").output == "政府는 市場을 살렸다"
