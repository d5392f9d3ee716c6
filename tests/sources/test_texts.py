import gzip
import json
import lzma
from html import escape

import polars as pl
import pytest
from samples import NEWS, write_corpus, write_jsonl

from lexicon.script.glosses import find_glosses
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report, find_files


def texts(kind, path, report=None, **options):
    return [document.text for document in records(kind, path, report or Report(), options)]


def glosses(kind, path):
    return [found[:2] for text in texts(kind, path) for found in find_glosses(text)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    ("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".xz", lzma.compress)]
)
def test_a_corpus_as_people_save_it(tmp_path, encoding, suffix, pack):
    path = tmp_path / f"news.TXT{suffix}"
    path.write_bytes(pack("\r\n\r\n".join(NEWS[:2]).encode(encoding)))
    assert texts("corpus", path) == ["\n".join(NEWS[:2])]


def test_folders_and_globs(tmp_path):
    (tmp_path / "sub").mkdir()
    paths = [write_corpus(tmp_path / name) for name in ("a[1].jsonl", "sub/b.jsonl")]
    (tmp_path / "photo.png").touch()
    assert find_files(str(tmp_path), ("*.jsonl",)) == paths
    assert find_files(f"{tmp_path}/**/*.jsonl") == paths
    assert find_files(str(paths[0])) == paths[:1]


def test_okhc_filters(tmp_path):
    rows = [
        ("newslibrary:1", NEWS[0], "Korean", 1925),
        ("newslibrary:2", NEWS[1], "Korean", 1955),
        ("newslibrary:3", "[TEXT REMOVED DUE TO COPYRIGHT]", "Korean", 1930),
        ("newslibrary:4", "學而時習之", "Hanmun", 1925),
        ("sagi:1", NEWS[2], "Korean", 1925),
        ("gongu:1", "천명(天命)", "Korean", 1930),
    ]
    keys = ("id", "text", "language", "year")
    path = write_jsonl(tmp_path / "o.jsonl", [dict(zip(keys, row)) for row in rows])
    report = Report()
    assert texts("okhc", path, report, years=(1920, 1945)) == [NEWS[0], "천명(天命)"]
    assert report.skipped == {"other year": 1, "redacted": 1, "classical": 1, "other sub-corpus": 1}
    assert texts("okhc", path, corpora=["sagi"]) == [NEWS[2]]


@pytest.mark.parametrize(
    "wikitext",
    [
        "'''김영삼'''(金泳三, 1927년 ~)은",
        "[[김영삼 (정치인)|김영삼]]([[金泳三]])은",
        "'''김영삼'''({{한자|金泳三}})은",
        "'''김영삼'''<ref>주석</ref>({{llang|zh|金泳三}})은",
    ],
)
def test_wikipedia_dump(tmp_path, wikitext):
    page = f"<title>t</title><ns>0</ns><revision><text>{escape(wikitext)}</text></revision>"
    (tmp_path / "w.xml").write_text(f"<mediawiki><page>{page}</page></mediawiki>", "utf-8")
    assert glosses("wikipedia", tmp_path / "w.xml") == [("金泳三", "김영삼")]


def test_namuwiki_in_both_forms(tmp_path):
    pages = [
        {"namespace": "0", "title": "a", "text": "'''[[발전]]'''[* 주](發展)은"},
        {"namespace": "0", "title": "b", "text": "#redirect 공사(工事)"},
    ]
    (tmp_path / "n.json").write_text(json.dumps(pages))
    pl.DataFrame(pages).write_parquet(tmp_path / "n.parquet")
    for name in ("n.json", "n.parquet"):
        assert glosses("namuwiki", tmp_path / name) == [("發展", "발전")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "경제 발전(發展)"),
        ("a.jsonl", '{"body": ["경제 발전(發展)"]}'),
        ("a.xml", "<a><p>경제 <hi>발전</hi>(發展)</p></a>"),
        ("wiki_00", '<doc id="1" title="a & b">\n경제 발전(發展)\n</doc>\n'),
    ],
)
def test_glosses_in_any_text(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    assert glosses("glosses", tmp_path / name) == [("發展", "발전")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "정부는 건설을 한다.\t政府는 建設을 한다."),
        ("a.csv", "mixed,hangul\n政府는建設을 한다,정부는 건설을 한다"),
        ("a.txt", "정부는 건설을 한다.\n政府는 建設을 한다.\n"),
        ("a.jsonl", '{"ko": "정부는 또 건설을 한다", "mixed": "政府는 또 建設을 하오"}'),
    ],
)
def test_parallel(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    *found, passage = records("parallel", tmp_path / name, Report())
    assert found == [("政府", "정부"), ("建設", "건설")]
    assert passage.text.startswith("政府는")


def test_any_inline_tag_keeps_its_gloss(tmp_path):
    (tmp_path / "a.xml").write_text("<r><p><ref>김영삼</ref>(金泳三)은</p></r>", "utf-8")
    assert glosses("glosses", tmp_path / "a.xml") == [("金泳三", "김영삼")]


def test_half_an_emoji_does_not_stop_a_dump(tmp_path):
    pages = [{"title": "가", "text": "\udc00 \ud83d 갈(𠀁)"}] * 5000
    (tmp_path / "a.json").write_text(json.dumps(pages), "utf-8")
    assert glosses("namuwiki", tmp_path / "a.json") == [("𠀁", "갈")] * 5000
