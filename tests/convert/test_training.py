import pytest
from studies import new_study

from lexicon import LexiconError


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
