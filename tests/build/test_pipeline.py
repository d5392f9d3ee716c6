import gzip
import unicodedata

import pytest
from samples import NEWS, rows, spellings, write_corpus

from lexicon import LeakError, SourceError, StoreError
from lexicon.build import shards


def test_counts_and_priors(build, news):
    lex = build(news)
    entry = lex.lookup("건설")
    assert (entry.n_hanja, entry.n_hangul, entry.sino_prior) == (3, 1, 3 / 5)
    (market,) = lex.lookup("시장").candidates
    assert (market.hanja, market.sources, market.variants) == ("市場", {"corpus:news": 3}, ["市塲"])
    assert sorted(spellings(lex, "발전")) == ["發展", "發電"]


def test_a_rare_run_is_kept_only_if_a_dictionary_has_it(build, news, tmp_path):
    (tmp_path / "words.csv").write_text("도로,道路\n", "utf-8")
    lex = build(news, f"pairs:{tmp_path}/words.csv")
    assert lex.lookup("도로").n_hanja == 1
    assert lex.lookup("경제") is None


def test_hangul_counts_words_and_not_substrings(build, tmp_path):
    text = "國家 國家 國家 국가는 국가에서도 국가하고 애국가 국가대표 民族국가 그리고 또"
    lex = build(f"corpus:{write_corpus(tmp_path / 'a.jsonl', [text])}")
    assert lex.lookup("국가").n_hangul == 3


def test_cleaning(build, tmp_path):
    texts = [
        "朝鮮＜87＞民族은 이러하고 朝鮮民族이 그러하며 朝鮮民族을 말한다",
        "學而時習之不亦說乎有朋自遠方來不亦樂乎",
        "これは日本語の文章でありますから朝鮮民族ではない",
        "한자가 없는 글",
    ]
    lex = build(f"corpus:{write_corpus(tmp_path / 'a.jsonl', [*texts, texts[0]])}")
    assert lex.lookup("조선민족").n_hanja == 3
    skipped = lex.stats().sources[-1].skipped
    assert skipped == {"classical": 1, "japanese": 1, "no Hanja": 1, "duplicate": 1}


def test_a_document_in_two_files_counts_once(build, news, tmp_path):
    again = write_corpus(tmp_path / "again.jsonl", [NEWS[0], "새 建設을 하고 잇다"])
    lex = build(news, f"corpus:{again}")
    assert lex.lookup("건설").n_hanja == 4


def test_rejected_pairs_are_stored(build, tmp_path):
    (tmp_path / "words.tsv").write_text("朝鮮\t고려\n朝鮮\t조선\n", "utf-8")
    lex = build(f"pairs:{tmp_path}/words.tsv")
    assert lex.lookup("고려") is None
    assert [r[:3] + r[4:] for r in lex.rejections()] == [
        ("고려", "朝鮮", "pairs:words", "mismatch", "朝≠고 鮮≠려")
    ]


def test_the_users_word_is_final(build, news, tmp_path):
    lists = {"add": "베이징,北京", "pin": "발전,發展", "block": "정부,政府"}
    for name, row in lists.items():
        (tmp_path / f"{name}.csv").write_text(row, "utf-8")
    lex = build(news, tables="[words]\n" + "".join(f'{k} = ["{k}.csv"]\n' for k in lists))
    assert spellings(lex, "베이징") == ["北京"]
    assert spellings(lex, "발전") == ["發展", "發電"]
    assert lex.lookup("정부") is None
    assert [r.reason for r in lex.rejections("정부")] == ["blocked"]


def test_the_same_inputs_give_the_same_store(build, news, tmp_path, monkeypatch):
    first = build(news)
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "other"))
    second = build(news, db="b.db")
    assert first.stats() == second.stats()
    for table in ("candidates", "characters", "spellings", "variants"):
        assert rows(first.path, table) == rows(second.path, table)


def test_a_rebuild_reads_only_the_file_that_changed(build, tmp_path, monkeypatch):
    folder = tmp_path / "texts"
    folder.mkdir()
    for number, text in enumerate(NEWS):
        write_corpus(folder / f"{number}.jsonl", [text])
    build(f"corpus:{folder}")
    write_corpus(folder / "2.jsonl", ["새 政府와 새 建設을 말하고 잇다"])
    read, measure = [], shards.count_files
    monkeypatch.setattr(shards, "count_files", lambda t: read.append(t.paths[0].name) or measure(t))
    again = build(f"corpus:{folder}")
    assert read == ["2.jsonl"]
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "empty"))
    assert rows(again.path) == rows(build(f"corpus:{folder}", db="b.db").path)


