import runpy
from pathlib import Path

import polars as pl
import pytest

from lexicon.build.shards import Shard
from lexicon.paths import DATA

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "starter_tables.py"))


def test_size(lex):
    assert lex.stats().forms > 330_000
    sizes = {path: path.stat().st_size for path in DATA.rglob("*") if path.is_file()}
    assert sum(size for path, size in sizes.items() if path.suffix == ".parquet") <= 17_000_000
    assert sum(sizes.values()) <= 30_000_000


@pytest.mark.parametrize(
    "pair", "거리=距離 정보=情報 기계=機械 결제=決濟 발전=發展 김영삼=金泳三".split()
)
def test_everyday_forms_lead_with_the_everyday_word(lex, pair):
    form, hanja = pair.split("=")
    assert lex.lookup(form).candidates[0].hanja == hanja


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
