"""What the shipped model gets right. None of these sentences is in its training text."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lexicon.convert.model.storage import opened, read_model, save_model, shipped_model

HERE = Path(__file__).parent
FLOOR = 0.018


def lines_of(name):
    return [line for line in (HERE / name).read_text("utf-8").splitlines() if line[0] != "#"]


@pytest.mark.parametrize(
    ("text", "output", "kind"), [line.split("\t") for line in lines_of("conversions.tsv")]
)
def test_each_kind_of_fault(lex, text, output, kind):
    assert lex.convert(text).output == output, kind


MINIMAL_PAIRS = [
    ("버스 技士가 車를 세웠다.", "雜誌에 실린 記事를 읽었다."),
    ("蹴球 競技가 비로 取消되었다.", "不動産 景氣가 살아나고 있다."),
    ("工場에서 검은 煙氣가 솟았다.", "主演 俳優의 演技가 뛰어났다."),
    ("原油 輸入이 크게 늘었다.", "한 달 收入으로는 生活費도 모자란다."),
    ("太陽光 發電 設備를 늘린다.", "科學 技術의 發展이 빠르다."),
    ("骨折로 負傷을 입은 選手", "새로운 强者로 浮上한 企業"),
    ("檢事가 被告人에게 懲役을 求刑했다.", "病院에서 血液 檢査를 받았다."),
    ("韓國의 首都는 서울이다.", "水道 料金이 올랐다."),
    ("交通 事故로 길이 막혔다.", "論理的 思考를 기르는 敎育"),
    ("日本으로 留學을 떠났다.", "朝鮮의 선비는 儒學을 배웠다."),
]


def round_trip(lex, mixed, **options):
    return lex.convert(lex.read(mixed), scope="all", **options).output


@pytest.mark.parametrize("pair", MINIMAL_PAIRS)
def test_only_the_context_tells_homophones_apart(lex, pair):
    assert tuple(round_trip(lex, mixed) for mixed in pair) == pair


def test_frequency_alone_fails_most_minimal_pairs(lex):
    right = [
        all(round_trip(lex, mixed, scorer="frequency") == mixed for mixed in pair)
        for pair in MINIMAL_PAIRS
    ]
    assert not any(right)


def test_native_words_and_loanwords_stay_in_hangul(lex):
    words = " ".join(lines_of("not_sino_korean.txt")).split()
    done = lex.convert_many([f"그 {word} 이야기를 들었다." for word in words])
    converted = [one.output for one in done if one.spans]
    # With no telling context, some of them are fairly read as Sino-Korean: 구두 口頭, 사인 死因.
    assert len(converted) < 0.15 * len(words), converted


@pytest.fixture(scope="module")
def unseen(shared):
    return f"parallel:{shared}/gold/modern-dev.jsonl"


def test_accuracy_on_unseen_text(lex, unseen):
    measures = lex.evaluate(unseen, scope="all").measures
    assert measures["wrong_words"] < FLOOR
    assert measures["right_words"] > 0.975
    assert measures["doubtful_words"] < 0.08
    assert measures["errors_in_doubt"] > 0.6


def test_the_floor_needs_meaning_and_collocations(lex, unseen):
    model = shipped_model()
    meaning = model.meanings[False]
    parts = replace(meaning.parts, values=np.zeros_like(meaning.parts.values))
    blind = replace(
        model,
        meanings=model.meanings | {False: replace(meaning, parts=parts)},
        collocations=np.zeros_like(model.collocations),
    )
    assert lex.evaluate(unseen, scope="all", scorer=blind).measures["wrong_words"] > FLOOR


def test_a_saved_model_converts_as_it_did(lex, tmp_path):
    save_model(shipped_model(), tmp_path / "copy.npz")
    with opened(tmp_path / "copy.npz") as file:
        copy = read_model(file)
    text = "의사는 환자의 의사를 존중해야 한다."
    assert lex.convert(text, scorer=copy) == lex.convert(text)
