import ctypes
import ctypes.util
import json
import math
import shutil
import sqlite3
from contextlib import closing

import polars as pl
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file
from samples import spellings, write_corpus

from lexicon import Lexicon, LexiconError, StoreError

COLUMNS = """form hanja rank count share n_hanja n_hangul sino_prior sources form_id candidate_id
    modern_count historical_count surveyed pos level native hun collocations""".split()
READERS = {
    "parquet": pl.read_parquet,
    "arrow": pl.read_ipc,
    "jsonl": pl.read_ndjson,
    "CSV": pl.read_csv,
    "tsv": lambda path: pl.read_csv(path, separator="\t"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    write_corpus(folder / "news.jsonl")
    write_corpus(folder / "more.jsonl", ["그 發電은 發電이오 發電이며 발전은 아니다"])
    (folder / "hanja.txt").write_text(
        "공사:工事:짓는 일\n공사:公使:\n발전:發展:\n천:天:하늘 천\n", "utf-8"
    )
    return folder


def build(folder, name, *add):
    unihan = '[[sources]]\nkind = "unihan"\nname = "unihan"\nembedded = true'
    (folder / "r.toml").write_text(unihan)
    add = [f"libhangul:{folder}/hanja.txt", *(f"corpus:{folder}/{x}.jsonl" for x in add)]
    return Lexicon.build(folder / "r.toml", db=folder / name, add=add)


@pytest.fixture(scope="module")
def small(folder):
    return build(folder, "a.db", "news", "more")


def table(lex, path, **filters):
    return pl.read_parquet(lex.export_table(path / "t.parquet", **filters).path)


@pytest.mark.parametrize("suffix", READERS)
def test_every_format(small, tmp_path, suffix):
    path = tmp_path / f"t.{suffix}"
    assert small.export_table(path).rows == small.stats().candidates
    rows, first = READERS[suffix](path), path.read_bytes()
    assert rows.columns == COLUMNS
    row = rows.filter(form="건설").row(0)
    assert row[:8] == pytest.approx(("건설", "建設", 1, 3, 1.0, 3, 1, 0.6))
    assert row[8] in ("corpus:news", ["corpus:news"])
    assert rows.filter(form="공사")["sino_prior"].null_count() == 2
    small.export_table(path)
    assert path.read_bytes() == first
    note = (
        pl.read_parquet_metadata(path)["lexicon"]
        if suffix == "parquet"
        else (tmp_path / f"t.{suffix}.meta.json").read_text()
    )
    assert json.loads(note)["fingerprint"] == small.stats().fingerprint
    assert json.loads(note)["licences"]["libhangul"] == "BSD-3-Clause"


def test_filters(small, tmp_path):
    assert set(table(small, tmp_path, ambiguous=True)["form"]) == {"공사", "발전"}
    assert table(small, tmp_path, min_count=4)["hanja", "rank"].rows() == [("發電", 1)]
    assert len(table(small, tmp_path, top=1)) == small.stats().forms
    assert table(small, tmp_path, min_count=99).columns == COLUMNS
    free = table(small, tmp_path, commercial=True)
    assert set(free["sources"].explode()) == {"libhangul"}
    assert free["sino_prior"].null_count() == len(free)


def test_counts_and_priors_follow_the_sources_chosen(small, folder, tmp_path):
    chosen = table(small, tmp_path, sources=["libhangul", "corpus:news"])
    rebuilt = table(build(folder, "b.db", "news"), tmp_path)
    assert chosen.drop("form_id", "candidate_id").equals(rebuilt.drop("form_id", "candidate_id"))


@pytest.mark.parametrize(
    "filters",
    [{}, {"era": "historical"}, {"ambiguous": True, "min_count": 1}, {"sources": ["libhangul"]}],
    ids=str,
)
def test_ids_link_the_table_the_tensors_and_the_store(small, tmp_path, filters):
    rows = table(small, tmp_path, **filters)
    tensors = load_file(small.export_tensors(tmp_path / "t.safetensors", **filters).path)
    for at, row in enumerate(rows.iter_rows(named=True)):
        entry = small.lookup(row["form"])
        ids = {candidate.hanja: candidate.candidate_id for candidate in entry.candidates}
        assert (row["form_id"], row["candidate_id"]) == (entry.form_id, ids[row["hanja"]])
        assert tensors["candidate_row"][row["candidate_id"]] == at
        assert (
            tensors["candidate_offsets"][tensors["form_row"][entry.form_id]] + row["rank"] == at + 1
        )
    assert tensors["candidate_id"].tolist() == rows["candidate_id"].to_list() != []
    assert (tensors["candidate_row"] == -1).sum() == small.stats().candidates - len(rows)


def test_what_the_dictionaries_say_follows_the_sources_chosen(lex, tmp_path):
    def row(**filters):
        rows = table(lex, tmp_path, **filters)
        return rows.filter(hanja="技士").row(0, named=True)

    whole, without_krdict = row(), row(sources=["libhangul"])
    assert whole["hun"] == without_krdict["hun"] == ["재주 기", "선비 사"]
    assert "택시 ~" in whole["collocations"] and whole["pos"] == ["명사"] and whole["level"]
    assert [without_krdict[name] for name in ("collocations", "pos", "level", "surveyed")] == [
        [],
        [],
        None,
        0,
    ]


def test_nested(small, tmp_path):
    (row,) = table(small, tmp_path, nested=True).filter(form="공사").to_dicts()
    assert [candidate["hanja"] for candidate in row["candidates"]] == ["工事", "公使"]


def test_the_starter_in_several_batches(lex, tmp_path):
    rows, stats = table(lex, tmp_path, nested=True), lex.stats()
    assert (len(rows), rows["candidates"].list.len().sum()) == (stats.forms, stats.candidates)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("t.xyz", {}, "Cannot tell a format"),
        ("t.csv", {"nested": True}, "cannot nest"),
        ("t.csv", {"sources": ["nothing"]}, "The store has: unihan"),
        ("t.csv", {"top": 0}, "1 or more"),
    ],
)
def test_a_refusal_leaves_the_old_file(small, tmp_path, name, options, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(LexiconError, match=message):
        small.export_table(tmp_path / name, **options)
    assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize(
    ("column", "filters"), [("sources", {"commercial": True}), ("collocations", {})]
)
def test_a_damaged_cell(small, tmp_path, column, filters):
    shutil.copy(small.path, path := tmp_path / "damaged.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"UPDATE candidates SET {column} = '{{\"cut' WHERE form = '공사'")
    with Lexicon.open(path) as lex, pytest.raises(StoreError, match="damaged"):
        table(lex, tmp_path, **filters)


def test_an_export_never_replaces_a_store(small):
    with pytest.raises(LexiconError, match="is a lexicon store"):
        small.export_libhangul(small.path)


def test_tensors(small, tmp_path):
    t = load_file(small.export_tensors(tmp_path / "t.safetensors").path)

    def text(name, index):
        start, end = t[f"{name}_offsets"][index : index + 2]
        return "".join(map(chr, t[f"{name}_codepoints"][start:end]))

    assert len(t["sino_prior"]) == small.stats().forms
    for index, prior in enumerate(t["sino_prior"]):
        entry, own = small.lookup(text("form", index)), range(*t["candidate_offsets"][index:][:2])
        assert [(text("hanja", at), t["count"][at]) for at in own] == [
            (c.hanja, c.count) for c in entry.candidates
        ]
        assert (
            math.isnan(prior)
            if entry.sino_prior is None
            else prior == pytest.approx(entry.sino_prior)
        )
    with safe_open(tmp_path / "t.safetensors", "np") as file:
        assert small.stats().fingerprint in file.metadata()["lexicon"]


def test_token_ids(small, tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "發", "電"]
    transformers.BertTokenizer({w: n for n, w in enumerate(words)}).save_pretrained(tmp_path)
    done = small.export_tensors(tmp_path / "t.safetensors", tokenizer=str(tmp_path), ambiguous=True)
    tensors = load_file(done.path)
    assert tensors["token_offsets"].tolist() == [0, 2, 4, 6, 8]
    assert sorted(tensors["token_ids"].tolist()) == [1, 1, 1, 1, 1, 5, 5, 6]
    assert done.details["unknown_rate"] == 5 / 8


def test_a_tokenizer_whose_unknown_token_is_number_0(small, tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", "發", "電"]
    transformers.BertTokenizer({w: n for n, w in enumerate(words)}).save_pretrained(tmp_path)
    done = small.export_tensors(tmp_path / "t.safetensors", tokenizer=str(tmp_path), ambiguous=True)
    assert done.details["unknown_rate"] == 5 / 8


def test_synonyms(small, tmp_path):
    lines = small.export_synonyms(tmp_path / "s.txt").path.read_text("utf-8").splitlines()
    assert "시장 => 시장, 市場, 市塲" in lines
    assert "# libhangul: BSD-3-Clause" in lines
    assert not any(line.startswith("천") for line in lines)


def test_libhangul_keeps_meanings(small, tmp_path):
    text = small.export_libhangul(tmp_path / "h.txt").path.read_text("utf-8")
    assert "\n공사:工事:짓는 일\n공사:公使:\n" in text and "\n천:天:하늘 천\n" in text


def test_libhangul_itself_reads_the_export(lex, needs, tmp_path):
    needs(name := ctypes.util.find_library("hangul"), "libhangul")
    library, pointer = ctypes.CDLL(name), ctypes.c_void_p
    library.hanja_table_load.restype = library.hanja_table_match_exact.restype = pointer
    library.hanja_list_get_nth_value.restype = ctypes.c_char_p
    loaded = pointer(library.hanja_table_load(bytes(lex.export_libhangul(tmp_path / "h.txt").path)))
    assert "\n기사:技士:재주 기, 선비 사\n" in (tmp_path / "h.txt").read_text("utf-8")
    for form in ("가", "공사", "거리", "김영삼", "국제연합", "힐책"):
        found = pointer(library.hanja_table_match_exact(loaded, form.encode()))
        values = (
            library.hanja_list_get_nth_value(found, n)
            for n in range(library.hanja_list_get_size(found))
        )
        assert [value.decode() for value in values] == spellings(lex, form) != []