def test_damaged_shards_are_not_used(build, news, tmp_path, monkeypatch):
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "cache"))
    before = rows(build(news).path)
    cached = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    for path in cached:
        path.write_bytes(path.read_bytes()[:-40] + bytes(40))
    assert cached
    assert rows(build(news).path) == before


def test_losing_a_source_needs_force(build, news):
    build(news)
    with pytest.raises(StoreError, match=r"corpus:news.*--force"):
        build()
    assert build(force=True).lookup("건설") is None


def test_another_file_is_never_replaced(build, tmp_path):
    (tmp_path / "a.db").write_text("my thesis")
    with pytest.raises(StoreError, match="not a lexicon store"):
        build(force=True)
    assert (tmp_path / "a.db").read_text() == "my thesis"


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("corpus", "missing.txt", None),
        ("corpus", "cut.txt.gz", gzip.compress("".join(NEWS).encode() * 50)[:-30]),
        ("corpus", "cut.jsonl", '{"text": "政府는 간다"}\n{"text": "政府'.encode()),
        ("corpus", "picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9),
        ("corpus", "empty.txt", b""),
        ("unihan", "news.txt", NEWS[0].encode()),
        ("libhangul", "news.txt", NEWS[0].encode()),
        ("wikipedia", "news.txt", NEWS[0].encode()),
        ("okhc", "news.jsonl", NEWS[0].encode()),
        ("kowiktionary", "cut.xml", b"<mediawiki><page><title>a"),
        ("unihan", "Unihan.zip", b"PK\x03\x04 cut"),
        ("namuwiki", "namu.parquet", b"PAR1 cut"),
    ],
)
def test_a_bad_file_is_named_and_the_store_stays(build, news, tmp_path, kind, name, content):
    before = build(news).path.read_bytes()
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=name):
        build(news, f"{kind}:{tmp_path / name}")
    assert (tmp_path / "a.db").read_bytes() == before


def test_real_samples_of_every_kind(build, shared):
    kinds = {
        "kaikki": "dictionaries/kaikki-*.jsonl",
        "nikl": "dictionaries/nikl-*.xml",
        "okhc": "corpus/okhc-sample.jsonl",
        "glosses": "corpus/fiction",
        "wikipedia": "corpus/kowiki-pages.txt.bz2",
        "pairs": "gold/wiktionary-pairs.tsv.gz",
    }
    lex = build(*(f"{kind}:{shared / path}" for kind, path in kinds.items()))
    assert all(source.kept for source in lex.stats().sources)
    assert "kaikki" in lex.lookup("독일").candidates[0].sources
    assert ("논어", "夢溪筆談") in [rejection[:2] for rejection in lex.rejections("논어")]
    assert ("공사", "工事") in [(form, c.hanja) for form, c in lex.search("construction", 500)]


def test_decomposed_text_counts_as_composed_text_does(build, news, tmp_path):
    write_corpus(tmp_path / "nfd.jsonl", [unicodedata.normalize("NFD", text) for text in NEWS])
    assert build(f"corpus:{tmp_path}/nfd.jsonl").lookup("건설").n_hangul == 1


def test_foreign_lines_of_plain_text_are_left_out(build, tmp_path):
    lines = [*NEWS, *["取締役は会社の代表である"] * 9, "天地玄黃 " * 30, *NEWS]
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    lex = build(f"corpus:{tmp_path}/a.txt")
    assert lex.lookup("취체역") is lex.lookup("천지현황") is None
    assert lex.stats().sources[-1].skipped == {"japanese line": 9, "classical line": 1}


def test_a_glossed_document_in_two_files_counts_once(build, tmp_path):
    write_corpus(tmp_path / "a.jsonl", ["김영삼(金泳三)은 왔다.", "건설(建設)"])
    write_corpus(tmp_path / "b.jsonl", ["김영삼(金泳三)은 왔다.", "또 건설(建設)"])
    lex = build(f"glosses:{tmp_path}/*.jsonl")
    assert [lex.lookup(form).candidates[0].count for form in ("김영삼", "건설")] == [1, 2]


