"""What a build takes from its cache, or does by column, equals what it would do the slow way."""

import random
import sqlite3
from collections import Counter
from contextlib import closing

import numpy as np
import polars as pl
import pytest
from samples import rows, write_corpus

from lexicon import Lexicon
from lexicon.build import sums
from lexicon.build.columns import plain_readings, unified
from lexicon.build.shard_tables import SCHEMAS

WORDS = "政府 發展 市塲 市場 勞動 聯盟 新女性 音樂 樂園 比率 人々 金容煥 車".split()


def documents(seed):
    rng = random.Random(seed)
    runs = ("".join(rng.sample(WORDS, rng.randint(1, 2))) for _ in range(60))
    return [f"우리는 {run}을 보고 정부와 시장에 간다 {rng.randrange(9)}" for run in runs]


def test_every_kind_of_change_gives_the_rows_of_a_first_build(small_recipe, tmp_path, monkeypatch):
    (corpus := tmp_path / "corpus").mkdir()
    for seed in range(16):
        write_corpus(corpus / f"{seed:02}.jsonl", documents(seed))
    (pins := tmp_path / "pins.csv").write_text("발전,發電\n", "utf-8")
    recipe = small_recipe(tables='[words]\npin = ["pins.csv"]')

    def build(cache):
        monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / cache))
        Lexicon.build(recipe, db=tmp_path / "a.db", add=f"corpus:{corpus}").close()
        return rows(tmp_path / "a.db")

    before = build("warm")
    changes = (
        lambda: write_corpus(corpus / "15.jsonl", documents(99)),
        lambda: write_corpus(corpus / "16.jsonl", documents(3)[:30] + documents(98)),
        (corpus / "14.jsonl").unlink,
        lambda: pins.write_text("음락,音樂\n", "utf-8"),
        lambda: pins.write_text("발전,發電\n", "utf-8"),
    )
    for number, change in enumerate(changes):
        change()
        assert before != (before := build("warm"))
        assert before == build(f"cold{number}")


def test_columns_agree_with_the_reader(lex, starter):
    reader, rng = lex._reader, random.Random(0)
    words = [row[2] for row in rng.sample(rows(starter), 3000)] + WORDS
    words += ["".join(chr(rng.randrange(0x4E00, 0x9FA0)) for _ in range(3)) for _ in range(3000)]
    spelt = list(map(reader.model.spelling, words))
    for word in spelt:
        reader.model.need(word)
    assert unified(reader.model, pl.Series(words)).to_list() == spelt
    quick = {w: said for w, said in zip(spelt, plain_readings(reader, pl.Series(spelt))) if said}
    assert len(quick) > 1000
    assert quick == {word: lex.read(word) for word in quick}


def test_a_model_that_was_learnt_is_not_learnt_again(small_recipe, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "cache"))
    (glosses := tmp_path / "glosses.txt").write_text("정부(政府)와 낙원(樂園), 음락(音樂)", "utf-8")
    (pins := tmp_path / "pins.csv").write_text("발전,發電\n", "utf-8")
    recipe, db = small_recipe(tables='[words]\npin = ["pins.csv"]'), tmp_path / "a.db"

    def learns():
        steps = []
        add = f"glosses:{glosses}"
        Lexicon.build(recipe, db=db, add=add, progress=lambda step, _: steps.append(step)).close()
        return "Learning readings" in steps

    def content():
        with closing(sqlite3.connect(db)) as store:
            return list(store.iterdump())

    assert learns()
    first = content()
    pins.write_text("음락,音樂\n", "utf-8")
    assert not learns()
    pins.write_text("발전,發電\n", "utf-8")
    assert not learns()
    assert content() == first
    glosses.write_text("시장(市場)", "utf-8")
    assert learns()


@pytest.mark.parametrize("seed", range(3))
def test_sums_are_those_of_a_counter(seed, monkeypatch):
    monkeypatch.setattr(sums, "_LEAST_ROWS_TO_SUM", 500)
    rng, expected = random.Random(seed), Counter()
    total = sums.RunningTotal(SCHEMAS["runs"])
    for _ in range(40):
        runs = Counter("".join(rng.sample(WORDS, rng.randint(1, 3))) for _ in range(200))
        total.add(pl.DataFrame(list(runs.items()), SCHEMAS["runs"], orient="row"))
        expected += runs
    assert sorted(total.total().rows()) == sorted(expected.items())


def test_hashes_that_differ_only_in_their_low_bits_are_sorted():
    hashes = np.array([3, 1 << 63, 1, 3, 2, 1], np.uint64)
    assert hashes[sums._sorting_order(hashes)].tolist() == sorted(hashes.tolist())
