import gzip
import json
import lzma
import zipfile
from html import escape

import polars as pl
import pytest
from packages import docx, hwpx, paragraph, run
from samples import NEWS, write_corpus, write_jsonl

from lexicon import SourceError
from lexicon.script.glosses import find_glosses
from lexicon.sources.catalogue import records
from lexicon.sources.corpora import corpus
from lexicon.sources.corpora.cleaning import mended
from lexicon.sources.io import streaming
from lexicon.sources.io.files import LARGEST_RECORD, Report
from lexicon.sources.io.finding import find_files, input_files, left_out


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
        "'''김영삼'''({{한국 한자|金泳三}}, 1927년 ~)은",
        "'''김영삼'''({{한국_한자|{{linktext|金|泳|三}}}})은",
        "'''김영삼'''[金泳三]은",
        "'''김영삼'''<ref>주석</ref>({{llang|zh|金泳三}})은",
    ],
)
def test_wikipedia_dump(tmp_path, wikitext):
    page = f"<title>t</title><ns>0</ns><revision><text>{escape(wikitext)}</text></revision>"
    (tmp_path / "w.xml").write_text(f"<mediawiki><page>{page}</page></mediawiki>", "utf-8")
    assert glosses("wikipedia", tmp_path / "w.xml") == [("金泳三", "김영삼")]


def test_namuwiki_in_each_form(tmp_path):
    pages = [
        {"namespace": "0", "title": "a", "text": "'''[[발전]]'''[* 주](發展)은"},
        {"namespace": "0", "title": "b", "text": "#redirect 공사(工事)"},
    ]
    (tmp_path / "n.json").write_text(json.dumps(pages))
    pl.DataFrame(pages).write_parquet(tmp_path / "n.parquet")
    write_jsonl(tmp_path / "n.jsonl", pages)
    for name in ("n.json", "n.jsonl", "n.parquet"):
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
    (sentence,) = records("parallel", tmp_path / name, Report())
    assert sentence.words == [("政府", "정부"), ("建設", "건설")]
    assert sentence.text.startswith("政府는")


def test_any_inline_tag_keeps_its_gloss(tmp_path):
    (tmp_path / "a.xml").write_text("<r><p><ref>김영삼</ref>(金泳三)은</p></r>", "utf-8")
    assert glosses("glosses", tmp_path / "a.xml") == [("金泳三", "김영삼")]


def test_half_an_emoji_does_not_stop_a_dump(tmp_path):
    pages = [{"title": "가", "text": "\udc00 \ud83d 갈(𠀁)"}] * 5000
    (tmp_path / "a.json").write_text(json.dumps(pages), "utf-8")
    assert glosses("namuwiki", tmp_path / "a.json") == [("𠀁", "갈")] * 5000