def test_another_file_under_the_same_name_is_a_lost_source(build, tmp_path):
    for year, texts in (("1920", NEWS), ("1930", NEWS[:3]), ("copy", NEWS)):
        (tmp_path / year).mkdir()
        write_corpus(tmp_path / year / "news.jsonl", texts)
    build(f"corpus:{tmp_path}/1920/news.jsonl")
    with pytest.raises(StoreError, match="another"):
        build(f"corpus:{tmp_path}/1930/news.jsonl")
    build(f"corpus:{tmp_path}/copy/news.jsonl")


def test_a_block_list_is_not_lost_unasked(build, tmp_path):
    (tmp_path / "block.csv").write_text("공사,公使", "utf-8")
    build(tables='[words]\nblock = ["block.csv"]')
    with pytest.raises(StoreError, match="user:block"):
        build()


def test_a_file_that_changes_after_its_checksum_is_not_cached(build, tmp_path):
    texts = [f"{text} 또" for text in NEWS]
    path = write_corpus(tmp_path / "moving.jsonl", texts)

    def meddle(stage, share):
        if stage == "Reading sources":
            write_corpus(path, ["工事 工事 工事를 한다고 한다"])

    with pytest.raises(SourceError, match="changed while"):
        build(f"corpus:{path}", progress=meddle)
    write_corpus(path, texts)
    assert build(f"corpus:{path}").lookup("건설").n_hanja == 3


def test_a_recipes_checksum_holds_for_local_files(build, news):
    source = '[[sources]]\nkind = "corpus"\npath = "news.jsonl"\nsha256 = "00"'
    with pytest.raises(SourceError, match="sha256"):
        build(tables=source)


def test_a_small_dump_may_hold_no_hanja(build, tmp_path):
    (tmp_path / "a.json").write_text('[{"title": "가", "text": "가나다 \\udc00 \\ud83d"}]', "utf-8")
    assert build(f"namuwiki:{tmp_path}/a.json").stats().sources[-1].skipped == {"no Hanja": 1}


def test_an_added_word_may_have_a_character_with_no_reading(build, tmp_path):
    (tmp_path / "add.csv").write_text("사산,𠀁山", "utf-8")
    assert build(tables='[words]\nadd = ["add.csv"]').read("𠀁山 𠀁山人") == "사산 사산인"


@pytest.mark.parametrize("kind", ["corpus", "parallel"])
def test_counted_text_is_known_again_when_it_is_cut_up_and_respaced(build, lex, tmp_path, kind):
    lines = [f"第{n}號 {NEWS[n % 4]} {NEWS[n % 3]}" for n in range(40)]
    saved = [f"{line}\t{lex.read(line)}" for line in lines] if kind == "parallel" else lines
    (tmp_path / "all.txt").write_text("\n".join(saved), "utf-8")
    part = write_corpus(tmp_path / "part.jsonl", [line.replace(" ", "") for line in lines[:5]])
    with pytest.raises(LeakError, match="was built from"):
        build(f"{kind}:{tmp_path}/all.txt").evaluate(part)


@pytest.mark.parametrize("kind", ["wikipedia", "kaikki", "namuwiki", "nikl", "okhc", "unihan"])
def test_a_small_corpus_is_no_dump(build, news, kind):
    with pytest.raises(SourceError, match=r"news\.jsonl"):
        build(news.replace("corpus:", f"{kind}:"))


def test_a_source_given_as_a_glob_is_not_lost_unasked(build, tmp_path):
    for year, texts in (("1920", NEWS), ("1930", NEWS[:3])):
        (tmp_path / year / "news").mkdir(parents=True)
        write_corpus(tmp_path / year / "news" / "a.jsonl", texts)
    build(f"corpus:{tmp_path}/1920/news/*.jsonl")
    with pytest.raises(StoreError, match="another"):
        build(f"corpus:{tmp_path}/1930/news/*.jsonl")
    (tmp_path / "1920" / "news").rename(tmp_path / "1930" / "news" / "earlier")
    assert build(f"corpus:{tmp_path}/1930/news").lookup("건설").n_hanja == 3
