import pytest
from samples import write_corpus
from studies import held_out_store, new_study

from lexicon import LexiconError
from lexicon.script.hanja import HANJA_RUN
from lexicon.training.record_sets import RecordSet


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return new_study(tmp_path_factory.mktemp("study"))


def test_a_trained_scorer_beats_frequency(study, cli):
    lex, corpus, folder = study
    assert (
        cli("train", folder / "records", "-o", folder / "model.npz", "--db", lex.path).exit_code
        == 0
    )
    model = {"scorer": folder / "model.npz", "preset": "historical"}
    assert lex.convert("수력 발전과 경제 발전", **model).output == "水力 發電과 經濟 發展"
    result = lex.evaluate(corpus, split="test", rival_scorer="frequency", **model)
    lead = result.differences["hard_accuracy"]
    assert result.measures["hard_accuracy"] == 1
    assert lead.rival == result.measures["hard_baseline"] == pytest.approx(0.6, abs=0.1)
    assert 0.2 < lead.low < 1 - lead.rival < lead.high


def test_records_train_only_with_their_own_store(study, lex, tmp_path):
    with pytest.raises(LexiconError, match="another store"):
        lex.train(study[2] / "records", tmp_path / "model.npz")


def test_training_starts_from_the_shipped_model_and_reports_both(study, lex, tmp_path):
    own, _, folder = study
    result = own.train(folder / "records", tmp_path / "model.npz", epochs=1)
    assert result.validation_words > 100
    assert result.accuracy >= result.shipped_accuracy > 0.5
    text = "의사는 환자의 의사를 존중해야 한다."
    assert lex.convert(text, scorer=tmp_path / "model.npz").output == lex.convert(text).output


def test_training_teaches_what_the_shipped_model_gets_wrong(tmp_path):
    # This writer's 기사 is a knight before 식당 and a player of go before 모임.
    texts = [f"그는 騎士 食堂과 棋士 모임에 갔다. {number}" for number in range(300)]
    texts += [f"新聞 記事를 읽고 {number} 記事를 썼다." for number in range(900)]
    corpus = write_corpus(tmp_path / "a.jsonl", texts)
    own = held_out_store(tmp_path, f"corpus:{corpus}")
    own.export_records(tmp_path / "records", corpus, shards=1)
    result = own.train(tmp_path / "records", tmp_path / "model.npz")
    assert result.accuracy == 1 > result.shipped_accuracy
    # Each word is measured once, in its own era.
    validation = RecordSet(tmp_path / "records").sentences("validation")["mixed"]
    assert result.validation_words == len(HANJA_RUN.findall(" ".join(validation)))
    done = own.convert("기사 식당과 기사 모임", scorer=tmp_path / "model.npz")
    assert done.output == "騎士 食堂과 棋士 모임"
