import os
import signal

import polars as pl
import pytest
from samples import rows, two_senses, write_corpus

from lexicon import Lexicon, LexiconError

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as local,
        distributed.Client(local) as client,
    ):
        yield client


def test_a_cluster_gives_the_local_rows_though_a_worker_dies(
    cluster, small_recipe, tmp_path, monkeypatch
):
    (tmp_path / "texts").mkdir()
    for seed in range(12):
        write_corpus(tmp_path / "texts" / f"{seed}.jsonl", two_senses(200, seed))
    recipe, texts = small_recipe('holdout = ["validation", "test"]'), f"corpus:{tmp_path}/texts"
    local = Lexicon.build(recipe, db=tmp_path / "local.db", add=texts)
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "empty"))
    victims = list(cluster.run(os.getpid).values())[:1]

    def kill_midway(stage, share):
        if stage == "Reading sources" and share and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    address = cluster.scheduler.address
    spread = Lexicon.build(
        recipe, db=tmp_path / "spread.db", add=texts, scheduler=address, progress=kill_midway
    )
    assert not victims
    assert rows(spread.path) == rows(local.path)

    local.export_records(tmp_path / "here", texts)
    local.export_records(tmp_path / "there", texts, scheduler=address)
    here, there = (pl.read_parquet(tmp_path / name / "*.parquet") for name in ("here", "there"))
    assert len(here)
    assert here.equals(there)


def test_a_malformed_address(small_recipe, tmp_path):
    texts = f"corpus:{write_corpus(tmp_path / 'a.jsonl', two_senses(3, 99))}"
    with pytest.raises(LexiconError, match="Dask cluster"):
        Lexicon.build(small_recipe(), db=tmp_path / "a.db", add=texts, scheduler="nowhere://x")
