import pytest
from samples import write_corpus
from studies import new_study

from lexicon import SourceError


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return new_study(tmp_path_factory.mktemp("study"))


def test_the_measures(study, tmp_path):
    lex = study[0]
    path = write_corpus(tmp_path / "a.jsonl", ["우리는 水力 發電과 문화와 鐵道를 바란다."])
    result = lex.evaluate(path, scorer="frequency", glossary={"수력": "水力"}, preset="historical")
    expected = {"precision": 1 / 3, "recall": 1 / 3, "f1": 1 / 3, "wrong_hanja": 1 / 2}
    expected |= {"candidate_recall": 2 / 3, "recall_at_1": 1 / 3, "mrr": 1 / 2, "glossary_use": 1}
    assert {name: result.measures[name] for name in expected} == pytest.approx(expected, abs=1e-3)
    assert set(result.errors) == {("發電", "發展", 1), ("鐵道", "철도", 1), ("문화", "文化", 1)}


def test_glossed_text_gives_recall_only(study, tmp_path):
    (tmp_path / "a.txt").write_text("경제 발전(發展)과 수력 발전(發電)", "utf-8")
    measures = study[0].evaluate(f"glosses:{tmp_path}/a.txt", scorer="frequency").measures
    assert measures["gloss_recall"] == 0.5
    assert "precision" not in measures


def test_text_without_answers(lex, tmp_path):
    (tmp_path / "a.txt").write_text("한글만 있는 글", "utf-8")
    with pytest.raises(SourceError, match="no Hanja to measure"):
        lex.evaluate(tmp_path / "a.txt")


def test_a_sample_counts_sentences(study):
    lex, corpus, _ = study
    result = lex.evaluate(corpus, split="test", sample=10)
    assert result.documents <= 10 <= result.answers <= 20


def test_what_is_left_out_is_reported(study, cli, tmp_path):
    texts = [
        "우리는 鐵道를 바란다.",
        "우리는  鐵道를 바란다.",
        "한글뿐",
        "우리는 道路를 본다.",
    ]
    path = write_corpus(tmp_path / "a.jsonl", texts)
    path.write_text(path.read_text("utf-8") + '{"title": 1}\n', "utf-8")
    notes = cli("evaluate", path, "--db", study[0].path).stderr
    assert all(part in notes for part in ("1  duplicate", "1  no Hanja", "a.jsonl:5"))


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_gloss_may_follow_spaced_words(study, tmp_path, space):
    (tmp_path / "a.txt").write_text(f"그 수력{space}발전(水力發電)과 경제 발전(發展)", "utf-8")
    assert study[0].evaluate(f"glosses:{tmp_path}/a.txt", scorer="frequency").answers == 3
