from pathlib import Path

import polars as pl
import pytest

from lexicon.build.starter import regenerate
from lexicon.paths import DATA


def test_size(lex):
    assert lex.stats().forms > 330_000
    assert sum(path.stat().st_size for path in DATA.glob("starter/*.parquet")) <= 12_000_000
    assert (DATA / "starter" / "context.npz").stat().st_size <= 4_000_000


@pytest.mark.parametrize(
    "pair", "거리=距離 정보=情報 기계=機械 결제=決濟 발전=發展 김영삼=金泳三".split()
)
def test_everyday_forms_lead_with_the_everyday_word(lex, pair):
    form, hanja = pair.split("=")
    assert lex.lookup(form).candidates[0].hanja == hanja


def test_priors(lex):
    assert lex.lookup("우리").sino_prior < 0.01
    assert lex.lookup("건설").sino_prior > 0.5
    assert lex.lookup("김영삼").sino_prior is None


def test_shares_sum_to_one_and_fall(lex):
    shares = [candidate.share for candidate in lex.lookup("공사").candidates]
    assert sum(shares) == pytest.approx(1, abs=1e-4)
    assert shares == sorted(shares, reverse=True)


def test_every_source_is_credited(lex):
    notice = (DATA / "NOTICE").read_text("utf-8")
    assert all(f"{source.name}.parquet" in notice for source in lex.stats().sources)


@pytest.mark.parametrize(
    ("name", "location"),
    [
        ("unihan", "/usr/share/unicode"),
        ("libhangul", "/usr/share/libhangul/hanja/hanja.txt"),
        ("kaebyok", "corpus/kaebyok.jsonl.gz"),
        ("chosun", "corpus/chosun.jsonl.gz"),
        ("kowiki", "corpus/kowiki-gloss-sentences.txt.bz2"),
    ],
)
def test_the_embedded_tables_are_what_the_pipeline_counts(shared, needs, tmp_path, name, location):
    needs(Path(shared, location).exists(), location)
    fresh = pl.read_parquet(regenerate(name, str(shared / location), tmp_path))
    assert fresh.equals(pl.read_parquet(DATA / "starter" / f"{name}.parquet"))
