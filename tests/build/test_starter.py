import runpy
from pathlib import Path

import msgspec
import polars as pl
import pytest

from lexicon.build.shards import Shard
from lexicon.build.stages import saved_models
from lexicon.build.stages.claims import SCHEMA
from lexicon.paths import DATA

SCRIPTS = Path(__file__).parents[2] / "scripts"
SCRIPT = runpy.run_path(str(SCRIPTS / "starter_tables.py"))


def test_size(lex):
    assert lex.stats().forms > 330_000
    sizes = {path: path.stat().st_size for path in DATA.rglob("*") if path.is_file()}
    assert sum(size for path, size in sizes.items() if path.suffix == ".parquet") <= 17_000_000
    assert sum(sizes.values()) <= 30_000_000


@pytest.mark.parametrize(
    "pair",
    """거리=距離 정보=情報 기계=機械 결제=決濟 발전=發展 김영삼=金泳三 부지=敷地 영화=映畵 수능=修能
    국정원=國情院 주자가례=朱子家禮 게임기=게임機 유명=有名 등=等""".split(),
)
def test_everyday_forms_lead_with_the_everyday_word(lex, pair):
    form, hanja = pair.split("=")
    assert lex.lookup(form).candidates[0].hanja == hanja


def test_old_text_has_its_own_ranking(lex):
    forms = ("부지", "노동")
    assert [lex._store.entry(x, "historical").candidates[0].hanja for x in forms] == [
        "不知",
        "勞働",
    ]


@pytest.mark.parametrize(
    ("form", "other", "usual"),
    [
        ("노동", "勞働", "勞動"),
        ("노동자", "勞働者", "勞動者"),
        ("기념", "紀念", "記念"),
        ("훈련", "訓練", "訓鍊"),
        ("기사", "技師", None),
        ("부인", "婦人", None),
    ],
)
def test_spellings_of_one_word_are_told_from_homophones(lex, form, other, usual):
    assert {c.hanja: c.spelling_of for c in lex.lookup(form).candidates}[other] == usual


def test_a_learner_can_tell_homophones_apart(lex):
    found = {candidate.hanja: candidate for candidate in lex.lookup("기사").candidates}
    assert found["技士"].hun == ["재주 기", "선비 사"]
    assert "택시 ~" in found["技士"].collocations
    assert "신문 ~" in found["記事"].collocations


def test_it_holds_no_definition_or_example(lex):
    sql = "SELECT count(definition), (SELECT count(*) FROM examples), count(*) > 0 FROM senses"
    assert lex._store.connection.rows(sql) == [(0, 0, 1)]


def test_ids_are_dense(lex):
    sql = "SELECT max(candidate_id) + 1, count(DISTINCT candidate_id), max(form_id) + 1"
    stats = lex.stats()
    assert lex._store.connection.rows(f"{sql} FROM candidates") == [
        (stats.candidates, stats.candidates, stats.forms)
    ]


def test_the_shipped_model_is_what_the_pipeline_learns():
    """If this fails, run scripts/starter_model.py."""
    sources, fresh = runpy.run_path(str(SCRIPTS / "starter_model.py"))["relearnt"]()
    assert saved_models.is_shipped(sources)
    shipped = saved_models.unpacked(saved_models.SHIPPED, fresh.claims.select(SCHEMA.names()))
    assert shipped.variants == fresh.variants
    assert shipped.claims.equals(fresh.claims.select(shipped.claims.columns))
    ours, theirs = (msgspec.to_builtins(each.model) for each in (shipped, fresh))
    # The last bit of `exp` differs between processors, and so may a rounded weight.
    a, b = ours.pop("weights"), theirs.pop("weights")
    assert max(abs(a.get(name, 0) - b.get(name, 0)) for name in {*a, *b}) <= 0.05
    assert [name for name in ours if ours[name] != theirs[name]] == []


def test_priors(lex):
    assert lex.lookup("우리").sino_prior < 0.01
    assert lex.lookup("건설").sino_prior > 0.5
    assert lex.lookup("주자가례").sino_prior is None


def test_shares_sum_to_one_and_fall(lex):
    shares = [candidate.share for candidate in lex.lookup("공사").candidates]
    assert sum(shares) == pytest.approx(1, abs=1e-4)
    assert shares == sorted(shares, reverse=True)


def test_every_source_is_credited(lex):
    notice = (DATA / "NOTICE").read_text("utf-8")
    assert all(f"\n{source.name}/" in notice for source in lex.stats().sources)


@pytest.mark.parametrize("name", SCRIPT["LOCATIONS"])
def test_the_embedded_tables_are_what_the_pipeline_counts(shared, needs, name):
    needs(Path(shared, SCRIPT["LOCATIONS"][name]).exists(), name)
    _, tables, report = SCRIPT["counted"](name, shared)
    shard = Shard.at(DATA / "starter" / name)
    assert (set(tables), report.read) == (set(shard.facts.rows), shard.facts.read)
    for title, table in tables.items():
        assert table.equals(pl.read_parquet(shard.folder / f"{title}.parquet")), title
