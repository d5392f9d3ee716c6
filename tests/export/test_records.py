import polars as pl
import pytest
from samples import two_senses, write_corpus, write_jsonl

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
        (["公使", "工事", "空士"], 2, True),
        (["公使", "工事", "孔沙"], 2, False),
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


def test_articles_that_share_a_footer_are_all_exported(lex, cli, tmp_path):
    footer = "이 記事의 著作權은 新聞社에 잇스며 無斷 轉載를 禁한다. " * 9
    articles = [f"{text}\n{footer}" for text in two_senses(200)]
    files = [write_corpus(tmp_path / f"{n}.jsonl", articles[n::4]) for n in range(4)]
    files.append(write_corpus(tmp_path / "more.jsonl", [articles[0].replace(" ", ""), "한글뿐"]))
    files[0].write_text(files[0].read_text("utf-8") + "not JSON\n", "utf-8")
    notes = cli("export", "records", *files, "-o", tmp_path / "out", "--db", lex.path).stderr
    assert pl.read_parquet(tmp_path / "out" / "*.parquet")["document_key"].n_unique() == 200
    assert all(f" {split} records" in notes for split in ("train", "validation", "test"))
    assert all(part in notes for part in ("1  duplicate", "1  no Hanja", "0.jsonl:51"))


def test_ids_and_priors_are_the_stores(lex, tmp_path):
    path = write_corpus(tmp_path / "a.jsonl", ["그는 空士와 孔沙와 孔沙孔沙를 보앗다고 한다"])
    table = records(lex, tmp_path, path, shards=1, max_candidates=4, keep_hangul=True)
    entry = lex._store.entry("공사", "historical")
    known = {each.hanja: (each.candidate_id, each.share) for each in entry.candidates}
    rows = table.filter(pl.col("form").str.starts_with("공사")).rows(named=True)
    assert [(row["form_id"], row["candidate_id"]) for row in rows] == [
        (entry.form_id, known["空士"][0]),
        (entry.form_id, -1),
        (-1, -1),
    ]
    for row in rows:
        ids, priors = zip(*(known.get(hanja, (-1, 0)) for hanja in row["candidates"]))
        assert (row["candidate_ids"], row["priors"]) == ([*ids], pytest.approx(priors, abs=1e-5))


def test_records_without_a_real_choice_are_counted_and_can_be_left_out(lex, tmp_path):
    path = write_corpus(tmp_path / "a.jsonl", ["그는 發電과 孔沙와 孔沙孔沙와 發電所를 보앗다"])
    (figures,) = lex.export_records(tmp_path / "out", path, shards=1).details["splits"].values()
    expected = {"records": 4, "one_candidate": 2, "gold_added": 2, "ambiguous": 1}
    assert {name: figures[name] for name in expected} == expected
    assert list(records(lex, tmp_path, path, shards=1, ambiguous_only=True)["gold"]) == ["發電"]


def test_parallel_text_is_modern_and_keeps_its_unsure_ranges(lex, tmp_path):
    row = {
        "hangul": "민수는 우리 시장에",
        "mixed": "민수는 우리 市場에",
        "unsure": [[0, 2]],
    }
    pairs = f"parallel:{write_jsonl(tmp_path / 'a.jsonl', [row])}"
    table = records(lex, tmp_path, pairs, shards=1, keep_hangul=True)
    assert table["gold", "historical", "complete", "unsure"].rows() == [
        (gold, False, True, [[0, 2]]) for gold in ("우리", "市場")
    ]
    assert records(lex, tmp_path, pairs, shards=1, era="historical")["historical"].all()


def test_a_dictionarys_examples_show_their_headword(lex, tmp_path):
    examples = ["혐의를 부인했다.", "귀부인이 왔다.", "부인이 부인하다.", "아니라고 했다."]
    (tmp_path / "krdict.xml").write_text(
        '<LexicalResource><Lexicon><LexicalEntry att="id" val="1">'
        '<Lemma><feat att="writtenForm" val="부인하다"/></Lemma>'
        '<feat att="origin" val="否認하다"/><feat att="partOfSpeech" val="동사"/>'
        '<Sense att="id" val="1"><feat att="definition" val="인정하지 않다."/>'
        + "".join(f'<SenseExample><feat att="example" val="{e}"/></SenseExample>' for e in examples)
        + "</Sense></LexicalEntry></Lexicon></LexicalResource>",
        "utf-8",
    )
    done = lex.export_records(tmp_path / "out", f"nikl:{tmp_path}/krdict.xml", shards=1)
    table = pl.read_parquet(done.path / "*.parquet")
    assert table["text", "start", "gold", "glossed"].rows() == [(examples[0], 4, "否認", True)]
    assert done.details["skipped"] == {"example without one clear headword": 3}


@pytest.mark.parametrize("location", ["texts/news.jsonl", "texts", "texts/*.jsonl"])
def test_the_manifest_has_the_recipes_licence(small_recipe, tmp_path, location):
    (tmp_path / "texts").mkdir()
    own = write_corpus(tmp_path / "texts" / "news.jsonl", two_senses(20))
    write_corpus(tmp_path / "texts" / "more.jsonl", two_senses(20, 1))
    namesake = write_corpus(tmp_path / "news.jsonl", two_senses(20, 2))
    source = f'[[sources]]\nkind = "corpus"\npath = "{location}"\nlicence = "CC BY-NC 4.0"'
    built = Lexicon.build(small_recipe(tables=source), db=tmp_path / "a.db")
    for path, licence in ((own, "CC BY-NC 4.0"), (namesake, "unstated")):
        done = built.export_records(tmp_path / "out", path, splits="train")
        assert done.details["texts"] == {"corpus:news.jsonl": licence}


@pytest.mark.parametrize(("most_bytes", "shards"), [(2000, 8), (5000, 1)])
def test_a_full_disk_is_explained_and_loses_nothing(lex, corpus, tmp_path, most_bytes, shards):
    resource = pytest.importorskip("resource")
    earlier = lex.export_records(tmp_path / "out", corpus).rows
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(LexiconError, match=r"Cannot write .*out: File too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, limits[1]))
        try:
            lex.export_records(tmp_path / "out", corpus, shards=shards)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(pl.read_parquet(tmp_path / "out" / "*.parquet")) == earlier
    assert not list(tmp_path.glob(".*.partial"))
