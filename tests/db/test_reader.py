import multiprocessing
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import polars as pl
import pytest
from samples import write_corpus

from lexicon import Lexicon, StoreError


@pytest.fixture
def small(small_recipe, tmp_path):
    add = f"corpus:{write_corpus(tmp_path / 'news.jsonl')}"
    with Lexicon.build(small_recipe(), db=tmp_path / "a b?#%" / "a.db", add=add) as lex:
        return lex.path


@pytest.mark.parametrize("typed", [unicodedata.normalize("NFD", "국제연합"), " 국제 연합\n"])
def test_a_form_as_people_type_it(lex, typed):
    assert lex.lookup(typed) == lex.lookup("국제연합") is not None


@pytest.mark.parametrize("form", ["", "뷁뷁", "'; DROP TABLE candidates; --", "\ud800", "%"])
def test_an_unknown_form(lex, form):
    assert lex.lookup(form) is None


@pytest.mark.parametrize("column", [list, pl.Series, iter])
@pytest.mark.parametrize("times", [1, 10])
def test_a_batch_agrees_with_single_lookups(lex, column, times):
    forms = [
        "공사",
        "뷁뷁",
        "국제 연합",
        "공사",
        "김영삼",
        "",
        '"',
        unicodedata.normalize("NFD", "발전"),
    ] * times
    table = lex.lookup_many(column(forms))
    assert table["form"].to_list() == forms
    for row, entry in zip(table.iter_rows(named=True), map(lex.lookup, forms)):
        own = [(c.hanja, c.count, c.share) for c in entry.candidates] if entry else []
        assert [tuple(c.values()) for c in row["candidates"]] == own
        assert row["sino_prior"] == pytest.approx(entry and entry.sino_prior)


@pytest.mark.parametrize("era", ["modern", "historical"])
def test_entries_agree_with_single_lookups(lex, era):
    forms = ["부지", "뷁뷁", "국제 연합", "이", "고장", "부지", "", '"', "부지\0", "\ud800"]
    assert lex.entries(forms, era) == [lex.lookup(form, era) for form in forms]


def test_no_sense_is_missing_from_an_entry(lex):
    forms = {form for (form,) in lex._store.connection.rows("SELECT form FROM senses")}
    for entry in filter(None, lex.entries(sorted(forms)[::7])):
        senses = [sense for one in entry.candidates for sense in one.senses]
        assert {*senses, *entry.native_senses} == set(lex.senses(entry.form))


def test_an_entry_outlives_its_store(starter):
    with Lexicon.open(starter) as lex:
        entry = lex.lookup("기사")
    copy = pickle.loads(pickle.dumps(entry))
    assert copy == entry and copy.candidates[1].hun == ["재주 기", "선비 사"]


def test_the_rejections_of_several_words(lex):
    found = [(pair.hanja, pair.form) for pair in lex.rejections(["螺科營", "영라과", "뷁뷁"])]
    assert found == [("螺科營", "영라과")]


def test_a_null_among_the_forms(lex):
    table = lex.lookup_many(["공사", None, float("nan")])
    assert table["form_id"].is_null().to_list() == [False, True, True]


def test_an_empty_batch(lex):
    assert lex.lookup_many([]).columns == lex.lookup_many(["공사"]).columns


def test_suggestions(lex):
    assert [lex.suggest(word) for word in ("발전을", "건설하고", "뷁뷁을")] == [
        "발전",
        "건설",
        None,
    ]


def use(lex):
    return (
        lex.lookup("발전").candidates[0].hanja,
        lex.read("國際聯合"),
        lex.convert("정부는").output,
    )


def inherit(lex, results):
    results.put((use(lex), [done.output for done in lex.convert_many(["정부는"] * 3)]))


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_forks_and_pickles(lex):
    expected = ("發展", "국제연합", "政府는")
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(use, [lex] * 200)) == {expected}
    assert use(pickle.loads(pickle.dumps(lex))) == expected
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    context.Process(target=inherit, args=(lex, results), daemon=True).start()
    assert results.get(timeout=60) == (expected, ["政府는"] * 3)


def test_a_lookup_loads_no_large_library(starter):
    script = (
        "import sys; from lexicon.cli import main\n"
        "main(['lookup', '공사', '國際聯合', '--db', sys.argv[1]], standalone_mode=False)\n"
        "print({'polars', 'sqlalchemy', 'kiwipiepy', 'lxml', 'requests', 'numpy'} & {*sys.modules})"
    )
    output = subprocess.check_output([sys.executable, "-c", script, starter], encoding="utf-8")
    assert "set()" in output


def test_a_missing_store_is_not_created(tmp_path):
    with pytest.raises(StoreError, match="lexicon build"):
        Lexicon.open(tmp_path / "none.db")
    assert not list(tmp_path.iterdir())


def test_reading_writes_nothing_so_a_read_only_folder_serves(small):
    before = sorted(small.parent.iterdir()), small.read_bytes()
    small.chmod(0o444)
    small.parent.chmod(0o555)
    with Lexicon.open(small) as lex:
        assert lex.lookup("건설").n_hanja == 3
        assert (sorted(small.parent.iterdir()), small.read_bytes()) == before
    small.parent.chmod(0o755)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-100],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: b"not a database",
    ],
)
def test_a_damaged_store(small, damage):
    small.write_bytes(damage(small.read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        Lexicon.open(small).lookup("건설")


def test_a_newer_format(small):
    with closing(sqlite3.connect(small)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match=r"newer format 99.*Upgrade"):
        Lexicon.open(small)


def test_a_closed_lexicon(starter):
    lex = Lexicon.open(starter)
    assert lex.lookup("건설")
    lex.close()
    with pytest.raises(StoreError, match="closed"):
        lex.lookup("건설")


def test_a_batch_look_up_in_a_fork_of_a_process_that_has_used_polars(lex):
    forms = ["공사", "없는말", "김영삼", "국제 연합"] * 10
    expected = lex.lookup_many(forms)
    if not (child := os.fork()):
        signal.alarm(20)
        table = lex.lookup_many(forms)
        os._exit(table.to_dicts() != expected.to_dicts() or table.schema != expected.schema)
    assert os.waitpid(child, 0)[1] == 0
