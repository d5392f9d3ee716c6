import pytest

from lexicon import LexiconError
from lexicon.build.recipe import load_recipe


def names(recipe):
    return [source.name for source in recipe.sources]


def test_open_leaves_out_what_forbids_commercial_use():
    assert set(names(load_recipe("full"))) - set(names(load_recipe("open"))) == {"okhc", "namuwiki"}
    assert all(source.commercial for source in load_recipe("open").sources)


def test_a_recipe_extends_another_and_finds_its_files(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'extends = "starter"\n[thresholds]\nmin_count = 5\n'
        '[[sources]]\nkind = "corpus"\npath = "신문.txt"\n',
        "utf-16",
    )
    recipe = load_recipe(path, ["PAIRS:terms.csv"])
    assert names(recipe)[-3:] == ["treaties", "corpus:신문", "pairs:terms"]
    assert (recipe.sources[-2].path, recipe.thresholds.min_count) == (str(tmp_path / "신문.txt"), 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[treshold]", "Did you mean `thresholds`"),
        ("[thresholds]\nmincount = 2", "Did you mean `min_count`"),
        ('[[sources]]\nkind = "kaiki"', "Did you mean `kaikki`"),
        ('[[sources]]\nkind = "corpus"', "needs a `path`"),
        ("[weights]\ngloss = -1", "weights.gloss"),
        ('extends = "mine.toml"', "extends itself"),
        ("extends = ", "not valid TOML"),
    ],
)
def test_errors(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(LexiconError, match=message):
        load_recipe(tmp_path / "mine.toml")


def test_another_licence_is_not_taken_to_allow_commercial_use(tmp_path):
    source = '[[sources]]\nkind = "nikl"\npath = "a.xml"\nlicence = "CC BY-NC 4.0"'
    (tmp_path / "mine.toml").write_text(source, "utf-8")
    assert load_recipe(tmp_path / "mine.toml").sources[0].commercial is False