RECORDS = [{"id": n, "저자": "金東仁", "Text": text} for n, text in enumerate(NEWS)]
TABLE = pl.DataFrame(RECORDS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", TABLE.write_csv()),
        ("a.csv", "기사 모음\n\n" + TABLE.write_csv(separator=";", quote_style="always")),
        ("a.csv", TABLE.rename({"Text": "본문"}).write_csv()),
        ("a.csv", "\n".join(NEWS)),
        ("a.tsv", TABLE.write_csv(separator="\t")),
        ("a.json", json.dumps(RECORDS)),
        ("a.json", json.dumps({"data": RECORDS}, indent=2)),
        ("a.json", json.dumps(NEWS)),
        ("a.json", TABLE.write_ndjson()),
        ("a.txt", json.dumps(RECORDS, indent=1)),
    ],
    ids=lambda value: value[:8],
)
def test_only_the_text_field_is_read(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    assert texts("corpus", tmp_path / name) == NEWS


def test_parquet_alone_and_in_a_zip(tmp_path):
    TABLE.write_parquet(tmp_path / "a.parquet")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(tmp_path / "a.parquet", "a.parquet")
    assert texts("corpus", tmp_path / "a.parquet") == NEWS
    assert [d.id for d in records("corpus", tmp_path / "a.parquet", Report())] == list("0123")
    members = input_files(tmp_path / "a.zip")
    assert [document.text for member in members for document in corpus.read(member)] == NEWS


def test_a_text_of_many_lines_in_one_cell(tmp_path):
    text = '첫 줄, "政府"\n' * 30_000 + "본문, 끝"
    pl.DataFrame({"id": [1], "text": [text]}).write_csv(tmp_path / "a.csv")
    assert texts("corpus", tmp_path / "a.csv") == [text]


def test_quotation_marks_in_a_tsv_are_part_of_the_text(tmp_path):
    lines = ['"政府는', '"建設" 한다', '"經濟는', '한다."']
    (tmp_path / "a.tsv").write_text("id\ttext\n" + "".join(f"1\t{x}\n" for x in lines), "utf-8")
    assert texts("corpus", tmp_path / "a.tsv") == lines


def test_the_text_field_can_be_named(tmp_path):
    TABLE.rename({"Text": "기사"}).write_csv(tmp_path / "a.csv")
    with pytest.raises(SourceError, match=r"a\.csv.*only id, 저자, 기사.*text_field"):
        texts("corpus", tmp_path / "a.csv")
    assert texts("corpus", tmp_path / "a.csv", text_field="기사") == NEWS
    write_jsonl(tmp_path / "a.jsonl", [{"text": "a", "content": {"body": NEWS[0]}}])
    assert texts("corpus", tmp_path / "a.jsonl", text_field="content.body") == NEWS[:1]


def test_a_row_cut_by_an_unquoted_comma_is_named(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,text\n1,{NEWS[0]}\n2,政府, 國會\n3,{NEWS[1]}", "utf-8")
    report = Report()
    assert texts("corpus", tmp_path / "a.csv", report) == NEWS[:2]
    assert report.malformed[0].startswith("a.csv:3: it has more cells")


def test_a_file_of_metadata_is_named_and_stops_nothing(tmp_path):
    (tmp_path / "info.json").write_text(json.dumps({"licence": "MIT"}, indent=2))
    report = Report()
    assert texts("corpus", tmp_path / "info.json", report) == []
    assert report.malformed == ["info.json:1: it has no field `text`, only licence"]


def test_what_a_folder_leaves_out(tmp_path):
    for name in ("a.txt", "b.TXT.gz", "a.txt.bak", "a.txt~", "photo.png", ".DS_Store"):
        (tmp_path / name).touch()
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("d.hwp", "")

    def names(paths):
        return " ".join(path.name for path in paths)

    assert names(find_files(str(tmp_path), ("*.txt",))) == "a.txt b.TXT.gz c.zip"
    assert names(left_out(str(tmp_path), ("*.txt",))) == "a.txt.bak a.txt~ d.hwp photo.png"
    assert names(find_files(f"{tmp_path}/a*")) == "a.txt"
    assert names(find_files(f"{tmp_path}/*.bak")) == "a.txt.bak"


def test_invisible_characters_split_no_run():
    assert mended(["發\u200b電\ufe00所와 葛\U000e0100城\u00ad"]).to_list() == ["發電所와 葛城"]


def test_a_named_encoding(tmp_path):
    (tmp_path / "a.txt").write_bytes("政府는".encode("johab"))
    assert texts("corpus", tmp_path / "a.txt", encoding="johab") == ["政府는"]
    with pytest.raises(SourceError, match="Unknown encoding `korean-8`"):
        texts("corpus", tmp_path / "a.txt", encoding="korean-8")


@pytest.mark.parametrize(
    ("kind", "name", "layout", "record", "between"),
    [
        ("glosses", "a.jsonl", "%s", '{"text": "%s"}', "\n"),
        ("namuwiki", "a.json", "[%s]", '{"title": "a", "text": "%s"}', ","),
        ("wikipedia", "wiki_00", "%s", '<doc title="a">\n%s\n</doc>', "\n"),
        (
            "wikipedia",
            "a.xml",
            "<a>%s</a>",
            "<page><revision><text>%s</text></revision></page>",
            "",
        ),
    ],
)
def test_an_oversized_record_is_skipped_and_counted(tmp_path, kind, name, layout, record, between):
    huge = ("a " * 500 + ("\n" if name == "wiki_00" else "")) * (LARGEST_RECORD // 950)
    parts = between.join(record % text for text in ("발전(發展)", huge, "공사(工事)"))
    (tmp_path / name).write_text(layout % parts, "utf-8")
    report = Report()
    assert [text.strip() for text in texts(kind, tmp_path / name, report)] == [
        "발전(發展)",
        "공사(工事)",
    ]
    assert (report.read, report.skipped["malformed"]) == (3, 1)
    assert "16 MB" in report.malformed[0]


def test_glosses_in_square_brackets(shared):
    found = glosses("okhc", shared / "corpus" / "okhc-sample.jsonl")
    assert ("文壇時感", "문단시감") in found


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ('{"metadata": {"items": []}, "data": [{"text": "政府는"}]}', 1),
        ('{\n "id": 1,\n "document": [' + ",\n".join(['{"text": "政府는"}'] * 500) + "]\n}", 500),
        ('{"items": [1], "text": "政府는"}', 1),
        ('{"items": [1], "text": "政府는"}\n' * 2, 2),
    ],
    ids=["after metadata", "long", "a record", "records"],
)
def test_an_array_need_not_be_under_the_first_key(tmp_path, content, count):
    (tmp_path / "a.json").write_text(content, "utf-8")
    assert texts("corpus", tmp_path / "a.json") == ["政府는"] * count


def test_a_glob_passes_over_the_file_that_excel_keeps_beside_an_open_one(tmp_path):
    for name in ("terms.xlsx", "~$terms.xlsx"):
        (tmp_path / name).touch()
    assert find_files(f"{tmp_path}/*.xlsx") == [tmp_path / "terms.xlsx"]


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress])
@pytest.mark.parametrize("lines", [100, 20_000])
def test_damaged_compression_is_named(tmp_path, pack, lines):
    content = bytearray(pack("".join(f"政府는 {n}\n" for n in range(lines)).encode()))
    content[-60:-20] = b"\xff" * 40
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(SourceError, match=r"Cannot read .*a\.txt"):
        texts("corpus", tmp_path / "a.txt")


