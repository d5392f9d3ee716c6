import json
import unicodedata

import pytest

from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report

HANGUL, MIXED = "백인하는 음반사 등에 갔다", "백인하는 音盤社 等에 갔다"
RECORD = {"hangul": HANGUL, "mixed": MIXED, "unsure": [[0, 3]], "genre": "news"}
WORDS = [("音盤社", "음반사"), ("等", "등")]


def read(path, content):
    path.write_text(content, "utf-8")
    report = Report()
    return list(records("parallel", path, report)), report


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps(RECORD)),
        ("a.json", json.dumps([RECORD], indent=2)),
        ("a.csv", f'Genre,Mixed,Hangul,Unsure\nnews,{MIXED},{HANGUL},"[[0, 3]]"\n'),
    ],
)
def test_named_fields(tmp_path, name, content):
    found, report = read(tmp_path / name, content)
    assert found == [(MIXED, "〇〇〇는 音盤社 等에 갔다", WORDS, "news")]
    assert report.read == 1


def test_decomposed_hangul(tmp_path):
    (sentence,), _ = read(tmp_path / "a.tsv", unicodedata.normalize("NFD", f"{HANGUL}\t{MIXED}"))
    assert sentence.words == WORDS


@pytest.mark.parametrize("unsure", [[[3, 99]], [3, 4], "names"])
def test_a_bad_range_is_named(tmp_path, unsure):
    lines = map(json.dumps, [RECORD, RECORD | {"unsure": unsure}])
    found, report = read(tmp_path / "a.jsonl", "\n".join(lines))
    assert len(found) == 1
    assert report.malformed[0].startswith("a.jsonl:2: `unsure` must be")
