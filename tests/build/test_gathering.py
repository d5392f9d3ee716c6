import subprocess
import sys

import pytest
from samples import NEWS, rows, write_corpus

from lexicon import Lexicon, SourceError
from lexicon.build import shards
from lexicon.build.gathering import gather
from lexicon.build.recipe import load_recipe
from lexicon.build.stages.claims import source_claims
from lexicon.build.stages.senses import source_senses, word_facts
from lexicon.build.version import _COUNTING
from lexicon.paths import DATA
from lexicon.progress import quiet


def test_many_small_files_count_as_one_file_does_and_share_shards(build, tmp_path, monkeypatch):
    texts = [f"{NEWS[n % 4]} {n % 290}" for n in range(600)]
    (tmp_path / "news").mkdir()
    for number, text in enumerate(texts):
        write_corpus(tmp_path / "news" / f"{number}.jsonl", [text])
    tasks, count = [], shards.count_files
    monkeypatch.setattr(shards, "count_files", lambda task: tasks.append(task) or count(task))
    many = build(f"corpus:{tmp_path}/news")
    assert len(tasks) < 10
    one = build(f"corpus:{write_corpus(tmp_path / 'news.jsonl', texts)}", db="b.db")
    assert rows(many.path) == rows(one.path)
    assert many.stats().sources[-1].skipped == {"duplicate": 20}


def test_documents_that_share_a_footer_all_count_and_a_respaced_one_does_not(build, tmp_path):
    texts = [f"{text}\n{'무단 전재와 재배포를 금합니다. ' * 5}" for text in NEWS]
    path = write_corpus(tmp_path / "a.jsonl", [*texts, texts[0].replace(" ", "  ")])
    assert build(f"corpus:{path}").stats().sources[-1].skipped == {"duplicate": 1}


def test_what_a_folder_leaves_out_is_named(build, save):
    notes = []
    save("texts/a.csv", "저자,기사\n" + "".join(f"金東仁,{text}\n" for text in NEWS))
    save("texts/a.csv.bak", NEWS[0])
    save("texts/scan.pdf", "%PDF")
    source = "[[sources]]\nkind = 'corpus'\npath = 'texts'\ntext_field = '기사'"
    lex = build(tables=source, progress=lambda note, _: notes.append(note))
    assert (lex.lookup("건설").n_hanja, lex.lookup("김동인")) == (3, None)
    assert any("leaves out a.csv.bak, scan.pdf" in note for note in notes)


def test_the_encoding_can_be_named(build, tmp_path):
    for name, row in (("a.csv", "공사,公社"), ("pin.csv", "정부,政府")):
        (tmp_path / name).write_text(row, "johab")
    options = {"tables": '[words]\npin = ["pin.csv"]'}
    lex = build(f"pairs:{tmp_path}/a.csv", encoding="johab", **options)
    assert [lex.lookup(form).candidates[0].hanja for form in ("공사", "정부")] == ["公社", "政府"]
    with pytest.raises(SourceError, match="Unknown encoding"):
        build(f"pairs:{tmp_path}/a.csv", encoding="korean-ish", **options)


def test_a_list_that_is_given_twice_counts_once(build, save):
    lists = [save(name, "한글,한자,빈도\n공사,公社,7") for name in ("a.csv", "b.csv")]
    (candidate,) = build(*(f"pairs:{path}" for path in lists)).lookup("공사").candidates
    assert (candidate.surveyed, candidate.listed) == (7, 1)


def test_a_page_that_the_starter_has_adds_only_new_spellings(save):
    page = '<doc id="1" title="{}">\n김영삼(金泳三)과 뷁정부(政府政府)\n{}\n</doc>\n'
    path = save("wiki_00", page.format("김영삼", "") + page.format("아직 없는 문서", "또"))
    sources = gather(load_recipe("starter", [f"wikipedia:{path}"]), True, None, quiet)
    claims = source_claims(sources, word_facts(source_senses(sources))).filter(source="wikipedia")
    assert dict(claims.select("spelling", "count").rows()) == {"金泳三": 1, "政府政府": 2}


def test_a_whole_dictionary_takes_the_place_of_the_starters(needs):
    path = "/usr/share/libhangul/hanja/hanja.txt"
    needs(DATA.joinpath(path).exists(), "libhangul-data")
    sources = gather(load_recipe("starter", [f"libhangul:{path}"]), True, None, quiet)
    assert [x.source.name for x in sources if x.source.kind == "libhangul" and x.shards] == [
        "libhangul:hanja"
    ]


def test_only_the_counting_code_is_in_a_shards_key():
    package = DATA.parent
    hashed = {path.relative_to(package).parts[0] for p in _COUNTING for path in package.glob(p)}
    assert hashed.isdisjoint({"api", "cli", "convert", "export", "reading", "web"})


IN_PROCESSES = """
import os, sys, loky
from lexicon import Lexicon
from lexicon.build import gathering, workers
from lexicon.build.stages import mining

print("started")  # a script with no guard for `__main__` must run only once
gathering._BYTES_FOR_A_PROCESS = mining._RUNS_FOR_A_PROCESS = 1
os.cpu_count = loky.cpu_count = lambda: 2
workers._in_threads = lambda *_: ()
Lexicon.build(sys.argv[1], db=sys.argv[2], add=sys.argv[3])
"""


def test_processes_give_the_rows_that_threads_do(build, small_recipe, save, tmp_path, monkeypatch):
    for number, text in enumerate(NEWS):
        save(f"texts/{number}.txt", f"{text} 音樂과 樂園과 金容煥이 잇다")
    texts = f"corpus:{tmp_path}/texts"
    here = build(texts)
    monkeypatch.setenv("LEXICON_CACHE", str(tmp_path / "empty"))
    command = [
        sys.executable,
        save("run.py", IN_PROCESSES),
        small_recipe(),
        tmp_path / "b.db",
        texts,
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\n", "")
    assert rows(Lexicon.open(tmp_path / "b.db").path) == rows(here.path)
