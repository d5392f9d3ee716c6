from importlib.util import find_spec

import numpy as np
import pytest

from lexicon import Lexicon, LexiconError
from lexicon.search.semantic import standardised


def spellings(found):
    return [candidate.hanja for _, candidate in found]


@pytest.mark.parametrize(
    ("text", "found"),
    [("전기를 일으킴", ["發電"]), ("bank", ["銀行"]), ("%", []), ("b_nk", []), (" ", [])],
)
def test_keywords(defined, text, found):
    assert spellings(defined.search(text)) == found


def test_a_character_is_found_by_its_hun(lex):
    assert spellings(lex.search("번개"))[0] == "電"


def test_the_most_used_meaning_is_first(defined):
    assert spellings(defined.search("전기", limit=1)) == ["發電"]


def test_the_language_of_the_question_does_not_crowd_out_the_other():
    korean, english = np.linspace(0.3, 0.7, 500), np.linspace(0.0, 0.4, 500)
    english[0] = 0.6  # the right word, which a quarter of the Korean ones outscore
    groups = [np.arange(500), np.arange(500, 1000)]
    assert standardised(np.concatenate([korean, english]), groups).argmax() == 500


@pytest.fixture
def encoder(needs):
    needs(find_spec("sentence_transformers"), "the semantic extra")


def test_a_question_finds_a_word_defined_in_the_other_language(defined, encoder, tmp_path):
    def first(lex, question):
        found = lex.search(question, 1, semantic=True, progress=lambda *told: stages.append(told))
        return spellings(found)

    stages = []
    assert first(defined, "a person who treats the sick") == ["醫師"]
    assert first(defined, "돈을 맡기는 곳") == ["銀行"]
    assert len(stages) == 1
    copy = tmp_path / "copy.db"
    copy.write_bytes(defined.path.read_bytes())
    with Lexicon.open(copy) as reopened:
        assert first(reopened, "something that keeps the rain off") == ["雨傘"]
    assert len(stages) == 1, "the index was built again"


def test_an_encoder_that_cannot_be_loaded(defined, encoder, tmp_path):
    with pytest.raises(LexiconError, match="Cannot load the encoder"):
        defined.search("rain", semantic=True, encoder=tmp_path)


def test_a_store_without_senses(small_recipe, tmp_path):
    with (
        Lexicon.build(small_recipe(), db=tmp_path / "a.db") as lex,
        pytest.raises(LexiconError, match="has no senses"),
    ):
        lex.search("rain", semantic=True)
