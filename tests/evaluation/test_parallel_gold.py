import json

import pytest
from samples import write_jsonl

from lexicon import LexiconError, SourceError

PAIRS = [
    ("정부는 도로 건설을 시작했다.", "政府는 道路 建設을 始作했다."),
    ("강아지가 짖는다.", "강아지가 짖는다."),
    ("그는 혐의를 부인했다.", "그는 嫌疑를 否認했다."),
    ("시장에 3명이 왔다.", "市場에 3名이 왔다."),
]
PREDICTED = [
    "政府는 道路 建設을 시작했다.",
    "强我之가 짖는다.",
    "그는 嫌疑를  夫人했다",
    "市塲에 3명이 왔다.",
]


@pytest.fixture
def gold(tmp_path):
    rows = [{"id": f"s{n}", "hangul": a, "mixed": b} for n, (a, b) in enumerate(PAIRS)]
    return f"parallel:{write_jsonl(tmp_path / 'gold.jsonl', rows)}"


@pytest.fixture
def predictions(tmp_path):
    (tmp_path / "other.txt").write_text("\r\n".join(PREDICTED) + "\r\n\r\n", "utf-8-sig")
    return tmp_path / "other.txt"


@pytest.mark.parametrize(("scope", "expected"), [("words", 7), ("all", 8)])
def test_predictions_are_scored_against_the_converter(lex, gold, predictions, scope, expected):
    result = lex.evaluate(gold, predictions=predictions, scope=scope)
    assert result.measures["wrong_words"] == round(2 / 7, 4)
    assert result.measures["right_words"] == round(5 / expected, 4)
    assert result.kinds["native"][:2] == (4, 1)
    difference = result.differences["right_words"]
    assert difference.rival == lex.evaluate(gold, scope=scope).measures["right_words"]
    assert difference.low <= result.measures["right_words"] - difference.rival <= difference.high


def test_a_system_ties_with_its_own_output(lex, gold, tmp_path):
    lex.evaluate(gold, sentences=tmp_path / "in.txt")
    lines = (tmp_path / "in.txt").read_text("utf-8").splitlines()
    assert lines == [hangul for hangul, _ in PAIRS]
    (tmp_path / "out.txt").write_text("\n".join(map(str, lex.convert_many(lines))), "utf-8")
    differences = lex.evaluate(gold, predictions=tmp_path / "out.txt").differences
    assert {difference[1:] for difference in differences.values()} == {(0, 0)}


def test_every_error_is_written_with_its_sentence(cli, lex, gold, predictions, tmp_path):
    path = tmp_path / "errors.jsonl"
    done = cli("evaluate", gold, "--predictions", predictions, "--errors", path, "--db", lex.path)
    assert "wrong words" in done.stdout
    errors = list(map(json.loads, path.read_text("utf-8").splitlines()))
    assert [(e["document"], e["error"], e["gold"], e["output"]) for e in errors] == [
        ("s0", "missed", "始作했다", "시작했다"),
        ("s1", "wrong", "강아지가", "强我之가"),
        ("s2", "wrong", "否認했다", "夫人했다"),
    ]
    assert errors[2]["sentence"][errors[2]["start"] : errors[2]["end"]] == "부인했다"
    assert errors[2]["kind"] == "homophone"


def test_errors_never_replace_an_input(lex, gold):
    with pytest.raises(LexiconError, match="is an input"):
        lex.evaluate(gold, errors=gold.partition(":")[2])


@pytest.mark.parametrize(
    ("lines", "message"),
    [(PREDICTED[:3], "3 lines for 4 sentences"), (PREDICTED[::-1], ":1: this line is not its")],
)
def test_predictions_out_of_step_are_refused(lex, gold, tmp_path, lines, message):
    (tmp_path / "other.txt").write_text("\n".join(lines), "utf-8")
    with pytest.raises(SourceError, match=message):
        lex.evaluate(gold, predictions=tmp_path / "other.txt")


def test_a_sample_takes_predictions_for_itself_or_for_all(lex, gold, predictions, tmp_path):
    of_all = lex.evaluate(gold, sample=2, predictions=predictions, sentences=tmp_path / "in.txt")
    drawn = (tmp_path / "in.txt").read_text("utf-8").splitlines()
    own = [line for (hangul, _), line in zip(PAIRS, PREDICTED) if hangul in drawn]
    (tmp_path / "out.txt").write_text("\n".join(own), "utf-8")
    assert of_all.documents == 2
    assert lex.evaluate(gold, sample=2, predictions=tmp_path / "out.txt") == of_all


def test_words_in_doubt(lex, gold):
    class Unsure:
        def score(self, questions):
            return [[0.7 * prior for prior in question.priors()] for question in questions]

    measures = lex.evaluate(gold, scorer=Unsure(), tau=0.05).measures
    assert measures["doubtful_words"] == 1 > lex.evaluate(gold).measures["doubtful_words"]


@pytest.mark.parametrize(("name", "row"), [("a.tsv", "{1}\t{0}"), ("a.csv", "7,{0},{1}")])
def test_a_sheet_gives_what_json_gives(lex, gold, tmp_path, name, row):
    lines = ["평가 문장", row.format("한글", "혼용"), *(row.format(*pair) for pair in PAIRS)]
    (tmp_path / name).write_text("\n".join(lines), "cp949")
    result = lex.evaluate(f"parallel:{tmp_path / name}")
    assert (result.documents, result.measures) == (4, lex.evaluate(gold).measures)


def test_unsure_and_malformed_rows(lex, tmp_path):
    rows = [
        {"hangul": "정부는 도로 건설을", "mixed": "政府는 도로 건설을", "unsure": [[4, 9]]},
        {"hangul": "경제가", "mixed": "經濟가", "unsure": [[1, 99]]},
        {"hangul": "학교에", "mixed": "學校에"},
    ]
    result = lex.evaluate(f"parallel:{write_jsonl(tmp_path / 'a.jsonl', rows)}")
    assert (result.measures["wrong_words"], result.measures["precision"]) == (0, 1)
    assert result.malformed[0].startswith("a.jsonl:2: `unsure`")
