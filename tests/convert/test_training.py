import os
import subprocess
import sys

import pytest
from samples import two_senses, write_corpus

from lexicon import LeakError, Lexicon, LexiconError, SourceError


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A store built without its held-out documents, its corpus, and records of that."""
    folder = tmp_path_factory.mktemp("study")
    corpus = write_corpus(folder / "news.jsonl", two_senses(400))
    unihan = '[[sources]]\nkind = "unihan"\nname = "unihan"\nembedded = true'
    (folder / "r.toml").write_text(f'holdout = ["validation", "test"]\n{unihan}')
    lex = Lexicon.build(folder / "r.toml", db=folder / "a.db", add=f"corpus:{corpus}")
    lex.export_records(folder / "records", corpus, shards=2)
    return lex, corpus, folder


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


def test_text_that_was_seen_is_refused(study, lex, tmp_path):
    own, corpus, folder = study
    with pytest.raises(LeakError, match=r"a\.db was built from"):
        own.evaluate(corpus)
    (tmp_path / "resaved.txt").write_text("\r\n".join([*two_senses(50), "새 글 " * 99]), "cp949")
    with pytest.raises(LeakError):
        own.evaluate(tmp_path / "resaved.txt")
    own.train(folder / "records", tmp_path / "model.npz")
    with pytest.raises(LeakError, match="The scorer"):
        lex.evaluate(corpus, scorer=tmp_path / "model.npz")


def test_text_without_answers(lex, tmp_path):
    (tmp_path / "a.txt").write_text("한글만 있는 글", "utf-8")
    with pytest.raises(SourceError, match="no Hanja to measure"):
        lex.evaluate(tmp_path / "a.txt")


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("accelerate")
    folder = tmp_path_factory.mktemp("tiny")
    chars = sorted(set("우리는수력화경제문사회발전을바란다.【】發電展"))
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *chars, *(f"##{c}" for c in chars)]
    vocabulary = {word: index for index, word in enumerate(words)}
    transformers.BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.BertConfig(
        vocab_size=len(words), intermediate_size=64, initializer_range=0.2, **sizes
    )
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def test_a_cross_encoder_learns(study, tiny_model, tmp_path):
    lex, corpus, folder = study
    settings = {"base": str(tiny_model), "steps": 250, "learning_rate": 3e-3}
    assert Lexicon.train_cross_encoder(folder / "records", tmp_path / "model", **settings) == 4000
    measures = lex.evaluate(corpus, split="test", scorer=tmp_path / "model").measures
    assert measures["hard_accuracy"] > 0.9 > measures["hard_baseline"]


def test_two_processes_under_torchrun(study, tiny_model, tmp_path):
    lex, _, folder = study
    launch = [
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--rdzv-backend=c10d",
        "--rdzv-endpoint=127.0.0.1:0",
        "--local-addr=127.0.0.1",
    ]
    train = ["lexicon", "train", folder / "records", "-o", tmp_path / "model"]
    options = ["--scorer=cross-encoder", f"--base={tiny_model}", "--steps=5", "--batch-size=4"]
    done = subprocess.run(
        [sys.executable, "-m", *launch, "-m", *train, *options],
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | {"CUDA_VISIBLE_DEVICES": "", "GLOO_SOCKET_IFNAME": "lo"},
    )
    assert done.returncode == 0, done.stderr
    assert "Trained on 40 records" in done.stderr
    assert lex.convert("수력 발전", scorer=tmp_path / "model").output.startswith("水力 發")


def test_records_train_only_with_their_own_store(study, lex, tmp_path):
    with pytest.raises(LexiconError, match="another store"):
        lex.train(study[2] / "records", tmp_path / "model.npz")
