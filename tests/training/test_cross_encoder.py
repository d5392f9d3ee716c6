import os
import shutil
import subprocess
import sys
from math import log

import numpy as np
import polars as pl
import pytest
from studies import new_study

from lexicon import LeakError, Lexicon, Question
from lexicon.api.experiments import _system
from lexicon.convert.candidates.offers import Offer
from lexicon.convert.scorers.plugins import load_plugin
from lexicon.training.record_sets import RecordSet


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return new_study(tmp_path_factory.mktemp("study"))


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
    transformers.BertModel(config).half().save_pretrained(folder)
    return folder


OFFERS = (Offer("發展", "lexicon", 0.6), Offer("發電", "lexicon", 0.4))


def question(before, *probabilities):
    text = f"우리는 {before} 발전을 바란다."
    return Question(text, 7, 9, OFFERS, scores=tuple(map(log, probabilities)))


def trained(records, base, folder, **settings):
    Lexicon.train_cross_encoder(records, folder, base=str(base), **settings)
    return load_plugin(str(folder))


def test_a_cross_encoder_learns_from_a_half_precision_base(study, tiny_model, tmp_path):
    lex, corpus, folder = study
    scorer = trained(folder / "records", tiny_model, tmp_path, steps=250, learning_rate=3e-3)
    asked = [question("수력", 0.54, 0.36), question("경제", 0.4, 0.6), question("수력", 0.99, 0.01)]
    water, economy, certain = scorer.score(asked)
    assert water[1] > 0.8 and economy[0] > 0.8
    assert (sum(water), certain) == (pytest.approx(0.9), pytest.approx([0.99, 0.01]))
    with pytest.raises(LeakError, match="The scorer"):
        lex.evaluate(corpus, split="validation", scorer=tmp_path)


@pytest.mark.parametrize(("splits", "learning_rate"), [("train", 0), (None, 10)])
def test_an_untrained_or_a_ruined_model_changes_nothing(
    study, tiny_model, tmp_path, splits, learning_rate
):
    lex, corpus, _ = study
    records = lex.export_records(tmp_path / "records", corpus, splits=splits).path
    scorer = trained(records, tiny_model, tmp_path / "model", steps=3, learning_rate=learning_rate)
    assert scorer.score([question("수력", 0.5, 0.3)]) == [pytest.approx([0.5, 0.3])]


def test_training_reads_the_default_models_doubts(study):
    pytest.importorskip("transformers")
    from lexicon.training.doubtful_records import doubtful_examples

    lex, _, folder = study
    shards = RecordSet(folder / "records").shards("validation")
    first = pl.read_parquet(shards).filter(form="발전")

    class SureOfTheEconomy:
        def score(self, questions):
            return [[1, 0] if "경제" in q.text else [0.7, 0.3] for q in questions]

    models = {True: _system(lex, {"scorer": SureOfTheEconomy(), "preset": "historical"})}
    examples = list(doubtful_examples(shards, models, 12))
    assert len(examples) == len(first.filter(~pl.col("text").str.contains("경제")))
    assert {tuple(example.doubt.scores) for example in examples} == {(log(0.7), log(0.3))}


def test_records_of_version_0_1_still_train(study, tiny_model, tmp_path):
    old = shutil.copytree(study[2] / "records", tmp_path / "records")
    (old / ".passages.npz").unlink()
    for path in old.glob("*.parquet"):
        pl.read_parquet(path.read_bytes(), columns=range(13)).write_parquet(path)
    assert Lexicon.train_cross_encoder(old, tmp_path / "model", base=str(tiny_model), steps=2) == 32
    assert (
        RecordSet(old).sentences("test").equals(RecordSet(study[2] / "records").sentences("test"))
    )


def test_a_model_of_version_0_1_still_scores_alone(tiny_model, tmp_path):
    from lexicon.convert.scorers.cross_encoder import pretrained

    tokenizer, model = pretrained(str(tiny_model))
    model.config.lexicon = {"keep_hangul": True, "max_candidates": 12}
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    np.save(tmp_path / "documents.npy", np.array([1]))
    inputs = tokenizer(
        ["우리는 수력 【발전】을 바란다."] * 3, ["發展", "發電", "발전"], padding=True
    )
    logits = model.eval()(**inputs.convert_to_tensors("pt")).logits[:, 0]
    (answer,) = load_plugin(str(tmp_path)).score([question("수력", 0.99, 0.01)])
    assert answer == pytest.approx(logits.softmax(0)[:2].tolist(), abs=0.01)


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
