import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import Lexicon, RecipeError


@pytest.mark.parametrize(
    "pair", "塲場 决決 教敎 青靑 収收 経經 糓穀 畫畵 峯峰 強强 \uf9e1李".split()
)
def test_folds(lex, pair):
    assert lex.unify(pair[0]) == pair[1]


@pytest.mark.parametrize("chars", "朴樸 后後 余餘 台臺 干乾幹 里裏 谷穀 斗鬪".split())
def test_different_words_stay_apart(lex, chars):
    assert lex.unify(chars) == chars


def test_the_whole_table_is_idempotent(lex):
    once = lex.unify("".join(row.variant for row in lex.variants()))
    assert lex.unify(once) == once


@given(st.text())
def test_unifying_keeps_offsets(lex, text):
    assert len(lex.unify(text)) == len(text)


def test_glyphs_do_not_compete_and_stay_visible(lex):
    spellings = {c.hanja: c for c in lex.lookup("시장").candidates}
    assert "市塲" not in spellings
    assert "市塲" in spellings["市場"].variants


def test_a_recipe_overrides_the_table(small_recipe, tmp_path):
    recipe = small_recipe(tables='[variants]\nkeep = ["塲"]\nfold = { "樸" = "朴" }')
    with Lexicon.build(recipe, db=tmp_path / "a.db") as lex:
        assert lex.unify("塲樸") == "塲朴"
        assert [v.evidence for v in lex.variants() if v.variant == "樸"] == ["recipe"]


def test_a_fold_cannot_go_in_a_circle(small_recipe, tmp_path):
    recipe = small_recipe(tables='[variants]\nfold = { "樸" = "朴", "朴" = "樸" }')
    with pytest.raises(RecipeError, match="circle"):
        Lexicon.build(recipe, db=tmp_path / "a.db")