def test_a_compressed_member_of_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt.gz", gzip.compress("政府는\n".encode() * 20_000))
    assert "\n".join(texts("corpus", tmp_path / "a.zip")).count("政府는") == 20_000


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("namuwiki", "a.json", '[{"text": "가"}, {"text": "%s"}]'),
        ("wikipedia", "a.xml", "<a><page/><page>%s</page></a>"),
    ],
)
def test_a_record_too_large_to_pass_over_is_named(tmp_path, monkeypatch, kind, name, content):
    monkeypatch.setattr(streaming, "_LARGEST_TO_SKIP", 100_000)
    (tmp_path / name).write_text(content % ("a " * 500_000), "utf-8")
    with pytest.raises(SourceError, match="record 2 does not end within"):
        texts(kind, tmp_path / name)


@pytest.mark.parametrize("kind", ["corpus", "glosses"])
@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.docx", docx(paragraph(run("政府는"))), "DOCX"),
        ("a.HWPX", hwpx(), "HWPX"),
        ("a.html", "<p title=政府>정부(政府)는".encode(), "HTML"),
        ("a.txt", "<!DOCTYPE html>\n<p title=政府>정부(政府)는".encode(), "HTML"),
    ],
    ids=["docx", "hwpx", "html", "html as text"],
)
def test_markup_is_never_counted_as_text(tmp_path, kind, name, content, called):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=rf"formatted document \({called}\).*plain text"):
        texts(kind, tmp_path / name)


def test_sentence_pairs_are_pointed_to_their_kind(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"hangul": "정부는", "mixed": "政府는"}\n', "utf-8")
    with pytest.raises(SourceError, match=r"give it as parallel:.*a\.jsonl"):
        texts("corpus", tmp_path / "a.jsonl")
