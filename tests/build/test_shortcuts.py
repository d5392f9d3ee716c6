"""What a build takes from its cache, or does by column, equals what it would do the slow way."""

import random

import polars as pl
from samples import rows, write_corpus

from lexicon import Lexicon
from lexicon.build.columns import plain_readings, unified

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
    spelt = list(map(reader.tables.spelling, words))
    for word in spelt:
        reader.tables.need(word)
    assert unified(reader.tables, pl.Series(words)).to_list() == spelt
    quick = {w: said for w, said in zip(spelt, plain_readings(reader, pl.Series(spelt))) if said}
    assert len(quick) > 1000
    assert quick == {word: lex.read(word) for word in quick}
