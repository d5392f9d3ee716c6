import polars as pl
import pytest
from samples import two_senses, write_corpus

from lexicon import LeakError, Lexicon, LexiconError


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "news.jsonl", two_senses(101))


def records(lex, folder, texts, **options):
    lex.export_records(folder / "out", texts, **options)
    return pl.read_parquet(folder / "out" / "*.parquet")


def test_records_agree_with_their_sentences(lex, corpus, tmp_path):
    table = records(lex, tmp_path, corpus, shards=1)
    assert len(table) == 101 * 16 + 50
    for row in table.iter_rows(named=True):
        assert row["text"][row["start"] : row["end"]] == row["form"]
        assert row["mixed"][row["start"] : row["end"]] == row["gold"]
        assert row["candidates"][row["gold_index"]] == row["gold"]
    assert set(table["source"]) == {"corpus:news.jsonl"}


def test_equal_shards_split_by_document_and_the_same_every_time(lex, corpus, tmp_path):
    done = lex.export_records(tmp_path / "out", corpus, shards=7)
    files = {path.name: path.read_bytes() for path in done.path.iterdir()}
    shards = [pl.read_parquet(path) for path in done.path.glob("train-*")]
    assert [len(shard) for shard in shards] == [
        done.details["splits"]["train"]["rows_per_shard"]
    ] * 7
    test = pl.read_parquet(done.path / "test-*")
    assert set(test["document"]).isdisjoint(pl.concat(shards)["document"])
    lex.export_records(tmp_path / "out", corpus, shards=7)
    assert {path.name: path.read_bytes() for path in done.path.iterdir()} == files


def test_the_cap_keeps_the_gold(lex, tmp_path):
    path = write_corpus(tmp_path / "a.jsonl", ["그는 空士와 孔沙를 보앗다고 한다"])
    table = records(lex, tmp_path, path, shards=1, max_candidates=3)
    assert table["candidates", "gold_index", "in_lexicon"].rows() == [
        (["工事", "公使", "空士"], 2, True),
        (["工事", "公使", "孔沙"], 2, False),
    ]


def test_leaving_it_in_hangul(lex, tmp_path):
    path = write_corpus(tmp_path / "a.jsonl", ["우리는 建設을 하얏다"])
    table = records(lex, tmp_path, path, shards=1, keep_hangul=True, max_candidates=2)
    assert table["form", "gold", "gold_index"].rows() == [("우리", "우리", 1), ("건설", "建設", 0)]


def test_glosses_are_taken_out_of_the_sentence(lex, tmp_path):
    (tmp_path / "a.txt").write_text("김영삼(金泳三, 1927년)은 天命(천명)을 안다.", "utf-8")
    table = records(lex, tmp_path, f"glosses:{tmp_path}/a.txt", shards=1)
    assert table["text", "gold"].rows() == [
        ("김영삼은 천명을 안다.", g) for g in ("金泳三", "天命")
    ]


def test_a_leak_is_refused(small_recipe, corpus, tmp_path):
    counted = Lexicon.build(small_recipe(), db=tmp_path / "a.db", add=f"corpus:{corpus}")
    with pytest.raises(LeakError, match="holdout"):
        counted.export_records(tmp_path / "out", corpus, splits="test")
    assert not (tmp_path / "out").exists()
    assert counted.export_records(tmp_path / "train", corpus, splits="train").rows
    held = Lexicon.build(
        small_recipe('holdout = ["test"]'), db=tmp_path / "b.db", add=f"corpus:{corpus}"
    )
    assert set(records(held, tmp_path, corpus, splits="test", hard_only=True)["form"]) == {"발전"}


def test_the_starter_knows_its_own_corpora(lex, shared, tmp_path):
    with pytest.raises(LeakError):
        lex.export_records(tmp_path / "out", shared / "corpus" / "chosun.jsonl.gz")


def test_another_folder_is_never_replaced(lex, corpus, tmp_path):
    with pytest.raises(LexiconError, match="more than an earlier export"):
        lex.export_records(tmp_path, corpus)
    assert corpus.exists()


def test_datasets_loads_it(lex, corpus, tmp_path):
    datasets = pytest.importorskip("datasets")
    done = lex.export_records(tmp_path / "out", corpus)
    loaded = datasets.load_dataset(str(done.path), cache_dir=tmp_path / "cache")
    assert set(loaded) == {"train", "validation", "test"}
    assert sum(loaded.num_rows.values()) == done.rows


def test_an_export_does_not_delete_another_split(lex, corpus, tmp_path):
    lex.export_records(tmp_path / "out", corpus, splits="train")
    with pytest.raises(LexiconError, match="train split"):
        lex.export_records(tmp_path / "out", corpus, splits="test")
    assert len(list(tmp_path.glob("out/train-*"))) == 8


def test_a_document_in_two_files_is_exported_once(lex, corpus, tmp_path):
    (copy := tmp_path / "copy.jsonl").write_bytes(corpus.read_bytes())
    once = lex.export_records(tmp_path / "out", corpus).rows
    assert lex.export_records(tmp_path / "out", [corpus, copy]).rows == once
