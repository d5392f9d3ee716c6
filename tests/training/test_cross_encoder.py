import os
import subprocess
import sys

import pytest
from studies import new_study

from lexicon import Lexicon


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
